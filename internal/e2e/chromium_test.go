package e2e

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

var (
	browser = sync.OnceValues(func() (context.Context, error) { return launch(&stopChromium) })
	small   = chromedp.EmulateViewport(smallWidth, smallHeight)
)

// launch starts a browser that can reach only loopback. To it, every name under
// .test is another machine.
func launch(stop *func(), more ...chromedp.ExecAllocatorOption) (context.Context, error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findChromium()),
		chromedp.NoSandbox, // containers have none to give
		chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
		chromedp.Flag("disable-background-timer-throttling", false),
		// Each window would load two pages of its own for the address bar, and start a spare process.
		chromedp.Flag("disable-features", "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"+
			"InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,SpareRendererForSitePerProcess"),
	)
	allocator, free := chromedp.NewExecAllocator(context.Background(), append(options, more...)...)
	ctx, _ := chromedp.NewContext(allocator)
	*stop = func() {
		_ = chromedp.Cancel(ctx)
		free()
	}
	return ctx, chromedp.Do(ctx)
}

// newTab opens a tab in Chromium.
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
	p.driver = chromiumTab{p}
	messages := chromedp.Console(ctx)
	var logged console
	var reading sync.WaitGroup
	reading.Go(func() {
		for m, err := range messages {
			if err != nil {
				return
			}
			logged.add(fmt.Sprint(m), m.IsException())
		}
	})
	t.Cleanup(func() {
		closeTab()
		reading.Wait()
		logged.report(t)
	})
	p.do(small)
	if *frameTime == 0 && *starfallSite == "" { // those two count frames
		p.preload(fewerFrames)
	}
	return p
}

// fewerFrames has a page draw about 20 frames a second, since drawing is most of what the tests cost.
const fewerFrames = `{
	const request = requestAnimationFrame;
	window.requestAnimationFrame = (draw) => setTimeout(request, 40, draw);
}`

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	run(p, chromedp.Steps(steps...))
}

func run[T any](p *tab, action chromedp.Action[T]) T {
	p.t.Helper()
	if p.ctx == nil {
		p.t.Fatal("only a tab in Chromium can do this")
	}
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

// A chromiumTab is a driver by the DevTools protocol.
type chromiumTab struct{ p *tab }

func (c chromiumTab) navigate(url string)  { c.p.do(chromedp.Navigate(url)) }
func (c chromiumTab) reload()              { c.p.do(chromedp.Reload()) }
func (c chromiumTab) clickAt(x, y float64) { c.p.do(chromedp.MouseClickXY(x, y)) }
func (c chromiumTab) screenshot() []byte   { return run(c.p, chromedp.CaptureScreenshot()) }

func (c chromiumTab) preload(script string) {
	call(c.p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

func (c chromiumTab) evaluate(script string) string {
	return run(c.p, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
}

func (c chromiumTab) key(code string, down bool) {
	event := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyUp, Code: code, Key: "Unidentified"}
	if down {
		event.Type = input.DispatchKeyEventTypeRawKeyDown
	}
	call(c.p, input.DispatchKeyEvent, event)
}

func (c chromiumTab) press(letter string) {
	call(c.p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: letter, Text: letter})
	call(c.p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyUp, Key: letter})
}

func (c chromiumTab) enter(line string) {
	if line != "" {
		call(c.p, input.InsertText, input.InsertTextParams{Text: line})
	}
	c.p.do(chromedp.KeyEvent("\r"))
}
