package session

// The agent's `reply`, and the options that it offers.

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // An option's picture is measured in each format that can be pasted.
	_ "image/jpeg"
	_ "image/png"
	"math"
	"net/http"
	"path/filepath"
	"slices"
	"time"

	_ "golang.org/x/image/webp" // Likewise.

	"gloss/browser/redact"
	"gloss/httpapi"
	"gloss/sessions"
	"gloss/sessions/home"
	"gloss/supervisor/review"
)

// optionsTimeout is how long a reply waits for its options to be photographed, so that it can report problems. The
// reply is already saved.
const optionsTimeout = 8 * time.Second

// offer is a validated option from the agent.
type offer struct {
	label string
	// address is as the agent typed it. It is empty if the option is a picture.
	address string
	name    string
	content []byte
	pixels  image.Config
}

func (a agent) Reply(ctx context.Context, request httpapi.ReplyRequest) (result httpapi.ReplyResult, err error) {
	s := a.session
	before := s.review.Snapshot()
	offers, err := readOffers(request.Options, before.Folder)
	if err != nil {
		return result, err
	}
	var answered []sessions.Comment
	change := func(r *sessions.Review) (err error) {
		if answered, err = r.ToAnswer(request.ID); err != nil {
			return err
		}
		for _, comment := range answered {
			reply := sessions.Reply{Status: request.Status, Body: request.Body}
			if reply.Options, err = optionsFor(comment, offers); err != nil {
				return err
			}
			if err := r.Answer(comment.ID, reply, now()); err != nil {
				return err
			}
		}
		return nil
	}
	if len(offers) == 0 {
		return result, a.explain(s.change("reply", change))
	}

	// A dry run, so that no picture is stored for a reply that will be refused.
	if err := change(before.Review.Clone()); err != nil {
		return result, err
	}
	if err = storePictures(offers, before.Folder); err == nil {
		err = s.change("reply", change)
	}
	if err != nil {
		s.removeUnusedPictures(offers, before.Folder)
		return result, a.explain(err)
	}
	ctx, cancel := context.WithTimeout(ctx, optionsTimeout)
	defer cancel()
	result.OptionProblems = s.awaitOptions(ctx, answered)
	return result, nil
}

func readOffers(options []httpapi.OptionRequest, folder home.Folder) ([]offer, error) {
	var typed []string
	for _, option := range options {
		typed = append(typed, option.Label)
	}
	labels, err := sessions.CleanLabels(typed)
	if err != nil {
		return nil, err
	}
	offers := make([]offer, len(options))
	for i, option := range options {
		if offers[i], err = readOffer(option, folder); err != nil {
			return nil, refuseOption(labels[i], err)
		}
		offers[i].label = labels[i]
	}
	return offers, nil
}

func readOffer(option httpapi.OptionRequest, folder home.Folder) (o offer, err error) {
	given := slices.DeleteFunc([]int{len(option.URL), len(option.Picture), len(option.Data)}, func(length int) bool { return length == 0 })
	switch {
	case len(given) != 1:
		return o, errors.New(`give it exactly one of "url", "picture" and "data"`)
	case option.URL != "":
		return offer{address: option.URL}, nil
	case option.Picture != "":
		// Use only the base name, so that no file outside the review's folder is ever read.
		name := filepath.Base(option.Picture)
		if option.Data, err = folder.ReadFile(name); err != nil || !home.IsPictureName(name) {
			return o, errors.New(`"picture" is not one of this review's pictures: send the file's content as "data", in base64`)
		}
	}
	extension, err := sessions.PictureExtension(http.DetectContentType(option.Data), len(option.Data))
	if err != nil {
		return o, err
	}
	if o.pixels, _, err = image.DecodeConfig(bytes.NewReader(option.Data)); err != nil || o.pixels.Width*o.pixels.Height == 0 {
		return o, errors.New("its picture is damaged: save it again")
	}
	// Name the file by a hash of its content, so that a repeated reply is recognised.
	digest := sha256.Sum256(option.Data)
	o.name, o.content = fmt.Sprintf("option-%x%s", digest[:12], extension), option.Data
	return o, nil
}

func refuseOption(label string, err error) error {
	return httpapi.Errorf(http.StatusBadRequest, "option %q: %v", label, err)
}

// optionsFor resolves the offers' addresses against a comment's page, and sizes their pictures with that comment's
// scale.
func optionsFor(comment sessions.Comment, offers []offer) (options []sessions.Option, err error) {
	scale := 1.0
	if comment.Pin != nil {
		scale = cmp.Or(comment.Pin.Scale, 1)
	}
	inCSS := func(pixels int) int { return int(math.Ceil(float64(pixels) / scale)) }
	for _, o := range offers {
		option := sessions.Option{Label: o.label}
		if o.address == "" {
			option.Picture, option.Width, option.Height = o.name, inCSS(o.pixels.Width), inCSS(o.pixels.Height)
		} else {
			address, err := sessions.ResolveOption(comment.Location(), o.address)
			if err != nil {
				return nil, refuseOption(o.label, err)
			}
			if option.URL, option.Pending = redact.URL(address), true; option.URL != address {
				option.Address = address
			}
		}
		options = append(options, option)
	}
	return options, nil
}

func storePictures(offers []offer, folder home.Folder) error {
	for _, o := range offers {
		if o.name == "" {
			continue
		}
		if err := folder.WriteFile(o.name, o.content); err != nil {
			return review.SaveError(err)
		}
	}
	return nil
}

func (s *Session) removeUnusedPictures(offers []offer, folder home.Folder) {
	used := s.review.Review().Files()
	for _, o := range offers {
		if o.name != "" && !slices.Contains(used, o.name) {
			s.logError(folder.RemoveFile(o.name), "could not delete an option's picture")
		}
	}
}

// awaitOptions waits until these comments' options have been photographed, or ctx ends, and says what is wrong with them.
func (s *Session) awaitOptions(ctx context.Context, comments []sessions.Comment) []httpapi.OptionProblem {
	for {
		snapshot := s.review.Snapshot()
		problems := optionProblems(snapshot.Review, snapshot.Folder, comments)
		if !slices.ContainsFunc(problems, func(problem httpapi.OptionProblem) bool { return problem.Pending }) {
			return problems
		}
		select {
		case <-snapshot.Outdated:
		case <-ctx.Done():
			return problems
		case <-s.ctx.Done():
			return problems
		}
	}
}

func optionProblems(r *sessions.Review, folder home.Folder, comments []sessions.Comment) (problems []httpapi.OptionProblem) {
	for _, earlier := range comments {
		comment, _ := r.Comment(earlier.ID) // A deleted comment has no options.
		labels := map[string]string{}       // by the content of the picture
		for _, option := range comment.Options() {
			problem := httpapi.OptionProblem{Comment: comment.ID, Label: option.Label, Reason: option.Reason, Pending: option.Pending}
			if option.Pending {
				problem.Reason = "Gloss is still photographing it, so leave its code as it is"
			} else if option.URL != "" && option.Reason == "" {
				content, err := folder.ReadFile(option.Picture)
				if same := labels[string(content)]; same != "" && err == nil {
					problem.Reason = fmt.Sprintf("its picture is the same as that of %q, so check that the page reads its address", same)
				}
				labels[string(content)] = option.Label
			}
			if problem.Reason != "" {
				problems = append(problems, problem)
			}
		}
	}
	return problems
}
