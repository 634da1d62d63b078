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
		"reply|c1|--|-h":                        "reply|--|c1|-h",
		"ready|-h":                              "ready|--help|--",
		"reply|c1|--help":                       "reply|--help|--",
		"-h|ready|done":                         "ready|-h|done",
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
	} {
		if _, got, err := arrange(Root(), strings.Fields(typed)); err == nil || !strings.Contains(err.Error(), howToPassText) {
			t.Errorf("%q became %q, %v; want a refusal that says how to pass text", typed, got, err)
		}
	}
}
