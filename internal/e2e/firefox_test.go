package e2e

import (
	"cmp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// A firefoxTab is a driver by WebDriver BiDi.
type firefoxTab struct {
	t       *testing.T
	browser *bidi
	id      string
}

var (
	firefoxInUse sync.Mutex
	firefoxUser  atomic.Pointer[testing.T]
)

// takeFirefox lets one test at a time have windows, since only one of them has the focus.
func takeFirefox(t *testing.T) {
	if firefoxUser.Load() == t {
		return
	}
	firefoxInUse.Lock()
	firefoxUser.Store(t)
	t.Cleanup(firefoxInUse.Unlock)
}

func newFirefoxTab(t *testing.T) *tab {
	t.Helper()
	need(t, findFirefox(), "Firefox is not installed (apt-get install firefox-esr, or set FIREFOX)")
	b, err := firefox()
	if err != nil {
		t.Fatal("starting Firefox:", err)
	}
	takeFirefox(t)
	f := &firefoxTab{t: t, browser: b}
	var made struct{ UserContext, Context string }
	f.call("browser.createUserContext", object{}, &made)
	logged := new(console)
	t.Cleanup(func() {
		logged.report(t)
		f.call("browser.removeUserContext", object{"userContext": made.UserContext}, nil)
	})
	f.call("browsingContext.create", object{"type": "window", "userContext": made.UserContext}, &made)
	f.id = made.Context
	b.consoles.Store(f.id, logged)
	f.call("browsingContext.setViewport", object{"context": f.id, "viewport": object{"width": smallWidth, "height": smallHeight}}, nil)
	return &tab{t: t, driver: f}
}

func (f *firefoxTab) call(method string, params object, result any) {
	f.t.Helper()
	if err := f.browser.call(method, params, result); err != nil {
		f.t.Fatal(err)
	}
}

func (f *firefoxTab) navigate(url string) {
	f.call("browsingContext.navigate", object{"context": f.id, "url": url, "wait": "complete"}, nil)
}

func (f *firefoxTab) reload() {
	f.call("browsingContext.reload", object{"context": f.id, "wait": "complete"}, nil)
}

func (f *firefoxTab) preload(script string) {
	f.call("script.addPreloadScript", object{"contexts": []string{f.id}, "functionDeclaration": "() => {" + script + "}"}, nil)
}

func (f *firefoxTab) evaluate(script string) string {
	var outcome struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	f.call("script.evaluate", object{"target": object{"context": f.id}, "expression": script, "awaitPromise": true}, &outcome)
	if outcome.ExceptionDetails != nil {
		f.t.Fatalf("%s in %s", outcome.ExceptionDetails.Text, script)
	}
	return outcome.Result.Value
}

func (f *firefoxTab) screenshot() []byte {
	var picture struct{ Data []byte }
	f.call("browsingContext.captureScreenshot", object{"context": f.id}, &picture)
	return picture.Data
}

func (f *firefoxTab) act(device string, actions ...object) {
	f.call("input.performActions", object{"context": f.id, "actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

func (f *firefoxTab) clickAt(x, y float64) {
	f.act("pointer", object{"type": "pointerMove", "x": int(x), "y": int(y)}, object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
}

// webDriverKeys has the characters by which WebDriver names keys other than letters and digits.
var webDriverKeys = map[string]string{
	"Tab": "\ue004", "Enter": "\ue006", "ShiftLeft": "\ue008", "Escape": "\ue00c", "Space": " ", "End": "\ue010", "Home": "\ue011",
	"ArrowLeft": "\ue012", "ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015",
}

func (f *firefoxTab) key(code string, down bool) {
	action := object{"type": "keyUp", "value": cmp.Or(webDriverKeys[code], strings.ToLower(code[len(code)-1:]))}
	if down {
		action["type"] = "keyDown"
	}
	f.act("key", action)
}

func (f *firefoxTab) press(letters string) {
	var actions []object
	for _, letter := range letters {
		actions = append(actions, object{"type": "keyDown", "value": string(letter)}, object{"type": "keyUp", "value": string(letter)})
	}
	f.act("key", actions...)
}

func (f *firefoxTab) enter(line string) { f.press(line + webDriverKeys["Enter"]) }
