package inspect

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/go-rod/rod/lib/proto"
	"github.com/ysmood/gson"

	"gloss/browser/devtools"
	"gloss/browser/panics"
)

const (
	maxScripts      = 20_000
	maxScriptLength = 1 << 20
	maxScriptTexts  = 12
	maxHotUpdates   = 50
)

// A script is one that the page has loaded.
type script struct {
	ScriptID          proto.RuntimeScriptID
	URL, SourceMapURL string
	Hash              string
	Length            int

	text string // empty unless needsText selected the script
}

// scripts are in the order in which they were loaded.
type scripts []*script

// listScripts returns the page's named scripts, some with their text, or nil if it cannot.
func listScripts(ctx context.Context, s *devtools.Session, needsText func(*script) bool) scripts {
	release, err := s.LockDomain(ctx, "Debugger")
	if err != nil {
		return nil
	}
	defer release()
	defer s.Send(proto.DebuggerDisable{})

	// Set before the debugger is enabled, so that there is no moment at which it would pause.
	s.Send(proto.DebuggerSetSkipAllPauses{Skip: true})
	events, err := enableAndCollect(ctx, s, proto.DebuggerEnable{}, "Debugger.scriptParsed", maxScripts)
	if err != nil {
		return nil
	}
	var all scripts
	for _, event := range events {
		var parsed script
		if json.Unmarshal(event, &parsed) == nil && parsed.URL != "" {
			all = append(all, &parsed)
		}
	}
	slices.SortFunc(all, func(a, b *script) int { return cmp.Compare(number(string(a.ScriptID)), number(string(b.ScriptID))) })

	var texts sync.WaitGroup
	defer texts.Wait()
	asked := 0
	for _, script := range slices.Backward(all) {
		if asked < maxScriptTexts && script.Length <= maxScriptLength && needsText(script) {
			asked++
			texts.Go(panics.Logged(func() {
				var source proto.DebuggerGetScriptSourceResult
				_ = s.Call(ctx, proto.DebuggerGetScriptSource{ScriptID: script.ScriptID}, &source) // Its text stays empty.
				script.text = source.ScriptSource
			}))
		}
	}
	return all
}

// find returns the latest script with that URL. certain is true if all scripts with that URL have the same content.
func (all scripts) find(url string) (found *script, certain bool) {
	certain = true
	for _, script := range all {
		if script.URL == url {
			certain = certain && (found == nil || found.Hash == script.Hash)
			found = script
		}
	}
	return found, certain
}

func (all scripts) byID(id string) *script {
	for _, script := range all {
		if string(script.ScriptID) == id {
			return script
		}
	}
	return nil
}

func (s *script) hasInlineMap() bool { return strings.HasPrefix(s.SourceMapURL, "data:") }

// address is the script's URL without the query, so it is the same for all hot updates of the script.
func (s *script) address() string {
	address, _, _ := strings.Cut(s.URL, "?")
	return address
}

// serves reports whether the script could be the given file, served as a separate module.
func (s *script) serves(file string) bool {
	return file != "" && isWebURL(s.URL) && path.Base(pathOf(s.address())) == path.Base(file)
}

// updates reports whether s is a later version of some or all of old.
func (s *script) updates(old *script) bool {
	if number(string(s.ScriptID)) <= number(string(old.ScriptID)) || s.SourceMapURL == old.SourceMapURL {
		return false
	}
	unescaped, _ := url.PathUnescape(s.address()) // Next escapes the URL of a server-side update twice.
	return s.address() == old.address() || unescaped == old.address()
}

// original maps a position in a script to its source.
func (t *tracer) original(ctx context.Context, s *script, line, column int) position {
	if s.SourceMapURL == "" || !s.hasInlineMap() && isWebURL(s.URL) && !t.stillServed(ctx, s) {
		return position{}
	}
	return t.maps.load(ctx, s.URL, s.SourceMapURL).original(line, column)
}

// ownerPosition returns the script and source position of the function that the adapter reports for a site. For a
// library's function it returns only the script.
func (t *tracer) ownerPosition(ctx context.Context, depth int) (*script, position) {
	var owner proto.RuntimeCallFunctionOnResult
	err := t.Session.Call(ctx, proto.RuntimeCallFunctionOn{
		FunctionDeclaration: withDescribe(t.adapter.script),
		ObjectID:            t.element,
		Arguments:           []*proto.RuntimeCallArgument{{ObjectID: t.element}, {Value: gson.New(depth)}},
		Silent:              true,
	}, &owner)
	if err != nil || owner.Result.Type != proto.RuntimeRemoteObjectTypeFunction {
		return nil, position{}
	}
	var function proto.RuntimeGetPropertiesResult
	if t.Session.Call(ctx, proto.RuntimeGetProperties{ObjectID: owner.Result.ObjectID, OwnProperties: true}, &function) != nil {
		return nil, position{}
	}
	for _, property := range function.InternalProperties {
		if property.Name != "[[FunctionLocation]]" {
			continue
		}
		at := property.Value.Value
		script := t.scripts().byID(at.Get("scriptId").Str())
		if script == nil || isLibraryURL(script.URL) {
			return script, position{}
		}
		return script, t.original(ctx, script, at.Get("lineNumber").Int()+1, at.Get("columnNumber").Int()+1)
	}
	return nil, position{}
}

// stillServed reports whether the server still serves the script that the page loaded. If not, the server's source map
// describes a different script.
func (t *tracer) stillServed(ctx context.Context, s *script) bool {
	same, known := t.served[s]
	if !known {
		body, err := t.maps.server.get(ctx, s.URL)
		sum := sha256.Sum256(body)
		same = err == nil && hex.EncodeToString(sum[:]) == s.Hash
		t.served[s] = same
	}
	return same
}

// latestText returns a source's text from the latest hot update of old that includes it, or "" if there was none.
func (t *tracer) latestText(ctx context.Context, old *script, source string) string {
	tried := 0
	for _, script := range slices.Backward(t.scripts()) {
		if !script.updates(old) {
			continue
		}
		if text := t.maps.load(ctx, script.URL, script.SourceMapURL).textOf(source); text != "" {
			return text
		}
		if tried++; tried == maxHotUpdates || ctx.Err() != nil {
			return unknownText
		}
	}
	return ""
}
