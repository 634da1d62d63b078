package session

// The agent's `look`.

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"gloss/bar"
	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/capture"
	"gloss/supervisor/look"
	"gloss/supervisor/review"
	"gloss/supervisor/window"
)

const (
	// lookPicture is the kind of a look's files. The review keeps the latest maxLookPictures.
	lookPicture     = "look"
	maxLookPictures = 500
	// maxSideEffects is how many a view lists.
	maxSideEffects = 5
)

func (a agent) Look(ctx context.Context, request httpapi.LookRequest) (result httpapi.LookResult, err error) {
	s := a.session
	ctx, cancel := context.WithTimeout(ctx, httpapi.LookLimit)
	defer cancel()
	defer context.AfterFunc(s.ctx, cancel)()
	snapshot := s.review.Snapshot()
	comments, err := snapshot.Review.ToLookAt(request.Comments)
	if err != nil {
		return result, err
	}
	tab := s.window.PeekCurrentTab()
	if tab == nil {
		return result, httpapi.Errorf(http.StatusConflict, "the session has no window to look with: run `gloss open`")
	}
	s.logError(snapshot.Folder.KeepLatestFiles(lookPicture, maxLookPictures), "could not delete old pictures")
	looker := s.looker(tab, snapshot, lookPicture)
	if request.IsForPage() || len(comments) == 0 {
		result, err = s.lookAtPage(ctx, looker, tab, request, snapshot.Folder)
	} else {
		result = lookAtComments(ctx, looker, comments, snapshot)
	}
	if s.Stopping() {
		return result, a.explain(review.ErrClosed)
	}
	result.OK = !slices.ContainsFunc(result.Views, func(view httpapi.LookView) bool { return view.Broken != "" })
	return result, err
}

// looker looks beside the tab, and stores pictures of that kind with the review.
func (s *Session) looker(tab *window.Tab, snapshot *review.Snapshot, kind string) *look.Looker {
	return &look.Looker{Open: tab.OpenPreview, OldErrors: s.oldErrors(), Store: capture.Store(snapshot.Folder, kind, s.log.Logger)}
}

func (s *Session) lookAtPage(ctx context.Context, looker *look.Looker, tab *window.Tab, request httpapi.LookRequest, folder home.Folder) (result httpapi.LookResult, err error) {
	page := look.PageRequest{View: reviewersView(ctx, tab), Selector: request.Selector, Full: request.Full}
	page.View.Width, page.View.ColorScheme = cmp.Or(request.Width, page.View.Width), cmp.Or(request.ColorScheme, page.View.ColorScheme)
	if page.URL, err = sessions.ResolveURL(s.window.Page(), request.URL); err != nil {
		return result, err
	}
	view, missed, err := looker.Page(ctx, page)
	switch {
	case errors.Is(err, look.ErrSelector):
		return result, httpapi.Errorf(http.StatusBadRequest, "%v", err)
	case err != nil:
		return result, httpapi.Errorf(http.StatusBadGateway, "the browser could not look (%v): try again", err)
	}
	result.Views = []httpapi.LookView{lookView(view, folder)}
	result.Views[0].Reason = missed
	return result, nil
}

// reviewersView is how their tab shows its page, unless that is too busy to say.
func reviewersView(ctx context.Context, tab *window.Tab) sessions.View {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if place, err := bar.NewReplay(ctx, tab).DescribePlace(bar.Nothing{}); err == nil && place.View.Width > 0 {
		return place.View
	}
	return look.DefaultView
}

func lookAtComments(ctx context.Context, looker *look.Looker, comments []sessions.Comment, snapshot *review.Snapshot) httpapi.LookResult {
	findings, folder := map[string]look.Finding{}, snapshot.Folder
	request := look.CommentsRequest{Comments: comments, Pins: look.Pins(snapshot.Review.InRoundsOf(comments)), Folder: folder}
	looker.Comments(ctx, request, func(finding look.Finding) { findings[finding.ID] = finding })

	result := httpapi.LookResult{Views: []httpapi.LookView{}}
	var views []*look.View
	for _, comment := range comments {
		finding := findings[comment.ID]
		if !finding.After.Found {
			finding.After.Reason = cmp.Or(finding.After.Reason, look.Gone)
		}
		result.Comments = append(result.Comments, httpapi.LookComment{ID: comment.ID, StateAfter: finding.After.Public(string(folder))})
		if finding.View == nil {
			continue
		}
		if !slices.Contains(views, finding.View) {
			views, result.Views = append(views, finding.View), append(result.Views, lookView(*finding.View, folder))
		}
		view := &result.Views[slices.Index(views, finding.View)]
		for _, effect := range finding.After.Elsewhere[:min(len(finding.After.Elsewhere), maxSideEffects-len(view.Elsewhere))] {
			shown := httpapi.LookSideEffect{Selector: effect.Selector, Text: effect.Text, Changes: effect.Changes}
			if effect.After != nil {
				shown.Screenshot = sessions.PathOf(string(folder), effect.After.Picture)
			}
			view.Elsewhere = append(view.Elsewhere, shown)
		}
	}
	return result
}

func lookView(view look.View, folder home.Folder) httpapi.LookView {
	return httpapi.LookView{
		URL: view.URL, Status: view.Status, Viewport: sessions.Size{Width: view.View.Width, Height: view.View.Height}, ColorScheme: view.View.ColorScheme,
		Broken: view.Broken, Screenshot: sessions.PathOf(string(folder), view.Screenshot), Problems: append([]sessions.Problem{}, view.Problems...),
	}
}
