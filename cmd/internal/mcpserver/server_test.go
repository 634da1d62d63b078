package mcpserver

import (
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestTheInstructionsAndDescriptionsSuitTheClients(t *testing.T) {
	if limit := 512; len(instructions) > limit { // Codex repeats them for every tool.
		t.Errorf("the instructions have %d bytes: shorten them to %d", len(instructions), limit)
	}
	for _, description := range []string{waitDescription, lookDescription} {
		if limit := 2048; len(description) > limit { // Claude Code silently truncates it there.
			t.Errorf("%.20q has %d bytes: shorten it to %d", description, len(description), limit)
		}
	}
}

func TestAClientIsCalledByItsProductName(t *testing.T) {
	for info, want := range map[*mcp.Implementation]string{
		nil: "",
		{Name: "codex-mcp-client", Title: "Codex"}:     "Codex",
		{Name: "claude-code"}:                          "Claude",
		{Name: "gemini-cli-mcp-client"}:                "Gemini",
		{Name: "acme-mcp-client"}:                      "acme",
		{Name: "acme", Title: " Acme\nAgent "}:         "Acme Agent",
		{Name: "acme", Title: strings.Repeat("x", 41)}: "acme",
	} {
		if got := clientName(info); got != want {
			t.Errorf("%+v is called %q, want %q", info, got, want)
		}
	}
}
