//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
)

// play joins and starts a match.
func (p *process) play(o client.Options) *client.Client {
	p.t.Helper()
	c, err := client.Dial(p.t.Context(), p.Address, o)
	if err == nil {
		p.t.Cleanup(func() { _ = c.Close() })
		c.PrepareReady(true)
	}
	for err == nil && c.Mode() != wire.Playing {
		_, err = c.WaitData(p.t.Context())
	}
	if err != nil {
		p.t.Fatal(err)
	}
	return c
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestSignals(t *testing.T) {
	empty := serve(t, "--drain-timeout=1h")
	_ = empty.Process.Signal(syscall.SIGTERM)
	empty.wantExit(0)

	for timeout, status := range map[string]int{"10ms": 0, "1h": 1} {
		p := serve(t, "--invulnerable", "--no-hand-over", "--drain-timeout", timeout, "--log-format=json")
		p.play(client.Options{})
		_ = p.Process.Signal(syscall.SIGTERM)
		if line := p.logs("draining"); !json.Valid([]byte(line)) {
			t.Errorf("%s is not JSON", line)
		}
		if timeout == "1h" {
			_ = p.Process.Signal(syscall.SIGINT)
		}
		p.wantExit(status)
	}
}

func TestSavedTuningFileHoldsFromTheNextMatch(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "tuning.toml"), "[ship]\nhealth = 11")
	p := serve(t, "--tuning", path)
	wantHealth := func(want int32) {
		t.Helper()
		c := p.play(client.Options{})
		defer c.Close()
		for _, kind := range c.View().Catalogue.Kinds {
			if kind.Role == wire.RoleShip && kind.Health != want {
				t.Errorf("ships have %d health, want %d", kind.Health, want)
			}
		}
	}
	wantHealth(11)
	write(t, path, "[ship]\nhealth = 22")
	p.logs("holds from the next match")
	wantHealth(22)
	if err := os.Rename(write(t, path+"~", "[ship]\nhealth = 33"), path); err != nil {
		t.Fatal(err)
	}
	p.logs("holds from the next match")
	write(t, path, "[ship]\nhelth = 44")
	if line := p.logs("the old values stay"); !strings.Contains(line, "line 2") {
		t.Errorf("the line is not named: %s", line)
	}
	wantHealth(33)
}

func TestBotsJoinWithAMintedToken(t *testing.T) {
	key := write(t, filepath.Join(t.TempDir(), "join.key"), strings.Repeat("k", 32)+"\n")
	p := serve(t, "--join-key", key)
	token, err := sortie(t, "token", "--join-key", key, "--name", "Ace").Output()
	if err != nil {
		t.Fatal(err)
	}
	bots := []string{"bots", "--server", p.Address, "--players=6", "--room=six", "--duration=10ms"}
	if out, err := sortie(t, "bots", "--server", p.Address, "--players=1", "--duration=10ms", "--token", string(token)).CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
	out, err := sortie(t, append(bots, "--json", "--join-key", key)...).Output()
	var summary map[string]any
	if _ = json.Unmarshal(out, &summary); err != nil || fmt.Sprint(summary["joined"], summary["refused"], summary["desyncs"]) != "4 2 0" {
		t.Errorf("%v: %s", err, out)
	}
	for _, key := range strings.Fields("disconnects snapshots_per_s bytes_per_snapshot input_delay_p99_ms ticks_per_s missed_cycles forced_cycles") {
		if summary[key] == nil {
			t.Errorf("the summary lacks %s", key)
		}
	}
	for want, flags := range map[string][]string{"needs a join token": nil, "wrong pin": {"--pin", strings.Repeat("0", 64)}} {
		cmd := sortie(t, append(bots, flags...)...)
		if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(string(out), want) {
			t.Errorf("%v without %q: %s", cmd.ProcessState, want, out)
		}
	}
}

func TestWrongUsageIsOneLineAndStatusTwo(t *testing.T) {
	for _, args := range []string{"fly", "serve --max-rooms 0", "serve --log-format xml", "bots --players 0", "bots --room a/b", "token --name Ace"} {
		cmd := sortie(t, strings.Fields(args)...)
		if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 2 || strings.Count(string(out), "\n") != 1 {
			t.Errorf("%s: %v: %s", args, cmd.ProcessState, out)
		}
	}
}
