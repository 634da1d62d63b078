package cli

import (
	"strings"
	"testing"
)

func TestFlagsAndProseAreToldApart(t *testing.T) {
	// Arguments are separated by |.
	for typed, want := range map[string]string{
		"--json|--name|wait|status":             "status|--json|--name|wait",
		"service|stop":                          "service|stop",
		"-v":                                    "version",
		"ready|- one\n- two|--name=a b":         "ready|--name=a b|--|- one\n- two",
		"ready|--force is gone|-":               "ready|--|--force is gone|-",
		"--name|- x|ready|--|- y|--name":        "ready|--name|- x|--|- y|--name",
		"ready|done|--no-reload":                "ready|--no-reload|--|done",
		"ready|--no-reload=true is the default": "ready|--|--no-reload=true is the default",
		"ready|margin|-5px|->|-webkit-mask|---": "ready|--|margin|-5px|->|-webkit-mask|---",
		"reply|c1|--brand=red is now used":      "reply|--|c1|--brand=red is now used",
		"reply|c1|fixed|the|-h|flag":            "reply|--|c1|fixed|the|-h|flag",
		"working|on|the|--help|text|--name|a":   "working|--name|a|--|on|the|--help|text",
		"reply|c1|--|-h":                        "reply|--status|done|--|c1|-h",
		"ready|-h":                              "ready|--help|--",
		"reply|c1|--help":                       "reply|--help|--",
		"-h|ready|done":                         "ready|-h|done",

		"reply|c1|—status|declined|no":     "reply|--status|declined|--|c1|no",
		"–name|—x|ready|−−no‑reload|a|—|b": "ready|--name|—x|--no-reload|--|a|—|b",
		"ready|--|—name":                   "ready|--|—name",
		"open|3000|—keep-login|no":         "open|3000|--keep-login=no",
		"look|--width|390|px|--dark|/":     "look|--width|390px|--dark|/",
		"ready|--no-reload|false|all ok":   "ready|--no-reload=false|--|all ok",
		"ready|--no-reload|no|change":      "ready|--no-reload|--|no|change",

		"reply|c1|declined|too risky":           "reply|--status|declined|--|c1|too risky",
		"reply|c1|Skipped|-":                    "reply|--status|Skipped|--|c1|-",
		"reply|c1|question|which|blue?":         "reply|--status|question|--|c1|which|blue?",
		"reply|c1|done|now bold":                "reply|--status|done|--|c1|now bold",
		"reply|c1|fixed|the header":             "reply|--|c1|fixed|the header",
		"reply|c1|declined:|too|risky":          "reply|--|c1|declined:|too|risky",
		"reply|c1|--status=done|skip|link|gone": "reply|--status=done|--|c1|skip|link|gone",
		"reply|c1|c2|both|fixed":                "reply|--|c1 c2|both|fixed",
		"reply|c1,|2|and|c3|and|more":           "reply|--|c1, 2 and c3|and|more",
		"reply|1|2|declined|too risky":          "reply|--status|declined|--|1 2|too risky",
		"reply|c1|2|columns|now":                "reply|--|c1|2|columns|now",
		"reply|c1|too risky|declined":           "reply|--status|declined|--|c1|too risky",
		"reply|c1|too risky|status=declined":    "reply|--status|declined|--|c1|too risky",
		"reply|c1|--|Declined: is red":          "reply|--status|done|--|c1|Declined: is red",
		"reply|c1|Skip|link|added":              "reply|--|c1|Skip|link|added",
		"reply|c1|failed|rows|are|red":          "reply|--|c1|failed|rows|are|red",
		"reply|c1|bold|—finally":                "reply|--|c1|bold|—finally",
		"reply|c1|all|fixed":                    "reply|--|c1|all|fixed",
		"reply|c1|c2 covers this":               "reply|--|c1|c2 covers this",
		"reply|c1|--|c2|covers|this":            "reply|--status|done|--|c1|c2|covers|this",
		"reply|c1|-":                            "reply|--|c1|-",
	} {
		_, got, err := arrange(Root(), strings.Split(typed, "|"))
		if err != nil || strings.Join(got, "|") != want {
			t.Errorf("%q became %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestWhatCouldBeAFlagOrProseIsRefused(t *testing.T) {
	for _, typed := range []string{
		"ready added -h", "ready --help is shorter", "reply c1 -h works", "reply -h c1", "ready -h -- done",
		"ready done --nam mobile", "ready done -name mobile", "ready done -n mobile", "working -help", "reply c1 --brand=red",
		"ready done —nam mobile",
	} {
		if _, got, err := arrange(Root(), strings.Fields(typed)); err == nil || !strings.Contains(err.Error(), howToPassText) {
			t.Errorf("%q became %q, %v; want a refusal that says how to pass text", typed, got, err)
		}
	}
}

func TestWhatCouldBeAStatusAnIDOrProseIsRefused(t *testing.T) {
	for _, typed := range []string{
		"reply|c1|declined|cards|are|red", "reply|c1|question|mark|removed", "reply|c1|not|done|yet", "reply|1|2|columns|now",
		"reply|c1|2|columns now", "reply|c1|made bold|c2|made blue",
	} {
		if _, got, err := arrange(Root(), strings.Split(typed, "|")); err == nil || !strings.Contains(err.Error(), "nothing was sent") {
			t.Errorf("%q became %q, %v; want a refusal", typed, got, err)
		}
	}
}

func TestTooLongATextIsRefusedWithItsTrueLength(t *testing.T) {
	t.Setenv("GLOSS_HOME", t.TempDir())
	for _, args := range []string{"reply c1 -", "ready -", "working -"} {
		var stderr strings.Builder
		code := Run(strings.Fields(args), strings.NewReader(strings.Repeat("é", 3_000_000)), &stderr, &stderr)
		if code != exitFailed || !strings.Contains(stderr.String(), "is 3,000,000 characters long") {
			t.Errorf("%s: exit %d, %s", args, code, &stderr)
		}
	}
}
