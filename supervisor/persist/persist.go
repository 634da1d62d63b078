// Package persist owns a session's files other than its review: the record for resuming it, the state file that lets
// commands find it, and drafts. Callers pass it copies of their state, and it calls no other owner while it holds its
// lock.
package persist

import (
	"net/url"
	"os"
	"reflect"
	"slices"
	"sync"

	"gloss/browser/redact"
	"gloss/sessions/home"
	"gloss/supervisor/review"
	"gloss/supervisor/window"
)

// Files writes whatever has changed since its last write. A failed write is retried at the next call.
type Files struct {
	home home.Home

	mu          sync.Mutex // held while a file is written
	record      home.SessionRecord
	window      window.Snapshot // the latest snapshot passed to Save
	savedRecord home.SessionRecord
	savedDrafts []home.TabDraft
	unsaved     bool
	closed      bool // the session has ended, and must not write the files
}

// New returns the Files for a session. It does not write to disk.
func New(h home.Home, record home.SessionRecord) *Files {
	record.URL = redact.URL(record.URL)
	return &Files{home: h, record: record}
}

// Save writes the record, and writes the drafts into the review's folder. A snapshot that is older than the latest one
// is ignored.
func (f *Files) Save(snapshot window.Snapshot, folder home.Folder) (recordErr, draftsErr error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed {
		return nil, nil
	}
	if snapshot.Number > f.window.Number {
		f.window = snapshot
	}
	record, w := f.record, f.window
	record.Page, record.Launch, record.WindowlessSince = w.Page, w.Launch, w.WindowlessSince
	record.Agent, record.Viewport, record.ColorScheme = w.Settings.Agent, string(w.Settings.Viewport), string(w.Settings.ColorScheme)
	record.Width = w.Settings.Width
	if record.MaskedPage = redact.URL(w.Page); record.MaskedPage == w.Page {
		record.MaskedPage = ""
	}
	if !reflect.DeepEqual(record, f.savedRecord) {
		if recordErr = f.home.SaveRecord(record); recordErr == nil {
			f.savedRecord = record
		}
	}
	if !reflect.DeepEqual(w.Drafts, f.savedDrafts) {
		if draftsErr = folder.SaveDrafts(review.MaskedDrafts(w.Drafts, record.AddressKey)); draftsErr == nil {
			f.savedDrafts = w.Drafts
		}
	}
	f.unsaved = recordErr != nil || draftsErr != nil
	return recordErr, draftsErr
}

// HasUnsaved reports whether the last save failed.
func (f *Files) HasUnsaved() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.unsaved
}

// SetBoot records the id of the boot during which the session last had a window.
func (f *Files) SetBoot(boot string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.record.Boot = boot
}

// SetURL records the address that the agent opened, without credentials, and rewrites the state file if the address changed.
func (f *Files) SetURL(address string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if parsed, err := url.Parse(address); err == nil && !slices.Contains(f.record.Hosts, parsed.Hostname()) {
		f.record.Hosts = append(slices.Clip(f.record.Hosts), parsed.Hostname())
	}
	if address = redact.URL(address); f.record.URL == address {
		return nil
	}
	f.record.URL = address
	return f.writeStateFileLocked()
}

// Hosts lists every host that the agent has opened in the window.
func (f *Files) Hosts() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.record.Hosts
}

// WriteStateFile lets commands find the session.
func (f *Files) WriteStateFile() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.writeStateFileLocked()
}

// Close makes every later call write nothing, so that the next session can have the files.
func (f *Files) Close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.closed = true
}

func (f *Files) writeStateFileLocked() error {
	if f.closed {
		return nil
	}
	r := f.record
	return f.home.WriteState(home.StateFile{PID: os.Getpid(), Port: r.Port, Token: r.Token, Identity: r.Identity, URL: r.URL, StartedAt: r.StartedAt})
}
