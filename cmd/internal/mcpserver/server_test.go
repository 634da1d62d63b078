package mcpserver

import "testing"

func TestTheInstructionsReachClaudeCodeWhole(t *testing.T) {
	const limit = 2048 // It cuts them there, and says nothing.
	if len(instructions) > limit {
		t.Errorf("the instructions have %d bytes: shorten them to %d", len(instructions), limit)
	}
}
