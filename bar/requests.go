package bar

// The requests that the bar sends to its session. src/messages.ts is generated from these types, comments included.

import "gloss/sessions"

// Requests names each of the bar's requests, and holds its handler. A tab's requests are handled in the order sent.
// Those tagged `sent:"unasked"` are not caused by an action of the reviewer.
type Requests struct {
	// Hello comes first in every document. The state is pushed before the answer.
	Hello func(Nothing) (HelloResult, error) `json:"hello" sent:"unasked"`
	// Draft is sent at every change: it is cheap, and the bar cannot reliably send it just before a reload.
	Draft func(DraftRequest) error `json:"draft" sent:"unasked"`
	// Step reports something that the reviewer did in the page. Go adds navigations by itself.
	Step func(StepRequest) error `json:"step" sent:"unasked"`

	// CaptureBeforeHover photographs the viewport before the element that is about to be picked gets its hover style.
	CaptureBeforeHover func(Nothing) error `json:"captureBeforeHover" sent:"unasked"`
	// CapturePick photographs the viewport and inspects the element for a pinned note; "save" or "submit" then uses
	// what was found. Hide the bar's overlays on the box until the response, which takes 2 s at most.
	CapturePick func(CapturePickRequest) error `json:"capturePick"`
	// PickStatus says whether a pick is still being inspected. A preview must wait until none is.
	PickStatus func(Nothing) (PickStatus, error) `json:"pickStatus" sent:"unasked"`
	// CaptureWanted photographs an element while its note's suggestion and adjustments are previewed. Hide the bar's
	// overlays first. The name is empty if there is no picture.
	CaptureWanted func(CaptureWantedRequest) (PictureName, error) `json:"captureWanted"`
	// CaptureAfters takes the Afters that Gloss could not reach in a copy, for comments whose afterDue is set. Repeat
	// it every 300 ms while any is still due and visible. An After is recorded once two captures match or, after a few
	// attempts, without "changed". An element that is not found stays due.
	CaptureAfters func(CaptureAftersRequest) error `json:"captureAfters" sent:"unasked"`
	// Attach stores a pasted PNG, JPEG, GIF or WebP.
	Attach func(PictureData) (PictureName, error) `json:"attach"`
	// CommentPicture stores a copy of the picture that the note's comment would have, for the reviewer to draw on. It
	// may photograph the viewport, so hide the bar's overlays until the response.
	CommentPicture func(SaveRequest) (PictureName, error) `json:"commentPicture"`
	// Picture reads one of the review's pictures, which a page's CSP would not let the bar load.
	Picture func(PictureName) (PictureData, error) `json:"picture" sent:"unasked"`

	// Save adds the note as a comment, or applies its edit. A note with no words and no pictures is ignored.
	Save   func(SaveRequest) error    `json:"save"`
	Delete func(CommentRequest) error `json:"delete"`
	// Undelete restores a comment that this session deleted recently.
	Undelete func(CommentRequest) error `json:"undelete"`
	// Resolve accepts the threads of sent comments, or opens them again.
	Resolve func(ResolveRequest) error `json:"resolve"`
	// RemoveSteps removes the steps from an unsent comment or, with no id, from the next comment to be added.
	RemoveSteps func(CommentRequest) error `json:"removeSteps"`
	// ShowPlace starts guiding the reviewer to a comment, and cancels any other guide. It returns at once.
	ShowPlace func(ShowPlaceRequest) error `json:"showPlace"`
	// StopGuide ends the guide to that comment, if there is one.
	StopGuide func(CommentRequest) error `json:"stopGuide" sent:"unasked"`
	// Restore adds the comments that the bar offers to restore.
	Restore func(Nothing) error `json:"restore"`
	// Dismiss discards the comments that the bar offers to restore.
	Dismiss func(Nothing) error `json:"dismiss"`
	// Undismiss undoes the last Dismiss.
	Undismiss func(Nothing) error `json:"undismiss"`

	// Submit saves the notes and submits the round, atomically.
	Submit      func(SubmitRequest) error  `json:"submit"`
	Approve     func(ApproveRequest) error `json:"approve"`
	TakeBack    func(Nothing) error        `json:"takeBack"`
	StopWaiting func(Nothing) error        `json:"stopWaiting"`
	// Live switches live mode. Turning it on also sends the unsent comments.
	Live func(SwitchRequest) error `json:"live"`

	Viewport    func(ViewportRequest) error    `json:"viewport"`
	ColorScheme func(ColorSchemeRequest) error `json:"colorScheme"`
	// Notify switches desktop notifications, for all sessions.
	Notify func(SwitchRequest) error `json:"notify"`
	// KeepLogin sets whether the repository's logins are saved.
	KeepLogin func(SwitchRequest) error             `json:"keepLogin"`
	Sessions  func(Nothing) (SessionsResult, error) `json:"sessions"`
	// Raise brings another session's window to the front.
	Raise func(RaiseRequest) error `json:"raise"`
}

