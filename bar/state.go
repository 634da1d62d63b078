package bar

// What a session tells its bars. src/messages.ts is generated from these types, comments included.

import "gloss/sessions"

// Update gives a tab its new state, and only those comments that differ from what it has.
type Update struct {
	Type     string   `json:"type" jsonschema:"enum=state"`
	Overview Overview `json:"overview"`
	// Changed holds new comments and updated ones. An updated comment replaces the one with the same id.
	Changed []Comment `json:"changed,omitempty"`
	Removed []string  `json:"removed,omitempty"`
}

// Overview is the session as one tab should show it, apart from the comments.
type Overview struct {
	ReviewID string `json:"reviewId"`
	// Round is the round being written.
	Round   int            `json:"round"`
	Phase   sessions.Phase `json:"phase"`
	Message *string        `json:"message" jsonschema:"nullable"`
	Summary *string        `json:"summary" jsonschema:"nullable"`
	// Live says that comments are sent without Submit. The summary then stays while the agent has the next round.
	Live bool `json:"live,omitempty"`
	// Delivered says that an agent has collected the round or the approval. Until then a round can be taken back.
	Delivered bool `json:"delivered"`
	// StopWaitingAt is the time from which "stopWaiting" is allowed, in ms since the epoch. It is null while the agent
	// has no round.
	StopWaitingAt *int64 `json:"stopWaitingAt" jsonschema:"nullable"`
	// Restorable counts the comments that "restore" would bring back.
	Restorable int `json:"restorable"`
	WindowState
}

// WindowState is what a tab shows beside the review.
type WindowState struct {
	Settings
	// OtherNotes counts the notes in the session's other tabs that approval would discard.
	OtherNotes int                `json:"otherNotes"`
	Problems   []sessions.Problem `json:"problems"`
	// ReadyElsewhere are the other sessions in which it is the reviewer's turn.
	ReadyElsewhere []OtherSession `json:"readyElsewhere,omitempty"`
	// Steps are those that the tab's next comment will carry.
	Steps []sessions.Step `json:"steps,omitempty"`
	// Broken says what is wrong with the page, if it has broken since the last round was sent. The rest is in the problems.
	Broken string `json:"broken,omitempty"`
	Guide  *Guide `json:"guide,omitempty"`
	// DraftError says why the draft could not be saved to disk. The save is retried every second.
	DraftError string `json:"draftError,omitempty"`
	// Outdated says that this tab shows the code from before the agent said ready, so its next reload keeps the scroll positions.
	Outdated bool `json:"outdated,omitempty"`
	// NotReloaded is why this tab still shows the code from before the agent said ready.
	NotReloaded SkipReason `json:"notReloaded,omitempty"`
}

// SkipReason is why a tab was not reloaded.
type SkipReason string

// The reasons for not reloading a tab.
const (
	// ShowsFormAnswer means that the tab shows a form's response, so a reload would submit the form again.
	ShowsFormAnswer SkipReason = "form"
	// StillTyping means that the tab will reload when the reviewer stops typing.
	StillTyping SkipReason = "typing"
)

// Settings are the same in all of a session's tabs.
type Settings struct {
	Agent    string         `json:"agent"`
	Label    Label          `json:"label"`
	Viewport ViewportPreset `json:"viewport"`
	// Width is the custom width that the reviewer chose, in CSS pixels. Viewport is then "full".
	Width int `json:"width,omitempty"`
	// ColorScheme is left out while it is the system's.
	ColorScheme sessions.ColorScheme `json:"colorScheme,omitempty"`
	KeepLogin   bool                 `json:"keepLogin"`
	// Notify says that desktop notifications are on.
	Notify bool `json:"notify,omitempty"`
	// Listening says that an agent is waiting for the verdict, or was a few seconds ago.
	Listening bool `json:"listening,omitempty"`
	// LinkDown says that the project is on another machine, which cannot be reached now.
	LinkDown bool `json:"linkDown,omitempty"`
}

// ViewportPreset is a device that the menu offers, or the window as it is.
type ViewportPreset string

// The viewport presets.
const (
	Full   ViewportPreset = "full"
	Tablet ViewportPreset = "tablet"
	Phone  ViewportPreset = "phone"
)

// Label identifies a session's window. The branch and the name may be empty.
type Label struct {
	Folder string `json:"folder"`
	Branch string `json:"branch"`
	Name   string `json:"name"`
	// Machine is where the project is, if that is not here.
	Machine string `json:"machine,omitempty"`
	// Hue, from 0 to 359, never changes for a session.
	Hue int `json:"hue"`
}

