package machines

// Delivers a verdict over a link that can fail at any moment. See [link.VerdictRequest].

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/link"
)

func (rs endpoints) verdict(r *http.Request, request link.VerdictRequest) (any, error) {
	id, ended := rs.id(r), errEnded
	if session, ok := rs.sessions.Session(id); ok {
		give := session.PeekVerdict
		if request.Deliver {
			give = session.Agent().Verdict
		}
		ctx, cancel := context.WithTimeout(r.Context(), min(request.Hold, httpapi.LongestHold))
		defer cancel()
		switch verdict, err := give(ctx); {
		case errors.Is(err, context.DeadlineExceeded):
			return nil, nil
		case httpapi.Status(err) != http.StatusGone:
			return verdict, err
		default:
			ended = err
		}
	}
	if rs.home.HasRecord(id) {
		return nil, errUnserved
	}
	if claim, ok := rs.home.ClaimPendingVerdict(r.Context(), id); ok {
		defer claim.Release()
		if request.Deliver {
			_ = claim.Confirm() // If this fails, the verdict is delivered again.
		}
		return claim.Verdict, nil
	}
	if verdict, ok := rs.repeat(id, request.Handover); ok {
		return verdict, nil
	}
	if notices := rs.home.TakeNotices(id); len(notices) > 0 {
		ended = fmt.Errorf("%w (%s)", ended, strings.Join(notices, "; "))
	}
	return nil, ended
}

// repeat returns an ended session's last verdict, if it was delivered to a relay that could not pass it to the agent.
func (rs endpoints) repeat(id string, handover home.Handover) (sessions.Verdict, bool) {
	folder, ok := rs.home.LatestReview(id)
	if !ok || handover == (home.Handover{}) {
		return sessions.Verdict{}, false
	}
	review, err := folder.Read()
	if err != nil || !review.HasVerdict() || !review.Delivered() {
		return sessions.Verdict{}, false
	}
	verdict := review.Verdict(string(folder))
	return verdict, verdict.ReviewID == handover.ReviewID && verdict.Round == handover.Round
}
