package service

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"howett.net/plist"
)

func TestADefinitionReadsBackAsItWasWritten(t *testing.T) {
	for _, unit := range []Unit{
		{Program: "/usr/bin/gloss", Home: "/home/u/.gloss"},
		{Program: "/opt/my tools/100%h/$USER/gloss", Home: "/home/u/my  gloss %% %h $HOME "},
		{Program: "/opt/{{Path}}/@HOME@/gloss", Home: `/home/zoë/"a" 'b' \n \x41 <c> & {{end}} @PROGRAM@ =\`},
	} {
		for _, m := range []manager{systemd{}, launchd{}} {
			definition, err := m.render(unit)
			if got := m.parse([]byte(definition)); err != nil || got != unit {
				t.Errorf("%T read %+v (%v) from:\n%s", m, got, err, definition)
			}
			if strings.Contains(definition, "{{") {
				t.Errorf("kardianos would expand this:\n%s", definition)
			}
		}
	}
}

func TestReadsHomebrewsDefinitions(t *testing.T) {
	for _, test := range []struct {
		manager       manager
		file, program string
	}{
		{systemd{}, "testdata/homebrew.service", "/home/linuxbrew/.linuxbrew/opt/gloss/bin/gloss"},
		{launchd{}, "testdata/homebrew.plist", "/opt/homebrew/opt/gloss/bin/gloss"},
	} {
		definition, err := os.ReadFile(test.file)
		if got := test.manager.parse(definition); err != nil || got != (Unit{Program: test.program}) {
			t.Errorf("%s gave %+v (%v)", test.file, got, err)
		}
	}
}

func TestADefinitionThatRunsNoSupervisorIsNotOurService(t *testing.T) {
	for _, definition := range []string{
		"", "[Service]\nExecStart=/usr/bin/gloss --serve\n", "ExecStart=\"unfinished \\",
		"<plist><dict><key>ProgramArguments</key></dict></plist>", "bplist00",
	} {
		for _, m := range []manager{systemd{}, launchd{}} {
			if got := m.parse([]byte(definition)); got.Program != "" {
				t.Errorf("%T read %+v from %q", m, got, definition)
			}
		}
	}
}

func TestSystemdIsNotGivenAProgramThatItWouldRefuse(t *testing.T) {
	if definition, err := (systemd{}).render(Unit{Program: "/home/o'neil/gloss", Home: "/h"}); err == nil {
		t.Errorf("rendered:\n%s", definition)
	}
}

func TestThePlistMatchesItsGoldenFile(t *testing.T) {
	rendered, err := launchd{}.render(Unit{Program: "/Users/u/R&D <100%>/gloss", Home: `/Users/u/{{my}} "gloss"`})
	if err != nil {
		t.Fatal(err)
	}
	// The golden file is in the old, terse plist syntax, so that it shares no escaping with ours.
	golden, err := os.ReadFile("testdata/golden.plist")
	if err != nil {
		t.Fatal(err)
	}
	var got, want map[string]any
	if format, err := plist.Unmarshal([]byte(rendered), &got); err != nil || format != plist.XMLFormat {
		t.Fatalf("not an XML plist (%v):\n%s", err, rendered)
	}
	if _, err := plist.Unmarshal(golden, &want); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}
