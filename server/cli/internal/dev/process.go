package dev

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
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
	// stopTask ends what was started by meanwhile, and waits for it.
	stopTask func()

	mutex            sync.Mutex
	problem, warning string // about a later build, and about this one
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

// meanwhile runs a task in the background, until the process is stopped.
func (p *process) meanwhile(task func(context.Context)) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { task(ctx) })
	p.stopTask = func() {
		cancel()
		running.Wait()
	}
}

// tell shows why a later build does not run, or nothing.
func (p *process) tell(problem string) {
	if p != nil {
		p.show(&p.problem, problem)
	}
}

// warn shows a fault of this build, whenever there is no such problem.
func (p *process) warn(warning string) { p.show(&p.warning, warning) }

func (p *process) show(field *string, text string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	*field = text
	_ = json.NewEncoder(p.input).Encode(cmp.Or(p.problem, p.warning)) // it may have ended
}

func (p *process) stop() {
	if p == nil {
		return
	}
	if p.stopTask != nil {
		p.stopTask()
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