// Comment is a comment as the bar needs it. Pictures are names to pass to "picture", not URLs.
type Comment struct {
	// CommentSubject is the comment's first element, or the whole screen if it has no pin. Its ID is the comment's id.
	CommentSubject
	Body   string `json:"body"`
	Page   string `json:"page"`
	SentIn *int   `json:"sentIn" jsonschema:"nullable"`
	// Queued says that it is unsent, and that live mode will send it.
	Queued bool `json:"queued,omitempty"`
	// Key is the key of the note that became this comment.
	Key string `json:"key,omitempty"`
	// Also are its further elements. They have ids such as "c3+1".
	Also   []CommentSubject `json:"also,omitempty"`
	View   *sessions.View   `json:"view,omitempty"`
	Steps  []sessions.Step  `json:"steps,omitempty"`
	Images []string         `json:"images,omitempty"`
	// Shown is what the reviewer showed with the tools. If it is set, Typed is the part of Body that they typed.
	Shown *sessions.Shown `json:"shown,omitempty"`
	Typed string          `json:"typed,omitempty"`
	// Drawing names the picture with the reviewer's strokes on it.
	Drawing string `json:"drawing,omitempty"`
	// Screen is the whole viewport when it was written, if it has a pin. A general comment has that as its Framed.
	Screen *sessions.Framed `json:"screen,omitempty"`
	// Source is the file and line where the element is written, and Guessed says that a search of the project found them.
	Source  string `json:"source,omitempty"`
	Guessed bool   `json:"guessed,omitempty"`
	// Checkout is the other checkout of the project that the page was served from, if it was.
	Checkout string `json:"checkout,omitempty"`
	// Missing is what could not be captured, of any of its elements.
	Missing []sessions.Part `json:"missing,omitempty"`

	// Reopens or ReplyTo is the id of the comment whose thread this continues.
	Reopens string `json:"reopens,omitempty"`
	ReplyTo string `json:"replyTo,omitempty"`
	// History is its thread from an earlier review, if it was restored from one.
	History []sessions.Message `json:"history,omitempty"`
	// Reply is the agent's latest reply.
	Reply *sessions.Reply `json:"reply,omitempty"`
	// Replies are all of the agent's replies, oldest first. Each arrived before the comments of its round were sent.
	Replies  []sessions.DatedReply `json:"replies,omitempty"`
	Resolved bool                  `json:"resolved,omitempty"`
}

// CommentSubject is what a Before and an After show: one element of a comment, or the whole screen for a general comment.
type CommentSubject struct {
	ID  string            `json:"id"`
	Pin *sessions.NotePin `json:"pin,omitempty"`
	// Incomplete says that its picture or source is missing. While the comment is unsent, "capturePick" with its id tries again.
	Incomplete bool `json:"incomplete,omitempty"`
	// Before names the picture of the element when it was picked.
	Before string `json:"before,omitempty"`
	// Framed is the same picture with the element's surroundings. Older comments have none.
	Framed *sessions.Framed `json:"framed,omitempty"`
	// AfterComing means that the agent has said ready, and that Gloss is about to take the After.
	AfterComing bool `json:"afterComing,omitempty"`
	// Interim is its picture from the agent's last look, to show meanwhile.
	Interim *sessions.Framed `json:"interim,omitempty"`
	// AfterDue means that Gloss could not photograph the element in a copy, so the bar should once it is visible. It
	// needs a pin.
	AfterDue bool   `json:"afterDue,omitempty"`
	After    *After `json:"after,omitempty"`
}

// After is an element once the agent has said ready.
type After struct {
	Found   bool   `json:"found"`
	Changed *bool  `json:"changed,omitempty"`
	Picture string `json:"picture,omitempty"`
	// Framed is the element with its surroundings or, if it has gone, the place where it was.
	Framed  *sessions.Framed  `json:"framed,omitempty"`
	Changes []sessions.Change `json:"changes,omitempty"`
	// Screen is the whole viewport, with the element outlined.
	Screen *sessions.Framed `json:"screen,omitempty"`
	// Reason is why its place could not be reached or, if it was found, why Gloss cannot tell whether it changed.
	// An element that is not found, with no reason, has gone.
	Reason string `json:"reason,omitempty"`
	// Recorded means that recorded responses were used instead of the server, so a fix on the server would not show.
	Recorded bool `json:"recorded,omitempty"`
	// Elsewhere is what else changed in its view. Comments on different pages can list the same element.
	Elsewhere []sessions.SideEffect `json:"elsewhere,omitempty"`
	sessions.Outcome
}
