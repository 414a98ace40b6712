package replay

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/server/game"
)

// keyFrameMemory is the most bytes of saved worlds in one KeyFrames.
const keyFrameMemory = 128 << 20

// KeyFrames are saved worlds along a replay, from which a playback can begin
// near any tick. They start a second apart, and are thinned to stay within
// 128 MiB. Goroutines may share them.
type KeyFrames struct {
	replay *Replay
	rules  *game.Rules
	memory int

	mu     sync.Mutex
	frames []keyFrame
	every  int // ticks
	size   int // bytes
	// Run has found the first agreed ticks to be as recorded, and then mismatch.
	agreed   int
	mismatch error
	broken   bool // the frames lack some of the state
}

type keyFrame struct {
	tick  int
	world []byte
	place place
}

// KeyFrames returns none yet: Run makes them. The plugins are as for Play.
func (r *Replay) KeyFrames(plugins ...ecs.Plugin) (*KeyFrames, error) {
	rules, _, err := r.rules(plugins)
	if err != nil {
		return nil, err
	}
	return &KeyFrames{replay: r, rules: rules, memory: keyFrameMemory, every: proto.TickRate}, nil
}

// Run plays the replay once, as fast as it can, and keeps key frames on the way.
// Call it on a goroutine of its own, once. It goes on past a mismatch, and stops
// at a crash or when ctx ends.
func (k *KeyFrames) Run(ctx context.Context) error {
	p, err := k.replay.play(k.rules)
	if err != nil {
		return err
	}
	last := k.replay.info.Ticks
	if k.replay.info.Crashed { // that tick may never return
		last--
	}
	for p.Ticks() < last && ctx.Err() == nil {
		err := p.Step()
		if _, differs := errors.AsType[*MismatchError](err); err != nil && !differs {
			return err
		}
		if err := k.offer(p, err); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (k *KeyFrames) offer(p *Playback, mismatch error) error {
	k.mu.Lock()
	k.mismatch = cmp.Or(k.mismatch, mismatch)
	if k.mismatch == nil {
		k.agreed = p.Ticks()
	}
	due := p.Ticks()%k.every == 0 && !k.broken
	k.mu.Unlock()
	if !due {
		return nil
	}
	saved, err := p.world.Save(nil)
	if err != nil {
		return err
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	frame := keyFrame{p.Ticks(), slices.Clone(saved), p.clone()} // the clone has no spare room
	k.frames, k.size = append(k.frames, frame), k.size+len(saved)
	for k.size > k.memory {
		k.thin()
	}
	return nil
}

// thin drops every second frame.
func (k *KeyFrames) thin() {
	k.every, k.size = 2*k.every, 0
	k.frames = slices.DeleteFunc(k.frames, func(f keyFrame) bool { return f.tick%k.every != 0 })
	for _, f := range k.frames {
		k.size += len(f.world)
	}
}

// before returns the latest frame that is not after a tick, or one with no world.
func (k *KeyFrames) before(tick int) keyFrame {
	k.mu.Lock()
	defer k.mu.Unlock()
	i, exact := slices.BinarySearchFunc(k.frames, tick, func(f keyFrame, tick int) int { return cmp.Compare(f.tick, tick) })
	if !exact {
		i--
	}
	if i < 0 || k.broken {
		return keyFrame{}
	}
	return k.frames[i]
}

// Toward returns the playback that has the fewest steps to go to a tick: from,
// which may be nil, or else a new one at a key frame or at the start.
func (k *KeyFrames) Toward(tick int, from *Playback) (*Playback, error) {
	frame := k.before(tick)
	if from != nil && frame.tick <= from.Ticks() && from.Ticks() <= tick {
		return from, nil
	}
	if frame.world == nil {
		return k.replay.play(k.rules)
	}
	world, _, err := game.Load(k.rules, frame.world)
	if err != nil {
		return nil, err
	}
	p := &Playback{world: world, place: frame.place.clone(), frames: k}
	p.ticks.Store(int64(frame.tick))
	return p, nil
}

// Mismatch returns the first *MismatchError that Run has met up to a tick, or nil.
// A playback that begins at a later key frame does not meet it.
func (k *KeyFrames) Mismatch(tick int) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	if tick <= k.agreed {
		return nil
	}
	return k.mismatch
}

// rerun deals with an error in a playback that began at a key frame. If the match
// was right there when it ran from its start, a plugin keeps state where no save
// sees it. The frames are then given up, and the playback runs again from the start.
func (k *KeyFrames) rerun(p *Playback, cause error) error {
	k.mu.Lock()
	hidden := p.Ticks() <= k.agreed && !errors.Is(cause, io.EOF)
	if hidden {
		k.broken, k.frames, k.size = true, nil, 0
	}
	k.mu.Unlock()
	if !hidden {
		return cause
	}
	again, err := k.replay.play(k.rules)
	for err == nil && again.Ticks() < p.Ticks() {
		err = again.Step()
	}
	if err == nil {
		p.world, p.place, p.frames = again.world, again.place, nil
	}
	return err
}