// Nothing stands for the parameters of a request that has none.
type Nothing struct{}

// HelloResult gives a new document its tab's draft.
type HelloResult struct {
	Draft sessions.Draft `json:"draft"`
}

// DraftRequest replaces the tab's draft.
type DraftRequest struct {
	Draft sessions.Draft `json:"draft"`
	// Composing says that an IME composition is in progress, which a reload would interrupt.
	Composing bool `json:"composing,omitempty"`
}

// CapturePickRequest names the element that has just been picked.
type CapturePickRequest struct {
	Picked
	// Also are further elements to crop from the same screenshot, such as the main things inside a region.
	Also []Picked `json:"also,omitempty"`
	// Others are the boxes of the note's other elements that are in sight, by key, to outline in the comment's picture.
	Others map[string]sessions.Box `json:"others,omitempty"`
	// Viewport is innerWidth and innerHeight.
	Viewport sessions.Size `json:"viewport"`
}

// Picked is an element to capture.
type Picked struct {
	// Key is the note's key, its pin's "pick", or the id of an unsent comment whose capture is incomplete.
	Key     string `json:"key"`
	Element Handle `json:"element"`
	// Box is in CSS pixels from the viewport's top left, clipped to the visible part.
	Box sessions.Box `json:"box"`
}

// PickStatus says whether any of a tab's picks is still being inspected.
type PickStatus struct {
	Inspecting bool `json:"inspecting"`
}

// CaptureWantedRequest says where the previewed element is.
type CaptureWantedRequest struct {
	// Box is in CSS pixels from the viewport's top left, clipped to the visible part.
	Box sessions.Box `json:"box"`
	// Inset is how much of the viewport's top the bar covers.
	Inset int `json:"inset"`
	// Viewport is innerWidth and innerHeight.
	Viewport sessions.Size `json:"viewport"`
}

// Handle is a reference to a DOM node in one of a tab's frames. Driver.hold creates handles.
type Handle struct {
	Frame string `json:"frame"`
	Key   string `json:"key"`
}

// CaptureAftersRequest gives the positions of the elements that the agent has worked on.
type CaptureAftersRequest struct {
	// Shots are the elements that are fully visible, with none of the bar's overlays on them.
	Shots []Shot `json:"shots"`
	// Inset is how much of the viewport's top the bar covers.
	Inset int `json:"inset,omitempty"`
	// Viewport is innerWidth and innerHeight.
	Viewport sessions.Size `json:"viewport"`
}

// Shot is the current position of a comment's element in the viewport.
type Shot struct {
	Comment string       `json:"comment"`
	Box     sessions.Box `json:"box"`
	Difference
}

// PictureData is a picture's content, in base64.
type PictureData struct {
	Data []byte `json:"data"`
}

// PictureName names a picture in the review's folder.
type PictureName struct {
	Name string `json:"name"`
}

// SaveRequest carries a finished note.
type SaveRequest struct {
	Note sessions.Note `json:"note"`
}

// CommentRequest names a comment by its id.
type CommentRequest struct {
	Comment string `json:"comment"`
}

// ResolveRequest identifies each thread by the id of any of its sent comments.
type ResolveRequest struct {
	Comments []string `json:"comments"`
	Resolved bool     `json:"resolved"`
}

// SubmitRequest is refused unless Round is still the round being written.
type SubmitRequest struct {
	Round int             `json:"round"`
	Notes []sessions.Note `json:"notes"`
}

// ApproveRequest is refused unless the review is still as the reviewer saw it.
type ApproveRequest struct {
	ReviewID string `json:"reviewId"`
	Round    int    `json:"round"`
	// Discard is the number of items that the reviewer has agreed to lose: unsent comments, notes in all tabs, and
	// restorable comments.
	Discard int `json:"discard"`
}

// ViewportRequest applies to every tab of the session.
type ViewportRequest struct {
	Preset ViewportPreset `json:"preset"`
	// Width is a custom width in CSS pixels. It is used with the preset "full".
	Width int `json:"width,omitempty"`
}

// ColorSchemeRequest sets prefers-color-scheme in every tab of the session. With no scheme it is the system's.
type ColorSchemeRequest struct {
	Scheme sessions.ColorScheme `json:"scheme,omitempty"`
}

// SwitchRequest turns something on or off.
type SwitchRequest struct {
	On bool `json:"on"`
}

// SessionsResult lists the supervisor's other sessions.
type SessionsResult struct {
	Sessions []OtherSession `json:"sessions"`
}

// OtherSession is a row in the menu's list of other sessions.
type OtherSession struct {
	ID    string         `json:"id"`
	Label Label          `json:"label"`
	Phase sessions.Phase `json:"phase"`
	Round int            `json:"round"`
	// Ready says that its agent has said ready, and the reviewer has not answered yet.
	Ready bool `json:"ready"`
}

// RaiseRequest names a session by its id.
type RaiseRequest struct {
	Session string `json:"session"`
}
