package release

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"testing"
	"time"
)

// patience bounds every wait. Only a failing test waits that long.
const patience = 90 * time.Second

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !condition(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never happened:", what)
		}
	}
}

// output runs a program in a folder. Its error holds what the program complained of.
func output(dir, program string, args ...string) ([]byte, error) {
	var complaints bytes.Buffer
	command := exec.Command(program, args...)
	command.Dir, command.Stderr = dir, &complaints
	out, err := command.Output()
	if err != nil {
		err = fmt.Errorf("%v: %w: %s", command, err, bytes.TrimSpace(complaints.Bytes()))
	}
	return out, err
}

// run returns what a command of the version prints. It must succeed.
func (v version) run(t *testing.T, args ...string) string {
	t.Helper()
	return string(must(output("", v.sortie, args...))(t))
}

type object = map[string]any

// report runs a command with --json.
func (v version) report(t *testing.T, args ...string) object {
	t.Helper()
	return decode[object](t, v.run(t, append(args, "--json")...))
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %q", err, text)
	}
	return value
}
