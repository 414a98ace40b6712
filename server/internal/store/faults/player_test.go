//go:build unix

package faults_test

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/replay"
	"github.com/sortie-engine/sortie/server/result"
)

// A player plays one match after another at random, and is a witness of each.
type player struct {
	*client.Client
	room string

	mu       sync.Mutex
	ended    map[int]bool // by the id of each match that they saw
	id       int
	tick     uint32
	advanced time.Time // when the tick last changed
	steps    int       // how often it has
	lost     []uint32  // ticks, each time that a match went back
	gap      time.Duration
	gone     bool
}

// fill seats the players in rooms of four, through one node after another.
func (f *fleet) fill() {
	for n := range f.plan.players {
		f.players = append(f.players, f.join(f.nodes[n/4%len(f.nodes)], client.Options{Room: fmt.Sprint("ROOM", n/4)}))
	}
	f.playOn()
}

func (f *fleet) join(node *process, o client.Options) *player {
	p := &player{room: o.Room, ended: map[int]bool{}}
	o.Pin = node.pin
	f.until("a player has joined "+o.Room, func() bool {
		c, err := f.pool.Dial(f.tb.Context(), node.Listen, o)
		p.Client = c
		return err == nil
	})
	var playing sync.WaitGroup
	f.tb.Cleanup(func() { playing.Wait(); go p.Close() }) // which would wait for a server that is about to go
	playing.Go(func() { p.play(f.tb.Context(), f) })
	playing.Go(func() { p.watch(f.tb.Context(), f) })
	return p
}

func (p *player) watch(ctx context.Context, f *fleet) {
	for seat := p.Player(); ctx.Err() == nil; {
		data, err := p.WaitData(ctx)
		if err != nil && p.WaitResume(ctx) != nil && ctx.Err() == nil || p.Player() != seat {
			f.tb.Errorf("%s player %d of %s lost their seat: %v", clock(), seat, p.room, p.Err())
			p.locked(func() { p.gone = true })
			return
		}
		v, ok := data.(*client.View)
		if !ok || v.Forced || v.Partial {
			continue
		}
		if err := p.witness(v); err != nil {
			f.tb.Errorf("%s in %s, %v", clock(), p.room, err)
		}
	}
}

func (p *player) play(ctx context.Context, f *fleet) {
	for ; ctx.Err() == nil; time.Sleep(300 * time.Millisecond) {
		p.PrepareKeys(wire.Shoot | []wire.Keys{0, wire.Up, wire.Down}[rand.N(3)])
		if mode := p.Mode(); (mode == wire.Lobby || mode == wire.GameOver) && !f.stopReady.Load() {
			p.PrepareReady(true)
		}
	}
}

func (p *player) witness(v *client.View) (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	shown, _ := v.Readings.Get("gauge-id", 0)
	id, over := shown.Number, v.Mode == wire.GameOver
	if id == 0 {
		return nil
	}
	if p.ended[id] && !over {
		err = fmt.Errorf("match %d had ended, and is at tick %d again", id, v.Tick)
	}
	if id == p.id && v.Tick < p.tick {
		p.lost = append(p.lost, p.tick-v.Tick)
	}
	if id == p.id && v.Tick != p.tick {
		p.gap = max(p.gap, time.Since(p.advanced))
	}
	if id != p.id || v.Tick != p.tick {
		p.advanced, p.steps = time.Now(), p.steps+1
	}
	p.ended[id], p.id, p.tick = over, id, v.Tick
	return err
}

func (p *player) locked(f func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	f()
}

// untilEach waits for a condition, which is asked under the player's lock.
func (f *fleet) untilEach(what string, condition func(*player) bool) {
	f.tb.Helper()
	for _, p := range f.players {
		f.until(p.room+" "+what, func() (ok bool) {
			p.locked(func() { ok = p.gone || condition(p) })
			return ok
		})
	}
}

// playOn waits until everyone has seen some more play.
func (f *fleet) playOn() {
	f.tb.Helper()
	from := map[*player]int{}
	for _, p := range f.players {
		p.locked(func() { from[p] = p.steps })
	}
	f.untilEach("plays on", func(p *player) bool { return p.steps > from[p]+10 })
}

// losses returns the ticks that players saw undone, in order, and the longest that a match stood still.
func (f *fleet) losses() (ticks []uint32, gap time.Duration) {
	ticks = []uint32{0}
	for _, p := range f.players {
		p.locked(func() { ticks, gap = append(ticks, p.lost...), max(gap, p.gap) })
	}
	slices.Sort(ticks)
	return ticks, gap
}

// checkReplays holds every file of every node to its hashes. Each match that was seen must
// have one that is whole. It can have two, if its node died just as it ended, but not two endings.
// It must also have one result, which agrees with the replay.
func (f *fleet) checkReplays() (matches, files int) {
	rules, endings := rules(f.matchTicks), map[int]replay.Result{}
	for _, n := range f.nodes {
		for _, file := range must(filepath.Glob(filepath.Join(n.Dir, "replays", "*.replay"))) {
			files++
			r, err := replay.Open(file)
			var result replay.Result
			if err == nil {
				result, err = r.Verify(f.tb.Context(), plugins(f.matchTicks)...)
			}
			if err != nil || r.Info().FromSave {
				f.tb.Errorf("%s does not verify from its first tick: %v", file, err)
				continue
			}
			if r.Info().EndsEarly {
				continue
			}
			id := idOf(rules, r.Info().Options)
			if other, twice := endings[id]; result.Ticks < int(f.matchTicks) || twice && !maps.Equal(other.Scores, result.Scores) {
				f.tb.Errorf("%s ends match %d of %s at tick %d with %v; another ending is %v", file, id, r.Info().Room, result.Ticks, result.Scores, other.Scores)
			}
			endings[id] = result
			f.checkResult(file, result)
		}
	}
	if n := len(f.backEnd.results); n != len(endings) {
		f.tb.Errorf("%d matches have %d results", len(endings), n)
	}
	for _, p := range f.players {
		p.locked(func() {
			for id := range p.ended {
				if _, ok := endings[id]; !ok {
					f.tb.Errorf("match %d of %s has no whole replay", id, p.room)
				}
			}
		})
		if s := p.Stats(); s.Desyncs > 0 {
			f.tb.Errorf("a player of %s: %+v", p.room, s)
		}
	}
	return len(endings), files
}

func (f *fleet) checkResult(file string, played replay.Result) {
	f.backEnd.mu.Lock()
	defer f.backEnd.mu.Unlock()
	r, total := f.backEnd.results[strings.TrimSuffix(filepath.Base(file), ".replay")], 0
	for _, score := range played.Scores {
		total += score
	}
	if r.Outcome != result.Won || r.Replay != filepath.Base(file) || r.Ticks != played.Ticks || r.Score != total {
		f.tb.Errorf("%s has %d ticks and %d points, and the result %+v", file, played.Ticks, total, r)
	}
}

func idOf(rules *game.Rules, o game.Options) int {
	w := must(game.New(rules, o))
	must(w.AddPlayer(1))
	w.Step()
	return matchID.In(w.Engine()).Get()
}

func clock() string { return time.Now().Format("15:04:05.000") }
