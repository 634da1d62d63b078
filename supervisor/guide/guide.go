// Package guide leads the reviewer to a comment in their own tab. It may change the tab's page, view and scroll
// position. It never clicks or types: it names the next step, and the reviewer takes it.
package guide

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"time"

	"gloss/bar"
	"gloss/browser/devtools"
	"gloss/sessions"
)

const (
	// pollEvery is the least time between two searches of the page.
	pollEvery = 200 * time.Millisecond
	// restFactor is the pause after a search, as a multiple of the search's duration. It limits the load on a large page.
	restFactor = 5
	// maxMisses is how many searches in a row may find nothing before the reviewer is told.
	maxMisses = 15
	// scrollEvery means that one in this many unsuccessful searches may scroll the page.
	scrollEvery = 5
)

// Destination is where a comment was written.
type Destination struct {
	// Place has the comment's page, pin, pose and steps.
	Place bar.FindWayRequest
	// AnswersForm is true if the page was the response to a POST, so that opening its address does not show it.
	AnswersForm bool
	// AddressIsLost is true if a credential was masked in the address, so that the address no longer leads to the page.
	AddressIsLost bool
	// MustOpen forces the guide to open the address even if the tab is on an equivalent page, such as the same
	// URL with another fragment.
	MustOpen bool
}

// Tab is what a guide may do in the reviewer's tab.
type Tab struct {
	Script bar.Replay
	// FitView chooses the comment's device and colour scheme.
	FitView func()
	Visit   func(address string) error
	// Show replaces the guide's message in the bar. Nil removes it.
	Show func(*bar.Guide)
	// Steps gives the reviewer's steps as they take them.
	Steps <-chan sessions.Step
}

type guide struct {
	Destination
	tab     Tab
	request bar.ShowPlaceRequest
	shown   bar.Guide
	typedIn int // the last prompted step (counted from 1) in whose field the reviewer typed
}

// Run guides the reviewer until they arrive or go elsewhere, or ctx ends. edits are from [Edits.Steps].
func Run(ctx context.Context, tab Tab, request bar.ShowPlaceRequest, to Destination, edits []bar.StepRequest) {
	g := &guide{Destination: to, tab: tab, request: request}
	if g.Place.Pin == nil {
		g.Place.Steps = nil // A general comment is about its page.
	}
	goOn, err := g.openPage(edits)
	if goOn {
		err = g.follow(ctx)
	}
	if err != nil && ctx.Err() == nil {
		g.show(bar.Guide{Stage: bar.GuideLost, Reason: bar.Sentence(devtools.Reword(err))})
	}
	// A question or a failure stays visible until the reviewer answers it, or continues to use the page.
	if g.shown.Stage == bar.GuideAsking || err != nil {
		select {
		case <-ctx.Done():
		case <-tab.Steps:
		}
		tab.Show(nil)
	}
}

func (g *guide) show(next bar.Guide) {
	if next.Comment, next.Option = g.request.Comment, g.request.Option; !reflect.DeepEqual(next, g.shown) {
		g.shown = next
		g.tab.Show(&next)
	}
}

// openPage opens the comment's page, unless the tab already shows a page on the way to it. It returns false if guiding
// cannot continue.
func (g *guide) openPage(edits []bar.StepRequest) (bool, error) {
	pages := []string{g.Place.Page}
	for _, step := range g.Place.Steps {
		pages = append(pages, step.Page)
	}
	if g.MustOpen { // No page matches an empty list, so CheckPage always looks for unsaved input.
		pages = []string{}
	}
	page, err := g.tab.Script.CheckPage(bar.CheckPageRequest{Pages: pages, Edits: edits})
	if err != nil {
		return false, fmt.Errorf("this page could not be read: %w", err)
	}
	if page.Match == 0 || page.Match > 0 && !g.request.Direct {
		g.tab.FitView()
		return true, nil
	}
	if g.AddressIsLost {
		return false, errors.New("its page's address had a credential, which Gloss does not store. If the comment is from this session, open that same address again to see it")
	}
	address := g.Place.Page
	if g.AnswersForm {
		if len(g.Place.Steps) == 0 {
			return false, errors.New("its page was the answer to a form. Send that form again to see it")
		}
		address = g.Place.Steps[len(g.Place.Steps)-1].Page
	}
	if page.Unsaved && !g.request.DiscardInput {
		g.show(bar.Guide{Stage: bar.GuideAsking})
		return false, nil
	}
	g.tab.FitView()
	if err := g.tab.Visit(address); err != nil {
		return false, fmt.Errorf("its page could not be opened: %w", err)
	}
	return true, nil
}

