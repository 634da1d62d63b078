package cli

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"gloss/httpapi"
	"gloss/sessions"
	"gloss/supervisor/client"
)

// brokenError says that a look found a page broken.
type brokenError struct{ error }

// unfinishedError says that a look ran out of time.
type unfinishedError struct{ error }

func lookCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "look [ids... | path | url]",
		Short: "See your changes as the reviewer will, and print what changed as JSON",
		Long: `Go back to each comment of the last round in a copy of the page, and print
pictures, what changed, and what changed that nobody asked for. With a path or a
URL, look at that page instead. The reviewer's tab and the review are left as
they are. Exit 4 means that a page is broken, and exit 3 that time ran out.`,
		Example: `  gloss look && gloss ready done
  gloss look c3 c5
  gloss look /settings --width 390 --dark --selector .card`,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	var request httpapi.LookRequest
	flags := command.Flags()
	flags.IntVar(&request.Width, "width", 0, "show the page this many `PIXELS` wide")
	dark, light := flags.Bool("dark", false, "show the page in the dark colour scheme"), flags.Bool("light", false, "show the page in the light colour scheme")
	flags.StringVar(&request.Selector, "selector", "", "photograph only the first element that matches `CSS`")
	flags.BoolVar(&request.Full, "full", false, "photograph the whole page, not only its first screen")
	command.Args = func(_ *cobra.Command, args []string) error {
		switch {
		case *dark && *light:
			return errors.New("give --dark or --light, not both")
		case flags.Changed("width") && request.Width == 0:
			return errors.New("the width is 0: give one such as 390")
		case *dark:
			request.ColorScheme = sessions.Dark
		case *light:
			request.ColorScheme = sessions.Light
		}
		return errors.Join(readSubjects(args, &request), request.Check())
	}
	return onSession(command, func(cmd *cobra.Command, session client.Session, _ []string) error {
		result, err := session.Look(cmd.Context(), request)
		if err == nil {
			err = httpapi.WriteJSON(cmd.OutOrStdout(), result)
		}
		for _, view := range result.Views {
			if view.Broken != "" && err == nil {
				return brokenError{errors.New(view.Broken)}
			}
		}
		if len(result.Left) > 0 && err == nil {
			return unfinishedError{fmt.Errorf("there was no time left for %s: run `gloss look` again, which starts there", strings.Join(result.Left, ", "))}
		}
		return err
	})
}

// commentID matches c11, 11 and #11. Four bare digits or more are a port.
var commentID = regexp.MustCompile(`^(?i:[c#]+\d+|\d{1,3})[:.]?$`)

// readSubjects sorts look's arguments into comments' ids, which commas may separate too, and a page.
func readSubjects(args []string, request *httpapi.LookRequest) error {
	for _, arg := range args {
		ids := strings.FieldsFunc(arg, func(r rune) bool { return r == ',' || r == ' ' })
		switch {
		case len(ids) == 0:
			return errors.New("an argument is empty: give comments' ids, a path or a URL")
		case commentID.MatchString(ids[0]):
			request.Comments = append(request.Comments, ids...)
		case request.URL != "":
			return errors.New("look takes one page at a time")
		default:
			request.URL = arg
		}
	}
	return nil
}
