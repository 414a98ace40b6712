package e2e

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// patience bounds every wait. Only a failing test waits that long.
const patience = 60 * time.Second

// prelude gives the tests' expressions their vocabulary.
const prelude = `
	const { visit, renderer } = await import("/main.js");
	const client = visit?.client;
	const $ = (id) => document.getElementById(id);
	const shown = (id) => $(id).checkVisibility({ visibilityProperty: true });
	const text = (id) => (shown(id) ? $(id).textContent : "");
	const drawn = (kind) => visit?.figures.filter((f) => f.kind.name === kind) ?? [];
	const ship = drawn("ship").find((f) => f.own);
`

// Frames are drawn in software, so a small window is a quick one.
var small = chromedp.EmulateViewport(640, 400)

// A tab is a window with storage of its own. An uncaught exception in it fails the test.
type tab struct {
	t   *testing.T
	ctx context.Context

	mu      sync.Mutex
	console []chromedp.ConsoleMessage
}

func newTab(t *testing.T) *tab {
	t.Helper()
	needChromium(t)
	b, err := browser()
	if err != nil {
		t.Fatal("starting Chromium:", err)
	}
	return newTabIn(b, t)
}

func newTabIn(browser context.Context, t *testing.T) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	p := &tab{t: t, ctx: ctx}
	messages := chromedp.Console(ctx)
	var reading sync.WaitGroup
	reading.Go(func() {
		for m, err := range messages {
			if err != nil {
				return
			}
			p.mu.Lock()
			p.console = append(p.console, m)
			p.mu.Unlock()
		}
	})
	t.Cleanup(func() {
		closeTab()
		reading.Wait()
		for _, m := range p.console {
			if m.IsException() || strings.Contains(m.Text, "Content Security Policy") {
				t.Error("console:", m)
			} else if t.Failed() {
				t.Log("console:", m)
			}
		}
	})
	p.do(small)
	return p
}

func (p *tab) open(url string) *tab {
	p.t.Helper()
	p.do(chromedp.Navigate(url))
	return p
}

// before runs a script ahead of the page's own.
func (p *tab) before(script string) *tab {
	p.t.Helper()
	call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	return p
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	run(p, chromedp.Steps(steps...))
}

func run[T any](p *tab, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

func call[P, R any](p *tab, command cdp.Command[P, R], params P) R {
	p.t.Helper()
	return run(p, func(ctx context.Context, t *chromedp.Target) (R, error) { return cdp.Call(ctx, t, command, params) })
}

// eval returns the value of an expression, which may use the prelude and await.
func eval[T any](p *tab, format string, args ...any) T {
	p.t.Helper()
	script := "(async () => {" + prelude + "return (" + fmt.Sprintf(format, args...) + ");})()"
	return run(p, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

func (p *tab) holds(format string, args ...any) bool {
	p.t.Helper()
	return eval[bool](p, "Boolean(%s)", fmt.Sprintf(format, args...))
}

// wait waits until an expression is true.
func (p *tab) wait(format string, args ...any) {
	p.t.Helper()
	if !soon(func() bool { return p.holds(format, args...) }) {
		p.t.Fatalf("never true: %s\nThe page says: %q", fmt.Sprintf(format, args...), eval[string](p, "document.body.innerText"))
	}
}

func soon(condition func() bool) bool {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(25 * time.Millisecond) {
		if condition() {
			return true
		}
	}
	return false
}

func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	if !soon(condition) {
		t.Fatal("never happened:", what)
	}
}

func (p *tab) click(id string) {
	p.t.Helper()
	p.wait("shown(%q)", id)
	p.do(chromedp.Click(chromedp.ID(id)))
}

// key presses or releases a physical key, which types nothing.
func (p *tab) key(code string, down bool) {
	p.t.Helper()
	event := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyUp, Code: code, Key: "Unidentified"}
	if down {
		event.Type = input.DispatchKeyEventTypeRawKeyDown
	}
	call(p, input.DispatchKeyEvent, event)
}

// press taps a letter key.
func (p *tab) press(letter string) {
	p.t.Helper()
	call(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: letter, Text: letter})
	call(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyUp, Key: letter})
}

// enter types a line into the field that has the focus.
func (p *tab) enter(line string) {
	p.t.Helper()
	call(p, input.InsertText, input.InsertTextParams{Text: line})
	p.do(chromedp.KeyEvent("\r"))
}

// start says ready, and waits for the ship.
func (p *tab) start() *tab {
	p.t.Helper()
	p.click("confirm")
	p.wait("client.playing && ship")
	return p
}

// aim steers level with the nearest enemy ahead.
func (p *tab) aim() {
	p.t.Helper()
	below := eval[float64](p, `visit.figures
		.filter((f) => ship && f.kind.role === 3 && f.x > ship.x && f.y > 0 && f.y < 1040).sort((a, b) => a.x - b.x)
		.map((f) => f.y + f.height / 2 - ship.y - 19)[0] ?? 0`)
	p.key("ArrowDown", below > 16)
	p.key("ArrowUp", below < -16)
}
