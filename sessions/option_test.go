package sessions

import (
	"slices"
	"strings"
	"testing"
)

func TestAnOptionsAddressIsReadFromItsCommentsPage(t *testing.T) {
	const origin = "http://localhost:3000"
	for typed, want := range map[string]string{
		"/bold":                      "/bold",
		"bold":                       "/bold",
		"/?a=b=c#x=y":                "/?a=b=c#x=y",
		"?v=2":                       "/shop/?id=7&v=2#/cart",
		"?w=1#/pay":                  "/shop/?id=7&v=1&w=1#/pay",
		"#/pay":                      "/shop/?id=7&v=1#/pay",
		"http://localhost:3000/bold": "/bold",
		"localhost:3000/bold":        "/bold",
		"http://127.0.0.1:3000/bold": "/bold",
		"/two words":                 "/two%20words",
	} {
		got, err := ResolveOption(origin+"/shop/?id=7&v=1#/cart", typed)
		equal(t, typed, []any{got, err}, []any{origin + want, nil})
	}
	for _, typed := range []string{
		"http://other.test/", "//other.test/", `/\other.test`, `\\other.test`, "/\t/other.test", "http://localhost:3001/", "https://localhost:3000/",
		"http://localhost:3000@other.test/", "http://me:secret@localhost:3000/", `http://other.test\@localhost:3000/`, "other.test",
		"javascript:alert(1)", " JavaScript:alert(1)", "data:text/html,x", "file:///x", "blob:" + origin + "/x", "/" + strings.Repeat("x", 9000),
	} {
		if got, err := ResolveOption(origin+"/", typed); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%.40q gave %q, %v", typed, got, err)
		}
	}
	if _, err := ResolveOption("chrome-error://chromewebdata/", "/bold"); err == nil {
		t.Error("an error page has an option")
	}
}

func TestLabelsCanBeToldApart(t *testing.T) {
	labels, err := CleanLabels([]string{" Two\nwords ", "<b>"})
	equal(t, "the labels", []any{labels, err}, []any{[]string{"Two words", "<b>"}, nil})
	for _, typed := range [][]string{{" "}, {"\u200b"}, {"A", "a "}, {"a\x1b"}, {"a\u202e"}, {strings.Repeat("é", 61)}, strings.Fields("1 2 3 4 5 6 7")} {
		_, err := CleanLabels(typed)
		equal(t, strings.Join(typed, ","), reasonOf(err), Invalid)
	}
}

func TestOptionsArePhotographedAgainAtReadyAndReachTheAgentWithTheChoice(t *testing.T) {
	r := New("r", 0)
	must(t, r.Add(Comment{Body: "show me"}), r.Submit(page, nil, 0))
	r.Deliver(0)
	address, given := Option{Label: "`Bold`", URL: page, Pending: true}, Option{Label: "Own", OptionPicture: OptionPicture{Picture: "own.png"}}
	offer := Reply{Status: Question, Options: []Option{address, given}}
	must(t, r.Answer("c1", offer, 0), r.Answer("c1", offer, 0), r.Answer("c1", Reply{Status: Question, Body: "Or neither?"}, 0))
	equal(t, "the replies", len(r.Comments[0].AllReplies()), 2)

	before := r.Clone()
	r.RecordOption("c1", Option{Label: address.Label, URL: page + "replaced"}, OptionPicture{Picture: "stale.png"})
	r.RecordOption("c1", address, OptionPicture{Picture: "first.png"})
	equal(t, "pending, now and in an earlier copy", []int{len(r.WithPendingOptions()), len(before.WithPendingOptions())}, []int{0, 1})
	must(t, r.Ready("", 0))
	r.RecordOption("c1", address, OptionPicture{Picture: "second.png"})
	equal(t, "the files", r.Files(), []string{"second.png", "own.png"})

	must(t, r.Add(r.FromNote(Note{ReplyTo: "c1", Shown: &Shown{Choice: "Own"}}, page, 0)), r.Submit(page, nil, 0))
	if left := r.Leftovers(); !slices.Contains(left[0].Files(), "own.png") {
		t.Errorf("a restored choice would lose its options' pictures: %v", left[0].Files())
	}
	sent := r.Verdict("/review").Comments[0]
	equal(t, "the choice", []string{sent.Choice, sent.Body, sent.Thread[1].Options[1].Picture}, []string{"Own", "Use the option “Own”.", "/review/own.png"})
	r.Deliver(0)
	must(t, r.Ready("", 0))
	equal(t, "pending in a later round", len(r.WithPendingOptions()), 0)

	var md markdown
	md.comments(r.State("/review").Comments)
	for _, want := range []string{"- Option `` `Bold` ``: `" + page + "`, `/review/second.png`", "- Choice: `Own`"} {
		if exported := strings.Join(md.blocks, "\n"); !strings.Contains(exported, want) {
			t.Errorf("the export lacks %q:\n%s", want, exported)
		}
	}
}
