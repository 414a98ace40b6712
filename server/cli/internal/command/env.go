package command

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/server/game"
)

// An env is what a command runs with.
type env struct {
	ctx            context.Context // ends at the first signal
	args           []string        // the command line, without the program
	stdout, stderr io.Writer
	warnings       []string // about the environment and the folder
	plugins        []ecs.Plugin
	rules          *game.Rules // with the program's plugins, untuned
}

// tuned returns the rules with a tuning file laid over them, if path names one.
func (e *env) tuned(path string) (*game.Rules, error) {
	if path == "" {
		return e.rules, nil
	}
	text, err := readFile(path, game.MaxTuningSize)
	if err != nil {
		return nil, fmt.Errorf("cannot read the tuning file: %w", err)
	}
	rules, err := e.rules.Tune(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return rules, nil
}

// readFile reads a file of at most limit bytes.
func readFile(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	content, err := io.ReadAll(io.LimitReader(f, limit+1))
	if int64(len(content)) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d bytes", path, limit)
	}
	return content, err
}

// printJSON prints the one object that --json promises.
func (e *env) printJSON(v any) error { return json.NewEncoder(e.stdout).Encode(v) }

// progress returns a bar that is drawn if standard error is a terminal.
func (e *env) progress(total int, what string) *progressbar.ProgressBar {
	f, ok := e.stderr.(*os.File)
	return progressbar.NewOptions(total,
		progressbar.OptionSetVisibility(ok && term.IsTerminal(int(f.Fd()))), progressbar.OptionSetWriter(e.stderr),
		progressbar.OptionSetDescription(what), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
}
