// Package dev is "sortie dev": it builds a game's module and serves it, and at
// each save builds it again and has the old process hand over to the new.
package dev

import (
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/sortie-engine/sortie/server/cli/internal/gotool"
	"github.com/sortie-engine/sortie/server/cli/internal/watch"
)

// Options say what to build, and how to serve it.
type Options struct {
	// Dir is the folder of the main package.
	Dir string
	// Serve are flags for its command serve.
	Serve          []string
	Stdout, Stderr io.Writer
}

type session struct {
	Options
	work    string // holds the builds, and the server's data
	inputs  []string
	running *process // nil while there is none
	served  uint32   // the checksum of what it was started from
	builds  int
}

// Run returns when ctx ends, or if the game cannot be served at all.
func Run(ctx context.Context, o Options) error {
	main, err := gotool.Find(ctx, o.Dir)
	if err != nil {
		return err
	}
	work, err := os.MkdirTemp("", "sortie-dev-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	s := &session{Options: o, work: work, inputs: namedFiles(o.Dir, o.Serve)}
	defer func() { s.running.stop() }()
	sources := watch.Sources(append([]string{main.ModuleDir}, s.inputs...), openFiles(o.Stdout, o.Stderr))
	for changed, said := true, ""; changed; changed = sources.Wait(ctx) {
		began, builds := time.Now(), s.builds
		problem, err := s.rebuild(ctx)
		repeated := problem == said && s.builds == builds
		said = problem
		switch {
		case ctx.Err() != nil:
		case err != nil:
			return err
		case repeated: // to say it again could write to a file that is watched
		case problem != "":
			fmt.Fprintf(o.Stderr, "%s\n", problem)
			s.running.tell(problem)
		default:
			fmt.Fprintf(o.Stderr, "Built in %.1f s. Save a file to change the running game.\n", time.Since(began).Seconds())
			s.running.tell("")
		}
	}
	return nil
}

func output(ctx context.Context, dir, program string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, program, args...)
	command.Dir = dir
	out, err := command.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

// openFiles returns the files that some of the writers are.
func openFiles(writers ...io.Writer) (files []fs.FileInfo) {
	for _, w := range writers {
		if f, ok := w.(*os.File); ok {
			if info, err := f.Stat(); err == nil {
				files = append(files, info)
			}
		}
	}
	return files
}

// namedFiles returns the files that flags name, such as a tuning file or a pattern.
func namedFiles(dir string, args []string) (files []string) {
	for _, arg := range args {
		if _, value, ok := strings.Cut(arg, "="); ok {
			arg = value
		}
		if !filepath.IsAbs(arg) {
			arg = filepath.Join(dir, arg)
		}
		if info, err := os.Stat(arg); err == nil && info.Mode().IsRegular() {
			files = append(files, arg)
		}
	}
	return files
}

// rebuild serves the module as it is now, or says why the last build plays on.
func (s *session) rebuild(ctx context.Context) (problem string, err error) {
	// Two names take turns, since some systems cannot replace a program that runs.
	program := filepath.Join(s.work, fmt.Sprintf("game-%d.exe", s.builds%2))
	if out, err := output(ctx, s.Dir, "go", "build", "-buildvcs=false", "-ldflags=-w", "-o", program); err != nil {
		return "The game does not build:\n" + out, nil
	}
	built := checksum(append([]string{program}, s.inputs...))
	if built == s.served && s.running.alive() {
		return "", nil
	}
	args := append([]string{"serve", "--admin=", "--data", filepath.Join(s.work, "data"), "--log-level=warn"}, s.Serve...)
	if out, err := output(ctx, s.Dir, program, append(args, "--dev=check")...); err != nil {
		return "The game does not start:\n" + out, nil
	}
	stdout := s.Stdout
	if s.running != nil { // how to join has been said
		stdout = io.Discard
	}
	first := s.running == nil
	s.running.stop()
	s.running, err = start(s.Dir, program, append(args, "--dev=run"), stdout, s.Stderr)
	s.served, s.builds = built, s.builds+1
	if err == nil {
		s.running.meanwhile(func(ctx context.Context) { s.checkDeterminism(ctx, program, args) })
	} else if !first {
		return "The new build has stopped: " + err.Error(), nil
	}
	return "", err
}

// checksum sums the content of files.
func checksum(files []string) uint32 {
	sum := crc32.NewIEEE()
	for _, name := range files {
		if f, err := os.Open(name); err == nil {
			_, _ = io.Copy(sum, f) // one that cannot be read is reported by the program that needs it
			_ = f.Close()
		}
	}
	return sum.Sum32()
}
