package session

// The reviewer's side: one tab's bar, and the requests that come from it.

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"gloss/bar"
	"gloss/browser"
	"gloss/browser/queue"
	"gloss/sessions"
	"gloss/sessions/home"
)

const defaultAgent = "Claude"

// tab is one of a window's tabs.
type tab struct {
	*browser.Tab
	window  *window
	session *Session
	jobs    queue.Queue // its bar's requests, in order

	// Only its jobs touch these.
	gathered []*evidence
	glanced  *glance
	glimpses map[string]glimpse

	// Guarded by Session.mu.
	bar      *browser.Document // the latest to say hello
	feed     bar.Feed          // what that has been told
	draft    home.TabDraft
	outdated bool // the agent has changed the code since this page loaded
	gone     bool
}

// request is a bar's, with the page that it was made on.
type request struct {
	bar.Request
	page string
}

// handle answers one request. This is the only way to a comment or a verdict.
func (t *tab) handle(from *browser.Document, page string, body []byte) {
	parsed, err := bar.ParseRequest(body)
	if err == nil && parsed.Type == "hello" {
		t.greet(from, parsed.ID)
		return
	}
	var value any
	if err == nil {
		value, err = t.serve(request{parsed, page})
	}
	if err != nil {
		from.Send(bar.NewResult(parsed.ID, nil, sentence(err)))
		return
	}
	from.Send(bar.NewResult(parsed.ID, value, ""))
}

func (t *tab) serve(r request) (any, error) {
	s := t.session
	switch r.Type {
	case "draft":
		t.keepDraft(r)
		return nil, nil
	case "glance":
		t.glance()
		return nil, nil
	case "photograph":
		return nil, t.photograph(r)
	case "picture":
		return s.picture(r.Name)
	}

	t.markUsed() // The rest come only of something that the reviewer did.
	switch r.Type {
	case "gather":
		t.gather(r)
		return nil, nil
	case "attach":
		return s.attach(r.Data)
	case "save":
		return nil, t.commit("save", r.page, []sessions.Note{r.Note}, func(*sessions.Review) error { return nil })
	case "delete":
		return nil, s.delete(r.Comment)
	case "undelete":
		return nil, s.undelete(r.Comment)
	case "submit":
		return nil, t.submit(r)
	case "approve":
		return nil, t.approve(r)
	case "takeBack":
		return nil, s.change("take back", (*sessions.Review).TakeBack)
	case "stopWaiting":
		return nil, s.change("stop waiting", func(review *sessions.Review) error { return review.StopWaiting(now()) })
	case "restore":
		return nil, s.change("restore", (*sessions.Review).Restore)
	case "dismiss":
		return nil, s.change("dismiss", (*sessions.Review).Dismiss)
	case "viewport":
		return nil, t.window.setViewport(r.Preset)
	case "keepLogin":
		return nil, t.window.setKeepLogin(r.On)
	case "sessions":
		return s.others(), nil
	case "raise":
		return nil, s.raise(r.Session)
	}
	return nil, fmt.Errorf("this supervisor has no request %q: run `gloss service restart`", r.Type)
}

// greet gives a new document's bar the state, and what the tab had half typed.
func (t *tab) greet(from *browser.Document, id int) {
	s := t.session
	t.glanced, t.glimpses = nil, nil
	s.mu.Lock()
	t.bar, t.feed, t.outdated = from, bar.Feed{}, false
	t.showLocked()
	draft := s.review().Unsaved(t.draft.Draft)
	s.mu.Unlock()

	ctx, cancel := context.WithTimeout(s.life, 2*time.Second)
	defer cancel()
	// If the page is too busy to say that it has this, it still gets it.
	_ = from.SendReady(ctx, bar.NewResult(id, map[string]any{"draft": draft}, ""))
}

func (t *tab) keepDraft(r request) {
	s := t.session
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.review().Phase == sessions.Approved {
		r.Draft.Notes, r.Draft.Aside = nil, nil
	}
	written := t.notesLocked()
	t.draft = home.TabDraft{Page: r.page, Draft: r.Draft}
	if t.notesLocked() != written {
		s.showLocked() // The other tabs' Approve must know at once.
	}
	s.soon()
}

// notesLocked counts the tab's notes that approval would discard.
func (t *tab) notesLocked() int { return len(t.session.review().Unsaved(t.draft.Draft).Written()) }

// markUsed makes this the tab that says where the window is.
func (t *tab) markUsed() {
	t.session.mu.Lock()
	defer t.session.mu.Unlock()
	w := t.window
	if i := slices.Index(w.tabs, t); i >= 0 && i < len(w.tabs)-1 {
		w.tabs = append(slices.Delete(w.tabs, i, i+1), t)
		w.trackPageLocked()
	}
}

// leave is a closed tab's last job, while others stay open.
func (t *tab) leave() {
	s, w := t.session, t.window
	s.mu.Lock()
	w.tabs = slices.DeleteFunc(w.tabs, func(other *tab) bool { return other == t })
	s.orphans = append(s.orphans, t.draft)
	s.mu.Unlock()
	s.offerOrphans()
	s.soon()
}

// show brings every bar up to date.
func (s *Session) show() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.showLocked()
}

func (s *Session) showLocked() {
	if s.window == nil {
		return
	}
	for _, t := range s.window.tabs {
		t.showLocked()
	}
}

func (t *tab) showLocked() {
	if t.bar == nil || t.gone {
		return
	}
	s := t.session
	around := bar.Surroundings{
		Agent: cmp.Or(s.kept.Agent, defaultAgent), Label: s.labelLocked(), Problems: s.problems,
		OtherNotes: t.window.notesLocked() - t.notesLocked(), Viewport: cmp.Or(s.kept.Viewport, "full"), KeepLogin: s.keepLogin,
	}
	review := s.review()
	if update, news := t.feed.Next(review, around); news {
		t.bar.Send(update)
	}
}

// sentence is an error as the bar shows it.
func sentence(err error) string {
	text := strings.ReplaceAll(err.Error(), "`", `"`)
	return strings.ToUpper(text[:1]) + text[1:] + "."
}
