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
	"gloss/browser"
	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/health"
	"gloss/supervisor/review"
	"gloss/supervisor/revisit"
	"gloss/supervisor/window"
)

const (
	// maxLookPictures is how many pictures from looks a review keeps.
	maxLookPictures = 500
	// maxSideEffects is how many side effects a view lists.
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
		return result, httpapi.Errorf(http.StatusConflict, "the session has no window, which `look` needs: run `gloss open`")
	}
	s.logError(snapshot.Folder.KeepLatestFiles(revisit.LookPicture, maxLookPictures), "could not delete old pictures")
	if !request.IsForPage() && len(comments) > 0 {
		result = reportOn(comments, s.revisits.Look(ctx, tab, snapshot, comments), snapshot.Folder)
	}
	// If no page was visited, look at the current one: the result cannot be OK without evidence.
	if len(result.Views) == 0 && len(result.Left) == 0 {
		result.Views, err = s.lookAtPage(ctx, tab, request, snapshot.Folder)
	}
	s.addCompileError(result.Views)
	if s.Stopping() {
		return result, a.explain(review.ErrClosed)
	}
	result.OK = len(result.Left) == 0 && !slices.ContainsFunc(result.Views, func(view httpapi.LookView) bool { return view.Broken != "" })
	return result, err
}

// addCompileError marks the views as broken if a tab of the reviewer's shows a compile error. Some dev servers, such as
// Angular's, tell only the tabs that are open at the time, and serve their last good build to a new one.
// An error that may stay until the tab is reloaded does not count, because it could have been fixed since.
func (s *Session) addCompileError(views []httpapi.LookView) {
	for _, tab := range s.window.WebTabs() {
		shown := s.health(tab)
		state := browser.Health{Compile: shown.Compile}
		for i, view := range views {
			if shown.Live && view.Broken == "" && browser.OriginOf(view.URL) == browser.OriginOf(tab.URL()) {
				views[i].Broken, views[i].Problems = health.Broken(tab.URL(), state, nil, nil), health.WithHealth(view.Problems, tab.URL(), state)
			}
		}
	}
}

func (s *Session) lookAtPage(ctx context.Context, tab *window.Tab, request httpapi.LookRequest, folder home.Folder) (views []httpapi.LookView, err error) {
	shown := reviewersPlace(ctx, tab)
	page := revisit.PageRequest{View: shown.View, PixelRatio: shown.PixelRatio, Selector: request.Selector, Full: request.Full}
	page.View.ColorScheme = cmp.Or(request.ColorScheme, page.View.ColorScheme)
	if request.Width != 0 {
		page.View.Width, page.View.Device = request.Width, revisit.DeviceOfWidth(request.Width)
	}
	if page.URL, err = sessions.ResolveURL(s.window.Page(), request.URL); err != nil {
		return nil, err
	}
	view, missed, err := s.revisits.LookAtPage(ctx, tab, folder, page)
	switch {
	case errors.Is(err, revisit.ErrSelector):
		return nil, httpapi.Errorf(http.StatusBadRequest, "%v", err)
	case err != nil:
		return nil, httpapi.Errorf(http.StatusBadGateway, "the browser could not look (%v): try again", err)
	}
	views = []httpapi.LookView{lookView(view, folder)}
	views[0].Reason = missed
	return views, nil
}

// reviewersPlace returns the state of the reviewer's tab, or a default view if the page is too busy to answer.
func reviewersPlace(ctx context.Context, tab *window.Tab) bar.Place {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if place, err := bar.NewReplay(ctx, tab).DescribePlace(bar.Nothing{}); err == nil && place.View.Width > 0 {
		place.SetEmulated(tab.Emulated())
		return place
	}
	return bar.Place{View: revisit.DefaultView}
}

func reportOn(comments []sessions.Comment, findings map[string]revisit.Finding, folder home.Folder) httpapi.LookResult {
	report := lookReport{folder: folder, LookResult: httpapi.LookResult{Views: []httpapi.LookView{}}}
	for _, comment := range comments {
		seen := httpapi.LookComment{ID: comment.ID, StateAfter: report.add(findings[comment.ID])}
		for _, extra := range comment.Targets()[1:] {
			seen.Also = append(seen.Also, report.add(findings[extra.ID]))
		}
		if slices.ContainsFunc(comment.Targets(), func(c sessions.Comment) bool { return findings[c.ID].After.Reason == revisit.OutOfTime }) {
			report.Left = append(report.Left, comment.ID)
		}
		report.Comments = append(report.Comments, seen)
	}
	return report.LookResult
}

// lookReport builds a look's result, listing each view once.
type lookReport struct {
	httpapi.LookResult
	folder home.Folder
	listed []*revisit.View
}

// add appends a finding's view and side effects to the report, and returns its After.
func (r *lookReport) add(finding revisit.Finding) sessions.StateAfter {
	if finding.View != nil && !slices.Contains(r.listed, finding.View) {
		r.listed, r.Views = append(r.listed, finding.View), append(r.Views, lookView(*finding.View, r.folder))
	}
	for _, effect := range finding.After.Elsewhere {
		shown := httpapi.LookSideEffect{Selector: effect.Selector, Name: effect.Name, Text: effect.Text, Changes: effect.Changes}
		if effect.After != nil {
			shown.Screenshot = sessions.PathOf(string(r.folder), effect.After.Picture)
		}
		if view := &r.Views[slices.Index(r.listed, finding.View)]; len(view.Elsewhere) < maxSideEffects {
			view.Elsewhere = append(view.Elsewhere, shown)
		}
	}
	if !finding.After.Found {
		finding.After.Reason = cmp.Or(finding.After.Reason, revisit.Gone)
	}
	return finding.After.Public(string(r.folder))
}

func lookView(view revisit.View, folder home.Folder) httpapi.LookView {
	return httpapi.LookView{
		URL: view.URL, Status: view.Status, Viewport: sessions.Size{Width: view.View.Width, Height: view.View.Height}, ColorScheme: view.View.ColorScheme,
		Broken: view.Broken, Recorded: view.Recorded, Screenshot: sessions.PathOf(string(folder), view.Screenshot), Problems: append([]sessions.Problem{}, view.Problems...),
	}
}
