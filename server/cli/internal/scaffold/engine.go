package scaffold

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
)

const enginePath = "github.com/sortie-engine/sortie"

// An Engine is what a new module builds against: a checkout, or else a version
// that the go command can fetch.
type Engine struct {
	Dir     string
	Version string
}

// The lines of a go.mod that matter here.
var (
	moduleLine  = regexp.MustCompile(`(?m)^module ` + regexp.QuoteMeta(enginePath) + `\s*$`)
	goLine      = regexp.MustCompile(`(?m)^go \S+`)
	requireLine = regexp.MustCompile(`(?m)^(?:require |\t)(\S+ v\S+)`)
)

// Checkout returns the engine in dir.
func Checkout(dir string) (Engine, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Engine{}, err
	}
	if mod, _ := os.ReadFile(filepath.Join(dir, "go.mod")); !moduleLine.Match(mod) {
		return Engine{}, fmt.Errorf("%s is not a checkout of Sortie: it has no go.mod for %s", dir, enginePath)
	}
	return Engine{Dir: dir}, nil
}

// FindEngine returns the checkout that the working directory is in. Failing
// that, it returns what this program was built from: the version that the go
// command fetched, or a checkout that is still there.
func FindEngine() (Engine, error) {
	if e, ok := checkoutAround("."); ok {
		return e, nil
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == enginePath && m.Replace == nil && m.Sum != "" {
				return Engine{Version: m.Version}, nil
			}
		}
	}
	_, source, _, _ := runtime.Caller(0) // not absolute after -trimpath
	program, _ := os.Executable()
	for _, path := range []string{source, program} {
		if e, ok := checkoutAround(filepath.Dir(path)); ok && filepath.IsAbs(path) {
			return e, nil
		}
	}
	return Engine{}, errors.New("a new module builds against a checkout of Sortie, and none was found: " +
		"name one with --engine PATH or SORTIE_ENGINE")
}

func checkoutAround(dir string) (Engine, bool) {
	dir, err := filepath.Abs(dir)
	for last := ""; err == nil && dir != last; last, dir = dir, filepath.Dir(dir) {
		if e, err := Checkout(dir); err == nil {
			return e, true
		}
	}
	return Engine{}, false
}

// module returns the go.mod and go.sum of a module in dir. With a checkout they
// are complete, as copies of its own, so that the first build needs no network.
func (e Engine) module(name, dir string) (mod, sum []byte, err error) {
	if e.Dir == "" {
		// With no go line, hundreds of unused modules are listed. The go command raises it if need be.
		return fmt.Appendf(nil, "module %s\n\ngo 1.26.0\n\nrequire %s %s\n", name, enginePath, e.Version), nil, nil
	}
	theirs, err := os.ReadFile(filepath.Join(e.Dir, "go.mod"))
	if err != nil {
		return nil, nil, err
	}
	mod = fmt.Appendf(nil, "module %s\n\n%s\n\nrequire %s v0.0.0\n\nreplace %[3]s => %s\n\nrequire (\n",
		name, goLine.Find(theirs), enginePath, strconv.Quote(e.pathFrom(dir)))
	for _, match := range requireLine.FindAllSubmatch(theirs, -1) {
		mod = fmt.Appendf(mod, "\t%s // indirect\n", match[1])
	}
	sum, err = os.ReadFile(filepath.Join(e.Dir, "go.sum"))
	return append(mod, ")\n"...), sum, err
}

// pathFrom is relative for a module inside the checkout, so that the two can move together.
func (e Engine) pathFrom(dir string) string {
	engine, err := filepath.EvalSymlinks(e.Dir)
	abs, _ := filepath.Abs(dir)
	parent, _ := filepath.EvalSymlinks(filepath.Dir(abs))
	_, missing := os.Lstat(abs) // what exists may be a link to anywhere
	if inside, _ := filepath.Rel(engine, parent); err == nil && missing != nil && filepath.IsLocal(inside) {
		up, _ := filepath.Rel(filepath.Join(parent, filepath.Base(abs)), engine)
		return filepath.ToSlash(up) + "/"
	}
	return filepath.ToSlash(e.Dir)
}

// resolve has the go command complete go.mod and go.sum for a fetched version.
// Unlike "go mod tidy" it needs only modules that installing this program fetched.
func (e Engine) resolve(ctx context.Context, dir string) error {
	if e.Dir != "" {
		return nil
	}
	list := exec.CommandContext(ctx, "go", "list", "-mod=mod", "-deps", "-test", "-f", `{{""}}`, ".")
	list.Dir, list.Env = dir, append(os.Environ(), "GOWORK=off")
	if out, err := list.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot fetch Sortie %s (%w); name a checkout with --engine PATH\n%s", e.Version, err, strings.TrimSpace(string(out)))
	}
	return nil
}
