package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"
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
const smallWidth, smallHeight = 640, 400

// A driver works one tab of one browser. It fails the test if it cannot.
type driver interface {
	navigate(url string)
	reload()
	preload(script string)
	evaluate(script string) string
	clickAt(x, y float64)
	// key presses or releases a physical key, named as in KeyboardEvent.code.
	key(code string, down bool)
	// press taps a letter key.
	press(letter string)
	// enter types a line into the field that has the focus, and then Enter.
	enter(line string)
	screenshot() []byte
}

// A tab is a window with storage of its own. An uncaught exception in it fails the test.
type tab struct {
	t *testing.T
	driver
	ctx context.Context // for what only Chromium can do; nil in Firefox
}

// An opener opens a tab in one of the browsers.
type opener func(*testing.T) *tab

// eachBrowser runs a test in Chromium and in Firefox.
func eachBrowser(t *testing.T, test func(t *testing.T, newTab opener)) {
	t.Run("chromium", func(t *testing.T) { test(t, newTab) })
	t.Run("firefox", func(t *testing.T) { test(t, newFirefoxTab) })
}

// A console keeps what a tab logs.
type console struct {
	mu            sync.Mutex
	faults, lines []string
}

func (c *console) add(line string, exception bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if exception || strings.Contains(strings.ReplaceAll(line, "-", " "), "Content Security Policy") {
		c.faults = append(c.faults, line)
	} else {
		c.lines = append(c.lines, line)
	}
}

func (c *console) report(t *testing.T) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, line := range c.faults {
		t.Error("console:", line)
	}
	if t.Failed() {
		for _, line := range c.lines {
			t.Log("console:", line)
		}
	}
}

func (p *tab) open(url string) *tab {
	p.t.Helper()
	p.navigate(url)
	return p
}

// before runs a script ahead of the page's own.
func (p *tab) before(script string) *tab {
	p.t.Helper()
	p.preload(script)
	return p
}

// eval returns the value of an expression, which may use the prelude and await.
func eval[T any](p *tab, format string, args ...any) T {
	p.t.Helper()
	expression := fmt.Sprintf(format, args...)
	text := p.evaluate("(async () => {" + prelude + "return JSON.stringify((" + expression + ") ?? null);})()")
	var value T
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		p.t.Fatalf("%s is %s: %v", expression, text, err)
	}
	return value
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
	p.clickOn("#" + id)
}

// clickOn clicks the middle of the first element that matches a selector.
func (p *tab) clickOn(selector string) {
	p.t.Helper()
	at := eval[[2]float64](p, `((e) => {
		e.scrollIntoView({ block: "nearest", inline: "nearest" });
		const { x, y, width, height } = e.getBoundingClientRect();
		return [x + width / 2, y + height / 2];
	})(document.querySelector(%q))`, selector)
	p.clickAt(at[0], at[1])
}

// start says ready, and waits for a frame of the match.
func (p *tab) start() *tab {
	p.t.Helper()
	p.click("confirm")
	p.wait(`client?.playing && ship && !shown("panel")`)
	return p
}

// overlay shows the debug overlay. Do that after Ready, which its Close may cover in a small window.
func (p *tab) overlay() {
	p.t.Helper()
	p.wait("renderer.debug = true")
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
