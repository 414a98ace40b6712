package game

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/legacy"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/record/journal"
)

// Save appends the match to dst, which may be nil: its state, options, tuning
// and players. Call it between ticks. docs/saves.md is the guide.
func (w *World) Save(dst []byte) ([]byte, error) {
	h := saveHeader{Rules: w.rules.version, Options: w.options}
	for _, p := range w.rules.installed {
		h.Plugins = append(h.Plugins, savedPlugin{p.Name, p.Version})
	}
	for i := range w.seats {
		if s := &w.seats[i]; s.taken {
			saved := savedSeat{Player: wire.PlayerID(i + 1), Endpoint: s.endpoint}
			if s.sequenced {
				saved.Seq = &s.seq
			}
			h.Seats = append(h.Seats, saved)
		}
	}
	save, err := beginSave(dst, &h, w.rules.sheet.Values())
	if err == nil {
		save, err = w.engine.Save(save)
	}
	if err != nil {
		return dst, fmt.Errorf("cannot save the world: %w", err)
	}
	save = binary.LittleEndian.AppendUint32(save, saveChecksum(save[len(dst):]))
	if len(save)-len(dst) > maxSaveSize {
		return dst, fmt.Errorf("cannot save the world: it is over the limit of %d MiB", maxSaveSize>>20)
	}
	return save, nil
}

// Load returns a saved match, with r's plugins under the tuning and the version
// of the rules that it was saved with. If this program differs from the one that
// saved it, changes has a sentence for each thing that was dropped, defaulted or
// is otherwise not as it was. With none, the match goes on bit for bit.
//
// A save that is damaged, or cannot be carried over, gives an error with the
// cause. The checksum is no signature: load only what a program of yours saved.
func Load(r *Rules, save []byte) (w *World, changes []string, err error) {
	f, err := openSave(save)
	if err != nil {
		return nil, nil, cannotLoad(err)
	}
	r, err = r.asSaved(f)
	if err != nil {
		return nil, nil, cannotLoad(err)
	}
	options := f.Options
	options.Choices = "" // load sets them, and forgives one that is gone
	w, err = New(r, options)
	if err != nil {
		return nil, nil, cannotLoad(err)
	}
	changes, err = w.load(f)
	if err != nil {
		return nil, nil, cannotLoad(err)
	}
	return w, changes, nil
}

// Load replaces the match with a saved one, and reuses the world's memory. Unlike
// the function Load it keeps the world's own rules, and lists among the changes
// each tuning value that differs: this is how a match goes on with new numbers.
//
// A damaged save leaves the world as it was. One that is whole but cannot be
// carried over may leave it empty, and fit only for another Load or CopyFrom.
func (w *World) Load(save []byte) (changes []string, err error) {
	f, err := openSave(save)
	if err == nil {
		changes, err = w.load(f)
	}
	if err != nil {
		return nil, cannotLoad(err)
	}
	return changes, nil
}

func cannotLoad(cause error) error { return fmt.Errorf("cannot load the world: %w", cause) }

func (r *Rules) asSaved(f *saveFile) (*Rules, error) {
	if file := r.sheet.Overlay(f.tuning); file != nil {
		tuned, err := r.Tune(file)
		if err != nil {
			return nil, fmt.Errorf("this program does not accept its tuning: %w", err)
		}
		r = tuned
	}
	if f.Rules == r.version {
		return r, nil
	}
	return r.AtVersion(f.Rules)
}

func (w *World) load(f *saveFile) ([]string, error) {
	if err := w.rules.check(f.Options); err != nil {
		return nil, err
	}
	seats := make([]seat, len(w.seats))
	for _, s := range f.Seats {
		if s.Player < 1 || int(s.Player) > len(seats) {
			return nil, fmt.Errorf("it has player %d, and the rules have %d seats", s.Player, len(seats))
		}
		seats[s.Player-1] = seat{taken: true, endpoint: s.Endpoint, sequenced: s.Seq != nil}
		if s.Seq != nil {
			seats[s.Player-1].seq = *s.Seq
		}
	}
	journal.Replacing(w)
	var defaulted []string
	if err := w.configure(f.Options); err != nil {
		defaulted = []string{fmt.Sprintf("it goes on with the choices %q, as %v", w.options.Choices, err)}
	}
	dropped, err := w.engine.Load(f.state)
	if err != nil {
		clear(w.seats)
		return nil, err
	}
	w.seats = seats
	w.game.Choices.Show()
	return slices.Concat(w.rules.changesFrom(f), w.rules.sheet.ChangesFrom(f.tuning), defaulted, dropped), nil
}

// configure takes the options even if some of their Choices are wrong, which it reports.
func (w *World) configure(o Options) (err error) {
	o.Choices, err = w.game.Choices.Set(o.Choices)
	w.options = o
	legacy.Of(w.engine).Version = w.rules.version
	w.game.Configure(rules.Options{Spawn: o.Spawn, Wave: o.Wave, Invulnerable: o.Invulnerable})
	return err
}

func (r *Rules) changesFrom(f *saveFile) (changes []string) {
	change := func(format string, args ...any) { changes = append(changes, fmt.Sprintf(format, args...)) }
	if f.Rules != r.version {
		change("it was saved under rules version %d, and goes on under version %d", f.Rules, r.version)
	}
	for _, saved := range f.Plugins {
		switch i := slices.IndexFunc(r.installed, func(p ecs.PluginInfo) bool { return p.Name == saved.Name }); {
		case i < 0:
			change("the plugin %q is gone", saved.Name)
		case r.installed[i].Version != saved.Version:
			change("the plugin %q had version %d, and has version %d", saved.Name, saved.Version, r.installed[i].Version)
		}
	}
	for _, p := range r.installed {
		if !slices.ContainsFunc(f.Plugins, func(saved savedPlugin) bool { return saved.Name == p.Name }) {
			change("the plugin %q is new", p.Name)
		}
	}
	return changes
}

// Clone returns a world that goes on exactly as this one would, and shares
// nothing with it but the rules. To clone often, keep the clone and use CopyFrom.
func (w *World) Clone() (*World, error) {
	clone, err := New(w.rules, w.options)
	if err == nil {
		err = clone.CopyFrom(w)
	}
	if err != nil {
		return nil, err
	}
	return clone, nil
}

// CopyFrom makes the world a clone of another with the same Rules. It reuses the
// world's memory and as a rule allocates nothing, so that an agent can try out many
// futures. Goroutines may copy from one world at once, between its ticks.
func (w *World) CopyFrom(src *World) error {
	if w == src {
		return nil
	}
	if w.rules.sheet != src.rules.sheet || w.rules.version != src.rules.version {
		return errors.New("cannot copy a world that has other rules: make this one with its Clone")
	}
	if err := w.engine.CopyFrom(src.engine); err != nil {
		return fmt.Errorf("cannot copy the world: %w", err)
	}
	if w.options != src.options {
		_ = w.configure(src.options) // they are checked; it may set the state for a match's start
		return w.CopyFrom(src)
	}
	journal.Replacing(w)
	copy(w.seats, src.seats)
	return nil
}

// Digest is Hash together with all else that decides the future, such as the
// order of rows and the kind of a scheduled enemy. Under the same rules, options
// and inputs, worlds with equal digests stay equal.
func (w *World) Digest() ecs.Digest { return w.engine.Digest() }
