package e2e

// Widening a pick to an ancestor.

import (
	"fmt"
	"testing"

	"gloss/cmd/internal/harness"
)

func TestAWidenedPickKeepsItsWordsAndGetsItsOwnPicture(t *testing.T) {
	t.Parallel()
	app := harness.Open(t, `<main id=shop style="padding:40px"><div id=row style="width:300px;padding:20px;background:green">
		<span style="display:contents"><b>Ann</b></span> paid</div></main>`)
	tab := app.Tab
	tab.Pick(tab.Box("b").Centre())
	tab.Write(harness.PinBox, "Tighter.")
	tab.Press("Select parent")
	tab.Key("Enter")
	pin := app.Pictured(app.Stored("Tighter.")).Pin
	picture := harness.ReadPNG(t, pin.Screenshot)
	wantSame(t, "the pin", []any{pin.Selector, picture.Bounds().Dx(), harness.RGB(picture, 330, 5)}, []any{"#row", 340, [3]int{0, 128, 0}})
	wantWords(t, "its markup", pin.HTML, `id="row"`)

	tab.Pick(tab.Box("b").Centre())
	tab.Write(harness.PinBox, "Wider.")
	tab.Press("Interact")
	tab.Reload()
	tab.Holds(harness.PinBox, "Wider.")
	tab.Press("main#shop")
	comment := app.Submit().Comments[1]
	wantSame(t, "after a reload", []string{comment.Body, comment.Target.Selector}, []string{"Wider.", "#shop"})
}

// The ancestor is still hovered when it is picked, and colours are compared only in the same state.
func TestLookSeesANewColourOnAWidenedPick(t *testing.T) {
	t.Parallel()
	page := func(colour string) string {
		return `<style>.` + colour + ` { width: 200px; margin: 40px; background: ` + colour + ` }</style><p class=` + colour + `><b>Ann</b> paid</p>`
	}
	app := harness.Open(t, page("silver"))
	app.Tab.Pick(app.Tab.Box("b").Centre())
	app.Tab.Press("Select parent")
	app.Describe("Another colour.")
	app.Submit()
	app.Site.Set("/", page("teal"))
	var report struct {
		Comments []struct{ Changes []struct{ Property string } }
	}
	app.Gloss("look").Exits(0).Decode(&report)
	wantSame(t, "the changes", fmt.Sprint(report.Comments[0].Changes), "[{background-color}]")
}

func TestAPickIsWidenedOutOfAShadowRootAndAFrame(t *testing.T) {
	t.Parallel()
	inner := harness.Serve(t, harness.Pages{"/": `<body style="margin:0"><x-card id=card style="display:block">
		<template shadowrootmode=closed><p style="margin:0;height:100px">Framed</p></template></x-card>`})
	app := harness.Open(t, `<section id=outer style="padding:20px"><iframe src="`+inner.CrossSiteURL()+`" onload="window.framed = true"></iframe></section>`)
	tab := app.Tab
	tab.WaitFor("window.framed")
	pickInFrame(tab, tab.Box("iframe").Centre(), 300, 100)
	tab.Press("x-card#card")
	host := app.Describe("The host.").Pin
	wantSame(t, "the host", []any{host.Selector, host.Within}, []any{"#card", []string{"iframe"}})

	tab.Pick(tab.Box("iframe").Centre())
	tab.Find("button", "iframe")
	button := tab.Settled("button", "Select parent", 0).Centre()
	for range 4 { // The host, the frame's body, the frame, and its parent.
		tab.Click(button)
	}
	outer := app.Describe("Around the frame.").Pin
	wantSame(t, "the frame's parent", []any{outer.Selector, len(outer.Within)}, []any{"#outer", 0})
}
