package sessions

import "testing"

func TestAStatusIsReadFromItsSynonymOrFromALabel(t *testing.T) {
	for typed, want := range map[[2]string]Reply{
		{"Fixed", "bold"}:                          {Done, "bold"},
		{"won’t fix", "risky"}:                     {Declined, "risky"},
		{"needs-info", "which?"}:                   {Question, "which?"},
		{"done", "Declined: is now red"}:           {Done, "Declined: is now red"},
		{"", "Declined: too risky"}:                {Declined, "too risky"},
		{"", "declined"}:                           {Declined, ""},
		{"", "Won't fix — too risky"}:              {Declined, "too risky"},
		{"", "Not done. It is shared"}:             {Declined, "It is shared"},
		{"", "[question] which?"}:                  {Question, "which?"},
		{"", "status=answered it is blue"}:         {Answered, "it is blue"},
		{"", "--status\u00a0declined risky"}:       {Declined, "risky"},
		{"", "Declined because it is shared"}:      {Declined, "Declined because it is shared"},
		{"", "Declined, expired and paid are red"}: {Done, "Declined, expired and paid are red"},
		{"", "Status declined is red now"}:         {Done, "Status declined is red now"},
		{"", "Skip — the button is added"}:         {Done, "Skip — the button is added"},
		{"", "Pending, Paid and Failed differ"}:    {Done, "Pending, Paid and Failed differ"},
		{"", "done"}:                               {Done, "done"},
		{"", "Fixed: now bold"}:                    {Done, "Fixed: now bold"},
		{"", "Declined cards are now red"}:         {Done, "Declined cards are now red"},
		{"", "question.tsx is renamed"}:            {Done, "question.tsx is renamed"},
	} {
		got, err := ParseReply(typed[0], typed[1])
		equal(t, typed[0]+"|"+typed[1], []any{got, err}, []any{want, nil})
	}
	for _, typed := range [][2]string{{"maybe", "x"}, {"", "Blocked: no API yet"}} {
		_, err := ParseReply(typed[0], typed[1])
		equal(t, typed[0]+"|"+typed[1], reasonOf(err), Invalid)
	}
}
