// Package gotool runs the go command on a game's main package, for "dev" and "export".
package gotool

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// A Main is a main package.
type Main struct {
	Dir, ImportPath string
	// ModuleDir is the folder of its go.mod.
	ModuleDir string
}

// Find returns the main package in a folder.
func Find(ctx context.Context, dir string) (Main, error) {
	m := Main{Dir: dir}
	out, err := m.Go(ctx, nil, "list", "-e", "-find", "-f", "{{.Name}} {{.ImportPath}} {{with .Module}}{{.Dir}}{{end}}")
	if errors.Is(err, exec.ErrNotFound) {
		return m, fmt.Errorf("this command builds the game, and needs Go: %w", err)
	}
	lastLine := out[strings.LastIndex(out, "\n")+1:] // any others tell of downloads
	fields := strings.SplitN(lastLine, " ", 3)
	if err != nil || len(fields) < 3 || fields[0] != "main" {
		return m, errors.New(`this folder has no main package of a Go module: run it in your game's, or make one with "sortie new game NAME"`)
	}
	m.ImportPath, m.ModuleDir = fields[1], fields[2]
	return m, nil
}

// Go runs the go command in the package's folder, with further environment variables, and returns all that it prints.
func (m Main) Go(ctx context.Context, env []string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir, command.Env = m.Dir, append(os.Environ(), env...)
	out, err := command.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}
