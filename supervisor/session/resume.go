package session

import (
	"errors"
	"fmt"
	"io/fs"
	"time"

	"gloss/browser/redact"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/review"
)

// Resume serves a session that an earlier supervisor kept, and that was last known to be alive at lastHeartbeat. If the
// session should not be resumed, Resume ends it and returns an error that says why.
func Resume(shared *Shared, id string, lastHeartbeat time.Time) (*Session, error) {
	h := shared.Home
	record, err := h.ReadRecord(id)
	var stored home.Stored
	if err == nil {
		stored, err = h.OpenLatestReview(id)
	}
	switch {
	case home.WasSetAside(err), errors.Is(err, fs.ErrNotExist):
		return nil, errors.Join(err, h.EndSession(id))
	case err != nil: // The disk error may be temporary, so keep the record.
		return nil, errors.Join(err, h.RemoveState(id))
	case stored.Folder.Number() < record.FirstReview:
		return nil, errors.Join(errors.New("its review is missing"), h.EndSession(id))
	}

	if since := time.Since(lastHeartbeat); since > home.GracePeriod {
		return nil, errors.Join(fmt.Errorf("it was interrupted %s ago", since.Round(time.Minute)), h.EndSession(id))
	}
	if shared.Workspace(record.Identity).Deleted() || approvalDelivered(stored.Review) {
		return nil, errors.Join(errors.New("its directory was deleted, or its approval was delivered"), endOnDisk(h, id, stored.Folder, stored.Review))
	}

	server, err := shared.Listen(record.Port)
	if err != nil {
		// Another process has the old port and may have been sent the token, so change both.
		if server, err = shared.Listen(0); err != nil {
			return nil, errors.Join(err, h.RemoveState(id))
		}
		record.Port, record.Token = server.Port(), home.NewToken()
	}
	if record.WindowlessSince == 0 {
		record.WindowlessSince = now()
	}
	redact.RememberMasked(record.Page, record.MaskedPage)
	review.RecoverAddress(&stored, record.Page, record.AddressKey)
	s, err := serve(shared, server, review.Resume(stored.Folder, stored.Review), stored.Drafts, record)
	if err != nil {
		return nil, errors.Join(err, h.RemoveState(id))
	}
	return s, nil
}

// approvalDelivered reports whether the agent has collected the approval. The window then does not need to be reopened.
func approvalDelivered(r *sessions.Review) bool { return r.Phase == sessions.Approved && r.Delivered() }
