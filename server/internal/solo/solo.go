// Package solo runs a game for one player, with no server: a room, and the
// page's links to it. It is what an exported game runs in its Web Worker. Only
// worker_js.go knows of the browser, so the rest can be tested anywhere.
package solo

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"os"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/metrics/stats"
	"github.com/sortie-engine/sortie/server/internal/room"
)

const (
	roomCode     = "SOLO"
	helloTimeout = time.Minute
	nameLength   = 24
	// messageRate limits nothing that the page does, even after the browser has held its messages back.
	messageRate = 1 << 16
)

// Settings are what "sortie export" was told. The page passes them on, in JSON.
type Settings struct {
	// Build tells this program from any other.
	Build  string
	Tuning string
	Game   game.Options
}

// A host is the game's end of the Messages. It belongs to Run's goroutine.
type host struct {
	tell    func(Message)
	shared  *room.Shared
	replays latestReplay
	scores  *bestScores
	room    *room.Room // nil until the first join
	link    *link      // the newest; nil until there is one
}

// Run plays the game for a page until the page's messages end. tell sends the
// page a message, from any goroutine, and must not wait. stored is what the page
// has kept of an earlier visit: the last Checkpoint, and each Journal since.
func Run(rules *game.Rules, s Settings, stored []byte, page <-chan Message, tell func(Message)) error {
	rules, err := rules.Tune([]byte(s.Tuning))
	if err != nil {
		return err
	}
	h := &host{tell: tell, scores: newBestScores(rules)}
	h.shared = &room.Shared{
		Log: slog.New(slog.NewTextHandler(os.Stderr, nil)), Metrics: stats.Discard, Archive: &h.replays,
		Game: s.Game, Build: s.Build, Epoch: time.Now(), MessageRate: messageRate, KeepSeats: true,
		Panicked: func(report string) {
			tell(Message{Kind: Forget}) // or a reload would lead to the same panic
			tell(Message{Kind: Panic, Data: []byte(report)})
		},
	}
	h.shared.SetRules(rules)
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	defer h.closeRoom()
	tell(Message{Kind: Ready, Data: h.takeUp(stored)})

	hellos := make(chan greeting)
	for {
		select {
		case g := <-hellos:
			h.admit(g)
		case m, ok := <-page:
			if !ok {
				return nil
			}
			h.handle(ctx, m, hellos)
		}
	}
}

func (h *host) handle(ctx context.Context, m Message, hellos chan<- greeting) {
	switch {
	case m.Kind == Open:
		if h.link != nil {
			h.link.Close("")
		}
		h.link = newLink(ctx, m.ID, h.tell)
		h.tell(Message{Kind: Open, ID: m.ID})
		go h.readHello(h.link, hellos)
	case m.Kind == Asset:
		content, _ := h.shared.Rules().Asset(string(m.Data))
		h.tell(Message{Asset, m.ID, content})
	case m.Kind == Scores:
		h.tell(Message{Scores, m.ID, h.scores.answer(m.Data)})
	case m.Kind == Replay:
		h.tell(Message{Replay, m.ID, h.replays.file()})
	case h.link != nil && m.ID == h.link.id:
		h.link.receive(m)
	}
}

// A greeting is a link whose hello has come.
type greeting struct {
	link  *link
	hello *proto.Hello
}

func (h *host) readHello(l *link, hellos chan<- greeting) {
	hello, err := h.shared.Limits().ReadHello(l, helloTimeout)
	if err == nil && hello.Name != "" {
		if err = proto.CheckText(hello.Name, nameLength); err != nil {
			err = proto.Byef(wire.ReasonBadName, "your name %v", err)
		}
	}
	if bye, ok := errors.AsType[*proto.Bye](err); ok {
		h.shared.Limits().Refuse(l, bye)
	}
	if err == nil {
		select {
		case hellos <- greeting{l, hello}:
		case <-l.ctx.Done():
		}
	}
}

// admit gives the player their seat again, or else a new room.
func (h *host) admit(g greeting) {
	resumes := g.hello.ResumeToken != ""
	if !resumes {
		h.openRoom()
	}
	go func(r *room.Room) {
		client, bye := (*room.Client)(nil), room.NotHeld()
		switch {
		case !resumes:
			client, bye = r.Join(g.link, g.hello, "")
		case r != nil:
			client, bye = r.Resume(g.link, g.hello)
		}
		if bye != nil {
			h.shared.Limits().Refuse(g.link, bye)
			return
		}
		client.Serve()
	}(h.room)
}

func (h *host) openRoom() {
	h.closeRoom()
	seed := h.shared.Game.Seed
	if seed == 0 {
		seed = uint64(rand.Uint32())
	}
	h.start(room.Options{Code: roomCode, Seed: seed}, room.Start)
}

// start runs a room, which is stored until its player leaves it.
func (h *host) start(o room.Options, start func(*room.Shared, room.Options) *room.Room) {
	var r *room.Room
	o.Storage, o.Left = storage(h.tell), func(room.Seat) {
		r.End(room.NotHeld())
		h.tell(Message{Kind: Forget})
	}
	o.Report = h.scores.report
	r = start(h.shared, o)
	h.room = r
}

func (h *host) closeRoom() {
	if h.room != nil {
		h.room.End(room.NotHeld())
		h.room.Wait()
	}
}
