package command

import (
	"runtime/debug"
	"testing"
)

func TestTheCommandThatReproducesACrashOutlivesGoRun(t *testing.T) {
	for executable, want := range map[string]string{
		"/opt/my game":                  "'/opt/my game'",
		"/tmp/go-build12/b001/exe/wasp": "go run example.com/wasp",
		"":                              "",
	} {
		if got := commandFor(executable, &debug.BuildInfo{Path: "example.com/wasp"}); got != want {
			t.Errorf("for %q it is %q, want %q", executable, got, want)
		}
	}
}
