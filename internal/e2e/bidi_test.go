package e2e

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// preferences keep Firefox on loopback: it looks up no names. It draws as few frames as Chromium does.
const preferences = `
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
user_pref("layout.frame_rate", 20);
user_pref("dom.ipc.processPrelaunch.enabled", false);
`

type object = map[string]any

// A bidi is a Firefox, driven by WebDriver BiDi: it has no DevTools protocol.
type bidi struct {
	socket   *websocket.Conn
	commands atomic.Int64
	waiting  sync.Map // a chan bidiMessage for each command's id
	consoles sync.Map // a *console for each tab's id
}

type bidiMessage struct {
	ID             int64
	Error, Message string
	Result         json.RawMessage
	Params         struct { // of log.entryAdded
		Type, Text string
		Source     struct{ Context string }
	}
}

var firefox = sync.OnceValues(func() (*bidi, error) {
	address, err := launchFirefox()
	if err != nil {
		return nil, err
	}
	socket, _, err := websocket.Dial(context.Background(), address+"/session", nil)
	if err != nil {
		return nil, err
	}
	socket.SetReadLimit(-1)
	b := &bidi{socket: socket}
	go b.read()
	return b, errors.Join(
		b.call("session.new", object{"capabilities": object{}}, nil),
		b.call("session.subscribe", object{"events": []string{"log.entryAdded"}}, nil),
	)
})

// launchFirefox returns the address at which it takes commands.
func launchFirefox() (string, error) {
	profile, err := os.MkdirTemp("", "sortie-firefox")
	if err != nil {
		return "", err
	}
	ctx, kill := context.WithCancel(context.Background())
	command := exec.CommandContext(ctx, findFirefox(), "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	command.Env = append(os.Environ(), "HOME="+profile)
	stopFirefox = func() {
		kill()
		_ = command.Wait()
		_ = os.RemoveAll(profile)
	}
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o600); err != nil {
		return "", err
	}
	stderr, err := command.StderrPipe()
	if err != nil {
		return "", err
	}
	if err := command.Start(); err != nil {
		return "", err
	}
	defer time.AfterFunc(patience, kill).Stop()
	var said []string
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if address, ok := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); ok {
			go func() { _, _ = io.Copy(io.Discard, stderr) }()
			return address, nil
		}
		said = append(said, lines.Text())
	}
	return "", fmt.Errorf("it ended, saying %q", said)
}

func (b *bidi) read() {
	for {
		var m bidiMessage
		if wsjson.Read(context.Background(), b.socket, &m) != nil {
			return
		}
		if answer, ok := b.waiting.LoadAndDelete(m.ID); ok {
			answer.(chan bidiMessage) <- m
		} else if c, ok := b.consoles.Load(m.Params.Source.Context); ok {
			c.(*console).add(m.Params.Text, m.Params.Type == "javascript")
		}
	}
}

func (b *bidi) call(method string, params object, result any) error {
	id, answer := b.commands.Add(1), make(chan bidiMessage, 1)
	b.waiting.Store(id, answer)
	if err := wsjson.Write(context.Background(), b.socket, object{"id": id, "method": method, "params": params}); err != nil {
		return err
	}
	select {
	case <-time.After(patience):
		return errors.New(method + ": no answer")
	case m := <-answer:
		if m.Error != "" {
			return fmt.Errorf("%s: %s: %s", method, m.Error, m.Message)
		}
		if result == nil {
			return nil
		}
		return json.Unmarshal(m.Result, result)
	}
}
