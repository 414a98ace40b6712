package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
)

// The tests share one browser, because starting it takes longer than most of them.
var (
	browser     = sync.OnceValues(func() (context.Context, error) { return launch(&stopBrowser) })
	stopBrowser = func() {}
)

func TestMain(m *testing.M) {
	m.Run()
	stopBrowser()
}

func findChromium() string {
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

func needChromium(t *testing.T) {
	t.Helper()
	if findChromium() != "" {
		return
	}
	const missing = "Chromium is not installed (apt-get install chromium, or set CHROMIUM)"
	if os.Getenv("CI") == "true" {
		t.Fatal(missing)
	}
	fmt.Fprintf(os.Stderr, "SKIPPED %s: %s\n", t.Name(), missing)
	t.SkipNow()
}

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
	)
	allocator, free := chromedp.NewExecAllocator(context.Background(), append(options, more...)...)
	ctx, _ := chromedp.NewContext(allocator)
	*stop = func() {
		_ = chromedp.Cancel(ctx)
		free()
	}
	return ctx, chromedp.Do(ctx)
}
