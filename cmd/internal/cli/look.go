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
pictures, what changed, and any changes that nobody asked for. With a path or a
URL, look at that page instead. The reviewer's tab and the review are left as
they are. Exit 4 means that a page is broken, and exit 3 that time ran out.`,
		Example: `  gloss look && gloss ready done
  gloss look c3 c5-c7
  gloss look /settings --width 390 --dark --selector .card`,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	var request httpapi.LookRequest
	flags := command.Flags()
	flags.Func("width", "show the page this many `PIXELS` wide, or as on a phone or tablet", func(typed string) (err error) {
		request.Width, err = client.ParseWidth(typed)
		return err
	})
	dark, light := flags.Bool("dark", false, "show the page in the dark colour scheme"), flags.Bool("light", false, "show the page in the light colour scheme")
	flags.StringVar(&request.Selector, "selector", "", "photograph only the first element that matches `CSS`")
	flags.BoolVar(&request.Full, "full", false, "photograph the whole page, not only its first screen")
	command.Args = func(_ *cobra.Command, args []string) error {
		switch {
		case *dark && *light:
			return errors.New("give --dark or --light, not both")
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
			return unfinishedError{fmt.Errorf("there was no time left for some comments: run `gloss look %s`", strings.Join(result.Left, " "))}
		}
		return err
	})
}

// numericPage matches a port or a path, such as 3000 or /2024/05, which could be mistaken for comment ids.
var numericPage = regexp.MustCompile(`^\d{4,}$|/`)

// readSubjects sorts look's arguments into comment ids and a page.
func readSubjects(args []string, request *httpapi.LookRequest) error {
	for _, arg := range args {
		_, isList := sessions.ParseCommentList(arg)
		switch {
		case strings.TrimSpace(arg) == "":
			return errors.New("an argument is empty: give comment ids, a path or a URL")
		case isList && !numericPage.MatchString(arg), len(request.Comments) > 0 && idConnector.MatchString(arg):
			request.Comments = append(request.Comments, arg)
		case request.URL != "":
			return errors.New("look takes one page at a time")
		default:
			request.URL = arg
		}
	}
	return nil
}
