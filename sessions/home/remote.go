package home

// The desktop's files for the sessions of other machines that are attached to it.

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Machine is another machine, as `gloss attach` on the desktop knows it.
type Machine struct {
	// Key is a prefix for all of the machine's file names, so that an id that it sends can never refer to another
	// machine's files. The desktop computes it.
	Key string `json:"key"`
	// Name is only for display.
	Name string `json:"name"`
}

// NewMachine identifies a machine by the command that reaches it and the id that it reports. If either changes, it
// counts as a different machine.
func NewMachine(name, command, id string) Machine {
	return Machine{Key: digest(id + "\x00" + command), Name: name}
}

// ID converts one of the machine's own ids to the desktop's id.
func (m Machine) ID(theirs string) string { return m.Key + "-" + theirs }

// Own selects the desktop's ids that belong to this machine, and converts them to the machine's own ids.
func (m Machine) Own(ids []string) (theirs []string) {
	for _, id := range ids {
		if rest, ok := strings.CutPrefix(id, m.ID("")); ok {
			theirs = append(theirs, rest)
		}
	}
	return theirs
}

// Remote says that an identity's directory is on another machine.
type Remote struct {
	Machine
	// Repository is the [Identity.RepositoryID] on that machine.
	Repository string `json:"repository"`
}

// IsRemote reports whether the directory is another machine's. Its path must then never be looked up on this one.
func (i Identity) IsRemote() bool { return i.Remote.Key != "" }

// AttachRequest holds the arguments of `gloss attach`. Like an [OpenRequest], it is passed as a private file.
type AttachRequest struct {
	Machine Machine `json:"machine"`
	Launch  Launch  `json:"launch"`
}

// WriteAttachRequest writes the request file. It returns the name to send to the supervisor, and a function that
// removes the file.
func (h Home) WriteAttachRequest(request AttachRequest) (name string, discard func(), err error) {
	name = NewName()
	path := h.requestPath("attach-" + name)
	return name, func() { _ = remove(path) }, writeJSON(path, request) // A leftover file is pruned later.
}

// ReadAttachRequest reads the request that WriteAttachRequest gave this name.
func (h Home) ReadAttachRequest(name string) (AttachRequest, error) {
	if !IsID(name) {
		return AttachRequest{}, errors.New("that is not a valid request name")
	}
	return readJSON[AttachRequest](h.requestPath("attach-" + name))
}

// IsID reports whether text is 16 hex digits, as a local session's id and a [NewName] are.
func IsID(text string) bool { return len(text) == 16 && strings.Trim(text, "0123456789abcdef") == "" }

// ReviewIDs lists the sessions that have reviews.
func (h Home) ReviewIDs() (ids []string) {
	for _, entry := range entries(h.path("reviews")) {
		ids = append(ids, entry.Name())
	}
	return ids
}

// ReviewsDir holds a session's [Folder]s.
func (h Home) ReviewsDir(id string) string { return h.path("reviews", id) }

// Review is the folder of a session's review with this [Folder.Number], whether or not there is one.
func (h Home) Review(id string, number int) Folder { return h.reviewFolder(id, number) }

// Folders lists all of a session's review folders, including any in which no review was saved.
func (h Home) Folders(id string) (folders []Folder) {
	for _, number := range h.reviewNumbers(id) {
		folders = append(folders, h.reviewFolder(id, number))
	}
	return folders
}

// Pictures lists the names of the pictures in the folder.
func (f Folder) Pictures() (names []string) {
	for _, entry := range entries(string(f)) {
		names = append(names, entry.Name())
	}
	return slices.DeleteFunc(names, func(name string) bool { return !IsPictureName(name) })
}

// StoredBytes is the size of a machine's logins and reviews.
func (h Home) StoredBytes(machine Machine) (size int64) {
	add := func(path string) {
		if info, err := os.Stat(path); err == nil { // Otherwise it has just been deleted.
			size += info.Size()
		}
	}
	for _, id := range machine.Own(idsIn(h.path("logins"))) {
		add(h.loginsPath(machine.ID(id)))
	}
	for _, id := range machine.Own(h.ReviewIDs()) {
		for _, folder := range h.Folders(machine.ID(id)) {
			for _, entry := range entries(string(folder)) {
				add(filepath.Join(string(folder), entry.Name()))
			}
		}
	}
	return size
}

// ForgetMachine is [Home.ForgetAll] for one machine's logins and reviews.
func (h Home) ForgetMachine(machine Machine) (reviews int, err error) {
	err = h.withLoginsLock(func() (err error) {
		for _, id := range machine.Own(idsIn(h.path("logins"))) {
			err = errors.Join(err, remove(h.loginsPath(machine.ID(id))))
		}
		return err
	})
	for _, id := range machine.Own(h.ReviewIDs()) {
		count, failure := h.forgetReviews(machine.ID(id))
		reviews, err = reviews+count, errors.Join(err, failure)
	}
	return reviews, err
}
