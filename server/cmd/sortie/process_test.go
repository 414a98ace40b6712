//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"
)

const asProgram = "RUN_AS_SORTIE"

// TestMain lets the tests start this binary as the program itself.
func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

func sortie(t *testing.T, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
	cmd.Env = append(os.Environ(), asProgram+"=1")
	return cmd
}

// A process is a running "sortie serve".
type process struct {
	*exec.Cmd
	Address, Health, Pin, URL string
	t                         *testing.T
	log                       *bufio.Scanner
}

func serve(t *testing.T, args ...string) *process {
	t.Helper()
	p := &process{t: t, Cmd: sortie(t, append([]string{"serve", "--json", "--admin=", "--data", t.TempDir()}, args...)...)}
	p.Env = append(p.Env, "SORTIE_LISTEN=127.0.0.1:0")
	stdout, _ := p.StdoutPipe()
	stderr, _ := p.StderrPipe()
	p.log = bufio.NewScanner(stderr)
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = p.Wait() })
	if err := json.NewDecoder(stdout).Decode(p); err != nil {
		p.logs("why it did not start")
	}
	return p
}

// logs reads the log up to a line with some text, and returns that line.
func (p *process) logs(text string) string {
	p.t.Helper()
	for p.log.Scan() {
		if p.t.Log(p.log.Text()); strings.Contains(p.log.Text(), text) {
			return p.log.Text()
		}
	}
	p.t.Fatalf("the log ended without %q", text)
	return ""
}

func (p *process) wantExit(status int) {
	p.t.Helper()
	if _ = p.Wait(); p.ProcessState.ExitCode() != status {
		p.t.Errorf("the server ended with %v, want status %d", p.ProcessState, status)
	}
}
