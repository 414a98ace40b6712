package release

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"
)

// A process is a program that runs until it is stopped, or the test ends.
type process struct {
	t              *testing.T
	command        *exec.Cmd
	stdout, stderr transcript
	ended          chan struct{}
}

func start(t *testing.T, program string, args ...string) *process {
	t.Helper()
	p := &process{t: t, command: exec.CommandContext(t.Context(), program, args...), ended: make(chan struct{})}
	p.command.Stdout, p.command.Stderr = &p.stdout, &p.stderr
	check(t, p.command.Start())
	go func() {
		_ = p.command.Wait() // wait looks at its status
		close(p.ended)
	}()
	t.Cleanup(func() {
		if <-p.ended; t.Failed() {
			t.Logf("%v said:\n%s", p.command, strings.Join(p.stderr.lines(), "\n"))
		}
	})
	return p
}

// until waits for a condition, and fails at once if the process ends without it.
func (p *process) until(what string, condition func() bool) {
	p.t.Helper()
	eventually(p.t, what, func() bool {
		select {
		case <-p.ended:
			if !condition() {
				p.t.Fatalf("%v ended before this: %s", p.command, what)
			}
			return true
		default:
			return condition()
		}
	})
}

func (p *process) interrupt() {
	p.t.Helper()
	check(p.t, p.command.Process.Signal(os.Interrupt))
}

// wait fails the test unless the process ends well.
func (p *process) wait() {
	p.t.Helper()
	select {
	case <-p.ended:
	case <-time.After(patience):
		p.t.Fatalf("%v does not end", p.command)
	}
	if !p.command.ProcessState.Success() {
		p.t.Fatalf("%v: %v", p.command, p.command.ProcessState)
	}
}

func (p *process) stop() {
	p.t.Helper()
	p.interrupt()
	p.wait()
}

// A transcript keeps what a process prints.
type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (s *transcript) Write(b []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(b)
}

// lines returns those that are complete.
func (s *transcript) lines() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	lines := strings.Split(s.text.String(), "\n")
	return lines[:len(lines)-1]
}
