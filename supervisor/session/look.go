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
	if !request.IsForPage() && len(comments) > 0 {
		result = lookAtComments(ctx, looker, comments, snapshot)
	}
	// With no page seen there is no telling whether all is well.
	if len(result.Views) == 0 {
		result.Views, err = s.lookAtPage(ctx, looker, tab, request, snapshot.Folder)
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

func (s *Session) lookAtPage(ctx context.Context, looker *look.Looker, tab *window.Tab, request httpapi.LookRequest, folder home.Folder) (views []httpapi.LookView, err error) {
	page := look.PageRequest{View: reviewersView(ctx, tab), Selector: request.Selector, Full: request.Full}
	page.View.ColorScheme = cmp.Or(request.ColorScheme, page.View.ColorScheme)
	if request.Width != 0 {
		page.View.Width, page.View.Device = request.Width, look.DeviceOfWidth(request.Width)
	}
	if page.URL, err = sessions.ResolveURL(s.window.Page(), request.URL); err != nil {
		return nil, err
	}
	view, missed, err := looker.Page(ctx, page)
	switch {
	case errors.Is(err, look.ErrSelector):
		return nil, httpapi.Errorf(http.StatusBadRequest, "%v", err)
	case err != nil:
		return nil, httpapi.Errorf(http.StatusBadGateway, "the browser could not look (%v): try again", err)
	}
	views = []httpapi.LookView{lookView(view, folder)}
	views[0].Reason = missed
	return views, nil
}

// reviewersView is how their tab shows its page, unless that is too busy to say.
func reviewersView(ctx context.Context, tab *window.Tab) sessions.View {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if place, err := bar.NewReplay(ctx, tab).DescribePlace(bar.Nothing{}); err == nil && place.View.Width > 0 {
		place.View.Device = tab.Device()
		return place.View
	}
	return look.DefaultView
}

func lookAtComments(ctx context.Context, looker *look.Looker, comments []sessions.Comment, snapshot *review.Snapshot) httpapi.LookResult {
	request := look.CommentsRequest{Pins: look.Pins(snapshot.Review.InRoundsOf(comments)), Folder: snapshot.Folder}
	for _, comment := range comments {
		request.Comments = append(request.Comments, comment.Targets()...)
	}
	findings := map[string]look.Finding{}
	looker.Comments(ctx, request, func(finding look.Finding) { findings[finding.ID] = finding })

	report := lookReport{folder: snapshot.Folder, LookResult: httpapi.LookResult{Views: []httpapi.LookView{}}}
	for _, comment := range comments {
		seen := httpapi.LookComment{ID: comment.ID, StateAfter: report.add(findings[comment.ID])}
		for _, extra := range comment.Targets()[1:] {
			seen.Also = append(seen.Also, report.add(findings[extra.ID]))
		}
		report.Comments = append(report.Comments, seen)
	}
	return report.LookResult
}

// lookReport lists each view once.
type lookReport struct {
	httpapi.LookResult
	folder home.Folder
	listed []*look.View
}

// add lists a finding's view and side effects, and gives the rest.
func (r *lookReport) add(finding look.Finding) sessions.StateAfter {
	if finding.View != nil && !slices.Contains(r.listed, finding.View) {
		r.listed, r.Views = append(r.listed, finding.View), append(r.Views, lookView(*finding.View, r.folder))
	}
	for _, effect := range finding.After.Elsewhere {
		shown := httpapi.LookSideEffect{Selector: effect.Selector, Text: effect.Text, Changes: effect.Changes}
		if effect.After != nil {
			shown.Screenshot = sessions.PathOf(string(r.folder), effect.After.Picture)
		}
		if view := &r.Views[slices.Index(r.listed, finding.View)]; len(view.Elsewhere) < maxSideEffects {
			view.Elsewhere = append(view.Elsewhere, shown)
		}
	}
	if !finding.After.Found {
		finding.After.Reason = cmp.Or(finding.After.Reason, look.Gone)
	}
	return finding.After.Public(string(r.folder))
}

func lookView(view look.View, folder home.Folder) httpapi.LookView {
	return httpapi.LookView{
		URL: view.URL, Status: view.Status, Viewport: sessions.Size{Width: view.View.Width, Height: view.View.Height}, ColorScheme: view.View.ColorScheme,
		Broken: view.Broken, Screenshot: sessions.PathOf(string(folder), view.Screenshot), Problems: append([]sessions.Problem{}, view.Problems...),
	}
}
