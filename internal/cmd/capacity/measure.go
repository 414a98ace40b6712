package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

type load struct {
	players int
	lobby   bool // they never say ready
	cores   int  // for the server; 0 is one
	tuning  string
	binary  string // if not the usual one
	storing bool   // is measured too, with the profiler
}

type result struct {
	Joined, Desyncs, Disconnects int
	Snapshots                    float64 `json:"snapshots_per_s"`
	Delay                        float64 `json:"input_delay_p99_ms"`

	cores       float64 // the server's share of one
	botCores    float64
	residentKiB float64 // over what it had while empty
	storing     storing
}

// measure starts a fresh server and its bots, and ends both.
func measure(binary string, l load, duration time.Duration) (r result, err error) {
	data, err := os.MkdirTemp("", "sortie-capacity")
	if err != nil {
		return r, err
	}
	defer os.RemoveAll(data)
	ctx, stop := context.WithTimeout(context.Background(), duration+2*time.Minute)
	defer stop()
	command := func(cores int, args ...string) *exec.Cmd {
		cmd := exec.CommandContext(ctx, binary, args...)
		cmd.Env = append(os.Environ(), fmt.Sprint("GOMAXPROCS=", cores))
		return cmd
	}

	tuning := filepath.Join(data, "tuning.toml")
	if err := os.WriteFile(tuning, []byte(l.tuning), 0o600); err != nil {
		return r, err
	}
	// Invulnerable, so that no room ever rests in game over.
	server := command(max(l.cores, 1), "serve", "--json", "--listen=127.0.0.1:0", "--admin=127.0.0.1:0", "--data", data, "--invulnerable", "--no-shedding", "--log-level=error",
		"--tuning", tuning, fmt.Sprint("--max-players=", maxPlayers))
	server.Stderr = os.Stderr
	welcome, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		return r, err
	}
	defer func() { stop(); _ = server.Wait() }()
	var at struct{ Address, Admin, Pin string }
	if err := json.NewDecoder(welcome).Decode(&at); err != nil {
		return r, fmt.Errorf("the server did not start: %w", err)
	}
	empty, err := read(server.Process.Pid)
	if err != nil {
		return r, err
	}

	finish, pids := func() error { return nil }, []int{server.Process.Pid}
	if l.players > 0 {
		bots := command(1, "bots", "--json", "--server", at.Address, "--pin", at.Pin,
			fmt.Sprint("--players=", l.players), fmt.Sprint("--idle=", l.lobby), fmt.Sprint("--duration=", duration))
		if finish, err = startBots(bots, &r); err != nil {
			return r, err
		}
		pids = append(pids, bots.Process.Pid)
	}
	var first, last [2]reading
	readAll := func(into *[2]reading) {
		for i, pid := range pids {
			var failure error
			into[i], failure = read(pid)
			err = errors.Join(err, failure)
		}
	}
	readAll(&first)
	over := time.After(duration - 300*time.Millisecond) // before the bots begin to leave
	if l.storing {
		var failure error
		r.storing, failure = measureStoring(at.Admin, server.Process.Pid, duration-time.Second)
		err = errors.Join(err, failure)
	}
	<-over
	readAll(&last)
	r.cores, r.botCores = last[0].coresSince(first[0]), last[1].coresSince(first[1])
	r.residentKiB = last[0].residentKiB - empty.residentKiB
	err = errors.Join(err, finish())
	return r, err
}

// startBots returns when all have joined. finish waits for their summary.
func startBots(bots *exec.Cmd, into *result) (finish func() error, err error) {
	var summary bytes.Buffer
	bots.Stdout = &summary
	stderr, _ := bots.StderrPipe()
	if err := bots.Start(); err != nil {
		return nil, err
	}
	said, _ := bufio.NewReader(stderr).ReadString('\n')
	return func() error {
		_, _ = io.Copy(io.Discard, stderr)
		_ = bots.Wait() // if they lost the server, the summary shows it
		if json.Unmarshal(summary.Bytes(), into) != nil {
			return fmt.Errorf("the bots failed: %s", said)
		}
		return nil
	}, nil
}

// A reading is what a process has used so far.
type reading struct {
	at          time.Time
	cpu         time.Duration // of all its threads, in user space and the kernel
	residentKiB float64       // at its peak
}

func (r reading) coresSince(first reading) float64 {
	return float64(r.cpu-first.cpu) / float64(max(r.at.Sub(first.at), 1))
}

func read(pid int) (r reading, err error) {
	r.at = time.Now()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return r, fmt.Errorf("this needs Linux: %w", err)
	}
	_, resident, _ := strings.Cut(string(status), "VmHWM:")
	_, err = fmt.Sscan(resident, &r.residentKiB)
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	if len(threads) == 0 {
		return r, errors.New("this kernel has no /proc/PID/schedstat")
	}
	for _, thread := range threads {
		var nanoseconds int64
		text, readErr := os.ReadFile(thread)
		_, scanErr := fmt.Sscan(string(text), &nanoseconds)
		r.cpu, err = r.cpu+time.Duration(nanoseconds), errors.Join(err, readErr, scanErr)
	}
	return r, err
}
