package mcpserver

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"gloss/httpapi"
	"gloss/sessions"
	"gloss/supervisor/client"
)

const (
	// defaultWaitSeconds suits the clients that time out a call after 60 seconds.
	defaultWaitSeconds = 45
	maxWaitSeconds     = 24 * 60 * 60
)

// reporter has the tools whose answers can be large.
type reporter struct {
	toClient *output
	results
}

func addTools(server *mcp.Server, toClient *output) {
	reports := &reporter{toClient, results{kept: map[int]result{}}}
	readOnly := &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)}
	nonDestructive := &mcp.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false)}
	addTool(server, &mcp.Tool{
		Name: "open", Annotations: &mcp.ToolAnnotations{DestructiveHint: new(false)},
		Description: "Show a running web page to the user for review, in a window with a feedback bar. " +
			"If the session is open already, move its window there. Then call wait.",
	}, open)
	addTool(server, &mcp.Tool{
		Name: "wait", Annotations: readOnly,
		Description: waitDescription,
	}, reports.wait)
	addTool(server, &mcp.Tool{
		Name: "working", Annotations: nonDestructive,
		Description: "Tell the user that you are working on the round that wait gave you. Call it before you edit, and every few minutes in a long round." + whenRefused,
	}, working)
	addTool(server, &mcp.Tool{
		Name: "look", Annotations: readOnly,
		Description: lookDescription,
	}, reports.look)
	addTool(server, &mcp.Tool{
		Name: "more", Annotations: readOnly,
		Description: "Get what did not fit in a result of wait or look: further comments, details and pictures. The result says when there is any." + forwardPictures,
	}, reports.more)
	addTool(server, &mcp.Tool{
		Name: "reply", Annotations: nonDestructive,
		Description: "Answer one comment of the round. The user sees the answer under the comment and on its marker. " +
			"Say done only for what you changed; otherwise say why not.",
	}, reply)
	addTool(server, &mcp.Tool{
		Name: "ready", Annotations: nonDestructive,
		Description: "Hand the review back once the dev server shows your changes: the page reloads and shows your summary. Then call wait. " +
			"It never posts a form again: if it says that a tab was not reloaded, tell the user." + whenRefused,
	}, ready)
	addTool(server, &mcp.Tool{
		Name: "status", Annotations: readOnly,
		Description: `Get the session's page, phase and round as JSON, or {"running": false}.`,
	}, status)
	addTool(server, &mcp.Tool{
		Name: "close", Annotations: &mcp.ToolAnnotations{IdempotentHint: true, OpenWorldHint: new(false)},
		Description: "End the session and close its window. Call it after approval, or when the user asks.",
	}, closeSession)
}

type openArgs struct {
	sessionArgs
	URL       string `json:"url,omitempty" jsonschema:"An http or https address, such as http://localhost:3000/cart. In a running session a path is enough. Leave it out to raise the session's window, or else to open the web server that runs in the project's worktree."`
	Agent     string `json:"agent,omitempty" jsonschema:"Your name, for the bar to show. The default is your client's."`
	KeepLogin *bool  `json:"keepLogin,omitempty" jsonschema:"Whether logins last from one session to the next. Set it only if the user asks."`
	Live      *bool  `json:"live,omitempty" jsonschema:"Whether each comment is sent as it is added, without Submit. Set it only if the user asks."`
}

func open(ctx context.Context, session client.Session, args openArgs) ([]mcp.Content, error) {
	session, to, err := session.Resolve(ctx, args.URL)
	if err != nil {
		return nil, err
	}
	agent, err := client.AgentName(args.Agent)
	if err != nil {
		return nil, err
	}
	opened, err := session.Open(ctx, to, client.OpenOptions{Agent: agent, Client: callerName(ctx), KeepLogin: args.KeepLogin, Live: args.Live})
	headline := "The Gloss window for " + session.Who.Dir + " shows " + to.URL + ". Call wait for the verdict."
	return text(append([]string{headline}, opened.Warnings...)...), err
}