// follow polls the page for the comment's element or the next step, and shows the result in the bar.
func (g *guide) follow(ctx context.Context) error {
	wasOnWay := false
	for misses, changed := 0, true; ; {
		if changed {
			_ = g.tab.Script.Settle(bar.Nothing{}) // If the page is navigating, the next call reports it.
		}
		started := time.Now()
		g.Place.Search = changed || misses%scrollEvery == scrollEvery-1 && misses < maxMisses
		way, err := g.tab.Script.FindWay(g.Place)
		switch {
		case errors.Is(err, devtools.ErrGone) && misses < maxMisses: // The tab is between two documents.
			misses++
		case err != nil:
			return fmt.Errorf("this page could not be read: %w", err)
		case way.OffTheWay && wasOnWay:
			g.tab.Show(nil)
			return nil
		case way.Arrived:
			g.show(bar.Guide{Stage: bar.GuideArrived})
			return nil
		case way.Prompt != nil:
			misses = 0
			g.show(bar.Guide{Stage: bar.GuidePrompting, Prompt: way.Prompt})
		case misses < maxMisses:
			misses++
			g.show(bar.Guide{Stage: bar.GuideLooking})
		default:
			g.show(g.lost(way))
		}
		wasOnWay = wasOnWay || err == nil && !way.OffTheWay

		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(max(pollEvery, min(restFactor*time.Since(started), time.Second))):
			changed = false
		case step := <-g.tab.Steps:
			if g.shown.Stage == bar.GuideLost { // The reviewer has moved on.
				g.tab.Show(nil)
				return nil
			}
			if changed = g.advance(step); changed {
				misses = 0
				g.show(bar.Guide{Stage: bar.GuideLooking})
			}
		}
	}
}

// advance moves past the prompted step if the reviewer has taken it, and reports whether they have. A typing step
// accepts any text, and is complete once they leave the field.
func (g *guide) advance(step sessions.Step) bool {
	prompt := g.shown.Prompt
	if prompt == nil || prompt.Hover {
		return false
	}
	wanted := prompt.Step
	isPrompted := step.Action == wanted.Action && (step.Selector == wanted.Selector || step.Text != "" && step.Text == wanted.Text)
	if wanted.Action == sessions.Key {
		isPrompted = step.Action == sessions.Key && step.Value == wanted.Value
	}
	taken := isPrompted
	if wanted.Action == sessions.Type {
		taken = !isPrompted && g.typedIn == prompt.Index+1
		if isPrompted {
			g.typedIn = prompt.Index + 1
		}
	}
	if taken {
		g.Place.Taken = prompt.Index + 1
	}
	return taken
}

func (g *guide) lost(way bar.Way) bar.Guide {
	lost := bar.Guide{Stage: bar.GuideLost, OtherPage: way.OtherPage && !way.OffTheWay && !g.AnswersForm}
	switch {
	case way.OffTheWay:
		lost.Reason = "The comment's address now leads to another page."
	case g.Place.Taken > 0:
		lost.Reason = "Its element did not appear after that step."
	case len(g.Place.Steps) > 0:
		lost.Reason = "Neither its element nor the controls that led to it are on this page."
	default:
		lost.Reason = "Its element is not on this page."
	}
	return lost
}
