package e2e

// Widening a pick to an ancestor.

import (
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
	pin := app.Stored("Tighter.").Pin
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

func TestAPickIsWidenedOutOfAShadowRootAndAFrame(t *testing.T) {
	t.Parallel()
	inner := harness.Serve(t, harness.Pages{"/": `<body style="margin:0"><x-card id=card style="display:block">
		<template shadowrootmode=closed><p style="margin:0;height:100px">Framed</p></template></x-card>`})
	app := harness.Open(t, `<section id=outer style="padding:20px"><iframe src="`+inner.CrossSiteURL()+`" onload="window.framed = true"></iframe></section>`)
	tab := app.Tab
	tab.WaitFor("window.framed")
	tab.Pick(tab.Box("iframe").Centre())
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
