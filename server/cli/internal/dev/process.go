package dev

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"time"
)

// stopTimeout is how long a server has to hand over, before it is killed.
const stopTimeout = 5 * time.Second

// A process is a running build. Its standard input carries each problem to show,
// as a JSON string, and its end asks for the hand-over: Windows has no SIGTERM.
// The methods of a nil one do nothing.
type process struct {
	command *exec.Cmd
	input   io.WriteCloser
	exited  chan struct{}
}

// start returns once the server has printed how to join, or has failed.
func start(dir, program string, args []string, stdout, stderr io.Writer) (*process, error) {
	p, serving := &process{command: exec.Command(program, args...), exited: make(chan struct{})}, make(chan struct{}, 1)
	p.command.Dir, p.command.Stdout, p.command.Stderr = dir, io.MultiWriter(stdout, bell(serving)), stderr
	p.command.Args[0] = os.Args[0] // which its hints then name, in place of a temporary file
	var err error
	p.input, err = p.command.StdinPipe()
	if err == nil {
		err = p.command.Start()
	}
	if err != nil {
		return nil, err
	}
	var status error
	go func() {
		status = p.command.Wait()
		close(p.exited)
	}()
	select {
	case <-serving:
		return p, nil
	case <-p.exited:
		return p, cmp.Or(status, errors.New("the program ended without serving; its main must call cli.Main"))
	}
}

// A bell rings when it is written to.
type bell chan struct{}

func (b bell) Write(data []byte) (int, error) {
	select {
	case b <- struct{}{}:
	default:
	}
	return len(data), nil
}

func (p *process) alive() bool {
	if p == nil {
		return false
	}
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

func (p *process) tell(problem string) {
	if p != nil {
		_ = json.NewEncoder(p.input).Encode(problem) // it may have ended
	}
}

func (p *process) stop() {
	if p == nil {
		return
	}
	_ = p.input.Close()
	select {
	case <-p.exited:
	case <-time.After(stopTimeout):
		_ = p.command.Process.Kill()
		<-p.exited
	}
}

// Listen is the server's end of the standard input. It returns when it is time to hand over.
func Listen(input io.Reader, show func(problem string)) {
	for decoder := json.NewDecoder(input); ; {
		var problem string
		if decoder.Decode(&problem) != nil {
			return
		}
		show(problem)
	}
}
