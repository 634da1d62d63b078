package cli

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"gloss/sessions"
	"gloss/supervisor/client"
)

func replyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "reply <ids...> [words...]",
		Short: "Give one answer to one or more comments",
		Long: `Put your answer under a sent comment and on its marker. Its id may be given as
c11 or 11, and several as c1 c2, c1-c4 or all. A lone - reads the words from
standard input.

Up to six --option flags offer the reviewer a choice, and the status then
defaults to "question". An option is a picture if it names a file that
is not a web page, or has a picture's file extension, so a path from look works.
Anything else is an address in the app, where Gloss photographs the comment's
element. A query alone, such as ?variant=b, is added to the comment's address.`,
		Example: `  gloss reply c1 now bold
  gloss reply c2 --status question which blue?
  gloss reply c3 --status declined that text comes from the API
  gloss reply c4 --status answered it is the brand colour
  gloss reply c5 c6 both are aligned now
  gloss reply c7 --option 'Tinted=?variant=a' --option 'Large=large.png' 'Which?'`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("reply takes a comment's id, as in `gloss reply c1 now bold` (a shell drops an unquoted #1)")
			}
			return nil
		},
		Annotations:       map[string]string{proseAnnotation: proseAfterID},
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	resolve := func(typed string) string {
		status, _ := sessions.ParseReplyStatus(typed) // An unknown word gives "", which the flag rejects.
		return string(status)
	}
	status := choice(command, "status", "what you did", resolve, string(sessions.Done), string(sessions.Declined), string(sessions.Question), string(sessions.Answered))
	typedOptions := command.Flags().StringArray("option", nil, "offer an option, as `LABEL=ADDRESS` or LABEL=PICTURE")
	return onSession(command, func(cmd *cobra.Command, session client.Session, args []string) error {
		body, err := text(cmd, args[1:])
		if err != nil {
			return err
		}
		given := ""
		if cmd.Flags().Changed("status") {
			given = status.chosen
		}
		reply, err := sessions.ParseReply(given, body, len(*typedOptions))
		if err != nil {
			return usageError{fmt.Errorf("nothing was sent, because %w, with --status", err)}
		}
		options, err := client.ReadOptions(*typedOptions, "")
		if err != nil {
			return usageError{fmt.Errorf("nothing was sent: %w", err)}
		}
		result, err := session.Reply(cmd.Context(), args[0], reply, options)
		warn(cmd.ErrOrStderr(), result.Warnings()...)
		return confirm(cmd, err, client.Replied(args[0], reply.Status))
	})
}

// arrangeReply joins the ids at the start of a reply's words into one argument. It also turns a status word before or after the
// text into a --status flag. literal holds the words after a "--", which are always text.
func arrangeReply(flags, words, literal []string) (_, _ []string, err error) {
	if len(words) == 0 {
		return flags, words, nil
	}
	count, err := countIDs(words)
	if err != nil {
		return nil, nil, err
	}
	ids, words := strings.Join(words[:count], " "), words[count:]
	has := func(name string) bool {
		return slices.ContainsFunc(flags, func(flag string) bool { return flag == name || strings.HasPrefix(flag, name+"=") })
	}
	switch last := len(words) - 1; {
	case last > 0 && isQuotedText(words[:1]) && prefixedID.MatchString(words[1]):
		return nil, nil, errors.New("nothing was sent, because a reply has one text. Run `gloss reply` once for each text")
	case has("--status"):
	case len(words) == 0 && len(literal) > 0 && has("--option"):
		flags = append(flags, "--status", string(sessions.Question))
	case len(words) == 0 && len(literal) > 0:
		flags = append(flags, "--status", string(sessions.Done))
	case last == 1 && isQuotedText(words[:1]) && statusIn(words[1]) != "":
		flags, words = append(flags, "--status", statusIn(words[1])), words[:1]
	case last > 0:
		isStatus, err := startsWithStatus(words)
		if err != nil {
			return nil, nil, err
		}
		if isStatus {
			flags, words = append(flags, "--status", words[0]), words[1:]
		}
	}
	return flags, append([]string{ids}, words...), nil
}

var prefixedID = regexp.MustCompile(`^(?i)c\d+$`)

// statusIn returns the status if arg is only a status, such as declined or "status=declined". It returns "" for done, and for any
// other argument.
func statusIn(arg string) string {
	reply, err := sessions.ParseReply("", arg, 0)
	if err != nil || reply.Body != "" || reply.Status == sessions.Done {
		return ""
	}
	return string(reply.Status)
}

// idConnector matches a word that may stand between two ids.
var idConnector = regexp.MustCompile(`^(?i:and|to|through|[,&+]|\p{Pd}|\.\.)$`)

// countIDs returns how many of the leading words are comment ids. The first word always counts. A later number may be either an id
// or the start of the text.
func countIDs(words []string) (int, error) {
	hasPrefix := func(id string) bool { return strings.HasPrefix(strings.ToLower(id), "c") }
	isList := func(at int) bool {
		if at >= len(words) {
			return false
		}
		items, ok := sessions.ParseCommentList(words[at])
		return ok && items[0] != "all" && !idConnector.MatchString(strings.Fields(words[at])[0])
	}
	count := 1
	for next := 1; ; next++ {
		if next < len(words) && idConnector.MatchString(words[next]) {
			next++
		}
		if !isList(next) {
			return count, nil
		}
		if hasPrefix(words[next]) || strings.HasSuffix(words[next-1], ",") {
			count = next + 1
			continue
		}
		end := next
		for isList(end) {
			end++
		}
		switch rest := words[end:]; {
		case !isQuotedText(rest) && (len(rest) != 2 || !sessions.MeansNotDone(rest[0]) || !isQuotedText(rest[1:])):
			if hasPrefix(words[0]) {
				return count, nil
			}
		case !hasPrefix(words[0]):
			return end, nil
		}
		return 0, fmt.Errorf("nothing was sent, because %s may be a comment's id or the start of your text. Write ids as c1 c2, and quote the text", words[next])
	}
}

// startsWithStatus reports whether the first word is a status, as in `declined "too risky"`. It returns an error if the word could
// also be the start of the text, as in `declined cards show an error`.
func startsWithStatus(words []string) (bool, error) {
	first, rest := words[0], words[1:]
	status, _ := sessions.ParseReplyStatus(first) // Most words are not a status.
	switch {
	case isQuotedText(rest) && (sessions.MeansNotDone(first) || strings.EqualFold(first, string(sessions.Done))):
		return true, nil
	case status == sessions.Question && strings.HasSuffix(rest[len(rest)-1], "?"):
		return true, nil
	}
	// A label such as "declined:" is read with the rest of the text.
	if labelled, err := sessions.ParseReply("", strings.Join(words, " "), 0); err != nil || labelled.Status != sessions.Done {
		return false, nil //nolint:nilerr // The command reports it.
	}
	for _, start := range []string{first, first + " " + rest[0]} {
		if sessions.IsPlainStatus(start) {
			return false, fmt.Errorf("nothing was sent, because %q may be a status or the start of your text. Say which status you mean with --status", start)
		}
	}
	return false, nil
}

// isQuotedText reports whether the words are one argument that holds a whole text.
func isQuotedText(words []string) bool {
	return len(words) == 1 && (words[0] == "-" || strings.ContainsFunc(words[0], unicode.IsSpace))
}
