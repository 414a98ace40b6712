package e2e

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"testing"
)

// The tests share each browser, because starting one takes longer than most of them.
var stopChromium, stopFirefox = func() {}, func() {}

func TestMain(m *testing.M) {
	runAsGame()
	// Most tests spend their time waiting for a match, so more run at once than there are cores. The flag still overrides this.
	_ = flag.Set("test.parallel", strconv.Itoa(min(2*runtime.GOMAXPROCS(0), 8))) // it takes any number
	m.Run()
	stopChromium()
	stopFirefox()
}

func findChromium() string {
	return find(os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
}

func findFirefox() string { return find(os.Getenv("FIREFOX"), "firefox-esr", "firefox") }

func find(names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// need skips a test, or in CI fails it, if a browser was not found.
func need(t *testing.T, path, missing string) {
	t.Helper()
	if path != "" {
		return
	}
	if os.Getenv("CI") == "true" {
		t.Fatal(missing)
	}
	fmt.Fprintf(os.Stderr, "SKIPPED %s: %s\n", t.Name(), missing)
	t.SkipNow()
}

func needChromium(t *testing.T) {
	t.Helper()
	need(t, findChromium(), "Chromium is not installed (apt-get install chromium, or set CHROMIUM)")
}