type waitArgs struct {
	sessionArgs
	Seconds *int `json:"seconds,omitempty" jsonschema:"How long to wait; the default is 45. Give as many as your client allows a call, since a review can take hours: 1500 in Claude Code."`
}

func (r *reporter) wait(ctx context.Context, session client.Session, args waitArgs) ([]mcp.Content, error) {
	seconds := min(max(*cmp.Or(args.Seconds, new(defaultWaitSeconds)), 0), maxWaitSeconds)
	session.SetClient(ctx, callerName(ctx))
	delivery, err := session.Wait(ctx, time.Duration(seconds)*time.Second)
	if errors.Is(err, client.ErrPending) {
		return jsonText(map[string]bool{"pending": true})
	}
	if err != nil {
		return nil, err
	}
	r.toClient.confirmOnceWritten(ctx, delivery)
	return r.start(verdictReport(delivery.Verdict)), nil
}

type workingArgs struct {
	sessionArgs
	Message string `json:"message,omitempty" jsonschema:"A few words on what you are doing, for the bar to show."`
}

func working(ctx context.Context, session client.Session, args workingArgs) ([]mcp.Content, error) {
	return text("Marked as working. Call ready when the changes are in."), session.Working(ctx, args.Message)
}

type lookArgs struct {
	sessionArgs
	httpapi.LookRequest
}

func (r *reporter) look(ctx context.Context, session client.Session, args lookArgs) ([]mcp.Content, error) {
	result, err := session.Look(ctx, args.LookRequest)
	if err != nil {
		return nil, err
	}
	return r.start(lookReport(result)), nil
}

type replyArgs struct {
	sessionArgs
	ID      string   `json:"id" jsonschema:"The comment's id, such as c1, or several, such as c1,c3."`
	Status  string   `json:"status,omitempty" jsonschema:"done (the default), declined, question, or answered for a question that needed no change."`
	Body    string   `json:"body,omitempty" jsonschema:"A sentence: what you changed, why you did not, or what you need to know."`
	Options []string `json:"options,omitempty" jsonschema:"Up to six for the user to pick from, each LABEL=ADDRESS in the app or LABEL=PICTURE file, such as Tinted=?variant=a. The answer has choice."`
}

func reply(ctx context.Context, session client.Session, args replyArgs) ([]mcp.Content, error) {
	parsed, err := sessions.ParseReply(args.Status, args.Body, len(args.Options))
	if err != nil {
		return nil, err
	}
	options, err := client.ReadOptions(args.Options, session.Who.Dir)
	if err != nil {
		return nil, err
	}
	result, err := session.Reply(ctx, args.ID, parsed, options)
	return text(append([]string{client.Replied(args.ID, parsed.Status)}, result.Warnings()...)...), err
}

type readyArgs struct {
	sessionArgs
	Summary string `json:"summary,omitempty" jsonschema:"A line or two on what changed."`
	Reload  *bool  `json:"reload,omitempty" jsonschema:"False leaves a hot-reloaded page as it is."`
}

func ready(ctx context.Context, session client.Session, args readyArgs) ([]mcp.Content, error) {
	reload := args.Reload == nil || *args.Reload
	result, err := session.Ready(ctx, args.Summary, reload)
	headline := "The user has it. Call wait for the next verdict."
	if result.Phase == sessions.Submitted {
		headline = "The user has it, and has already sent the next round. Call wait to get it."
	}
	return text(append([]string{headline}, result.Warnings()...)...), err
}

func status(ctx context.Context, session client.Session, _ sessionArgs) ([]mcp.Content, error) {
	current, err := session.Status(ctx)
	if errors.Is(err, client.ErrNoSession) {
		return jsonText(map[string]bool{"running": false})
	}
	if err != nil {
		return nil, err
	}
	return jsonText(current)
}

func closeSession(ctx context.Context, session client.Session, _ sessionArgs) ([]mcp.Content, error) {
	closed, err := session.Close(ctx)
	if !closed {
		return text("No Gloss session was running there."), err
	}
	return text("Closed the Gloss session."), err
}
