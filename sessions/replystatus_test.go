package sessions

import "testing"

func TestAStatusIsReadFromItsSynonymOrFromALabel(t *testing.T) {
	for typed, want := range map[[2]string]Reply{
		{"Fixed", "bold"}:                          {Status: Done, Body: "bold"},
		{"won’t fix", "risky"}:                     {Status: Declined, Body: "risky"},
		{"needs-info", "which?"}:                   {Status: Question, Body: "which?"},
		{"done", "Declined: is now red"}:           {Status: Done, Body: "Declined: is now red"},
		{"", "Declined: too risky"}:                {Status: Declined, Body: "too risky"},
		{"", "declined"}:                           {Status: Declined, Body: ""},
		{"", "Won't fix — too risky"}:              {Status: Declined, Body: "too risky"},
		{"", "Not done. It is shared"}:             {Status: Declined, Body: "It is shared"},
		{"", "[question] which?"}:                  {Status: Question, Body: "which?"},
		{"", "status=answered it is blue"}:         {Status: Answered, Body: "it is blue"},
		{"", "--status\u00a0declined risky"}:       {Status: Declined, Body: "risky"},
		{"", "Declined because it is shared"}:      {Status: Declined, Body: "Declined because it is shared"},
		{"", "Declined, expired and paid are red"}: {Status: Done, Body: "Declined, expired and paid are red"},
		{"", "Status declined is red now"}:         {Status: Done, Body: "Status declined is red now"},
		{"", "Skip — the button is added"}:         {Status: Done, Body: "Skip — the button is added"},
		{"", "Pending, Paid and Failed differ"}:    {Status: Done, Body: "Pending, Paid and Failed differ"},
		{"", "done"}:                               {Status: Done, Body: "done"},
		{"", "Fixed: now bold"}:                    {Status: Done, Body: "Fixed: now bold"},
		{"", "Declined cards are now red"}:         {Status: Done, Body: "Declined cards are now red"},
		{"", "question.tsx is renamed"}:            {Status: Done, Body: "question.tsx is renamed"},
	} {
		got, err := ParseReply(typed[0], typed[1], 0)
		equal(t, typed[0]+"|"+typed[1], []any{got, err}, []any{want, nil})
	}
	for _, typed := range [][2]string{{"maybe", "x"}, {"", "Blocked: no API yet"}} {
		_, err := ParseReply(typed[0], typed[1], 0)
		equal(t, typed[0]+"|"+typed[1], reasonOf(err), Invalid)
	}
}
