package bar

// The state that a session sends to its bars. src/messages.ts is generated from these types, comments included.

import "gloss/sessions"

// Update carries a tab's new state. It includes only the comments that changed since the tab's last update.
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

// WindowState is the state that a tab shows in addition to the review.
type WindowState struct {
	Settings
	// OtherNotes counts the notes in the session's other tabs that approval would discard.
	OtherNotes int                `json:"otherNotes"`
	Problems   []sessions.Problem `json:"problems"`
	// ReadyElsewhere are the other sessions in which it is the reviewer's turn.
	ReadyElsewhere []OtherSession `json:"readyElsewhere,omitempty"`
	// Steps are the recorded steps that will be attached to the tab's next comment.
	Steps []sessions.Step `json:"steps,omitempty"`
	// Broken says what is wrong with the page, if it has broken since the last round was sent. The page's problems have
	// the details.
	Broken string `json:"broken,omitempty"`
	Guide  *Guide `json:"guide,omitempty"`
	// DraftError says why the draft could not be saved to disk. The save is retried every second.
	DraftError string `json:"draftError,omitempty"`
	// Outdated says that this tab shows the code from before the agent said ready, so its next reload keeps the scroll
	// positions.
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
	// ColorScheme is omitted while the system's scheme is used.
	ColorScheme sessions.ColorScheme `json:"colorScheme,omitempty"`
	KeepLogin   bool                 `json:"keepLogin"`
	// Notify says that desktop notifications are on.
	Notify bool `json:"notify,omitempty"`
	// Listening says that an agent is waiting for the verdict, or was a few seconds ago.
	Listening bool `json:"listening,omitempty"`
	// LinkDown says that the project is on another machine, which cannot be reached now.
	LinkDown bool `json:"linkDown,omitempty"`
}

// ViewportPreset is a device that the menu offers, or the window with no emulation.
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
	// Machine names the machine that the project is on, if that is another machine.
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
	// Queued says that the comment is unsent, and that live mode will send it.
	Queued bool `json:"queued,omitempty"`
	// Key is the key of the note that became this comment.
	Key string `json:"key,omitempty"`
	// Also lists the comment's other elements. They have ids such as "c3+1".
	Also   []CommentSubject `json:"also,omitempty"`
	View   *sessions.View   `json:"view,omitempty"`
	Steps  []sessions.Step  `json:"steps,omitempty"`
	Images []string         `json:"images,omitempty"`
	// Shown is what the reviewer showed with the tools. If it is set, Typed is the part of Body that they typed.
	Shown *sessions.Shown `json:"shown,omitempty"`
	Typed string          `json:"typed,omitempty"`
	// Drawing names the picture with the reviewer's strokes on it.
	Drawing string `json:"drawing,omitempty"`
	// Screen is the picture of the whole viewport when a pinned comment was written. A general comment has that picture
	// in Framed instead.
	Screen *sessions.Framed `json:"screen,omitempty"`
	// Source is the file and line that define the element. Guessed says that they come from a search of the project.
	Source  string `json:"source,omitempty"`
	Guessed bool   `json:"guessed,omitempty"`
	// Checkout is set if the page was served from another checkout of the project, and names that checkout.
	Checkout string `json:"checkout,omitempty"`
	// Missing lists what could not be captured for any of the comment's elements.
	Missing []sessions.Part `json:"missing,omitempty"`

	// Reopens or ReplyTo is the id of the comment whose thread this continues.
	Reopens string `json:"reopens,omitempty"`
	ReplyTo string `json:"replyTo,omitempty"`
	// History is the comment's thread in an earlier review, if the comment was restored from that review.
	History []sessions.Message `json:"history,omitempty"`
	// Reply is the agent's latest reply.
	Reply *sessions.Reply `json:"reply,omitempty"`
	// Replies are all of the agent's replies, oldest first. Each arrived before the comments of its round were sent.
	Replies  []sessions.DatedReply `json:"replies,omitempty"`
	Resolved bool                  `json:"resolved,omitempty"`
}

// CommentSubject is what a Before and an After show: one element of a comment, or a general comment's whole screen.
type CommentSubject struct {
	ID  string            `json:"id"`
	Pin *sessions.NotePin `json:"pin,omitempty"`
	// Incomplete says that the element's picture or source is missing. While the comment is unsent, sending
	// "capturePick" with this ID retries the capture.
	Incomplete bool `json:"incomplete,omitempty"`
	// Before names the picture of the element when it was picked.
	Before string `json:"before,omitempty"`
	// Framed is the same picture with the element's surroundings. Older comments have none.
	Framed *sessions.Framed `json:"framed,omitempty"`
	// AfterComing means that the agent has said ready, and that Gloss is about to take the After.
	AfterComing bool `json:"afterComing,omitempty"`
	// Interim is the picture from the agent's last look, which the bar shows until the After is ready.
	Interim *sessions.Framed `json:"interim,omitempty"`
	// AfterDue means that Gloss could not photograph the element in a copy, so the bar should do that once the element
	// is visible. It is set only if there is a pin.
	AfterDue bool   `json:"afterDue,omitempty"`
	After    *After `json:"after,omitempty"`
}

// After describes an element after the agent has said ready.
type After struct {
	Found   bool   `json:"found"`
	Changed *bool  `json:"changed,omitempty"`
	Picture string `json:"picture,omitempty"`
	// Framed is the element with its surroundings or, if it has gone, the place where it was.
	Framed  *sessions.Framed  `json:"framed,omitempty"`
	Changes []sessions.Change `json:"changes,omitempty"`
	// Screen is the whole viewport, with the element outlined.
	Screen *sessions.Framed `json:"screen,omitempty"`
	// Reason says why Gloss could not reach the element's place or, if it found the element, why it cannot tell whether
	// the element changed. If the element is not found and there is no reason, it has been removed.
	Reason string `json:"reason,omitempty"`
	// Recorded means that recorded responses were used instead of the server, so a fix on the server would not show.
	Recorded bool `json:"recorded,omitempty"`
	// Elsewhere lists the other changes in the same view. Comments on different pages can list the same element.
	Elsewhere []sessions.SideEffect `json:"elsewhere,omitempty"`
	sessions.Outcome
}
