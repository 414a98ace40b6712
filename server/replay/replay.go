// Package replay opens recorded matches and runs them again, bit for bit. A
// replay holds a match's seed, tuning and inputs, and a hash of its state for
// every second. "sortie serve --record" and "sortie sim --record" write them.
//
// Open a file, then Verify it, or Play it tick by tick and look at the world.
// KeyFrames let a viewer seek in it.
// docs/replays.md is the guide, and describes the format.
package replay

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/record/journal"
	"github.com/sortie-engine/sortie/server/internal/record/replayfile"
)

// FormatVersion is the newest format. This build reads every one up to it, and
// writes the oldest that can hold a match.
const FormatVersion = replayfile.Version

// A Replay is a recorded match. It never changes, and goroutines may share it.
type Replay struct {
	header  replayfile.Header
	records []byte
	info    Info
}

// Info describes a replay. Its texts hold no control characters.
type Info struct {
	// FormatVersion and RulesVersion are those of the program that wrote it.
	FormatVersion, RulesVersion int
	// Options are the world's, with its seed.
	Options game.Options
	// Plugins are those beyond the built-in game.
	Plugins []Plugin
	// Tuning is every number of the rules, as a tuning file.
	Tuning string
	// Started and Room are zero unless a server ran the match.
	Started time.Time
	Room    string
	// Players has the last holder of each player number, in their order.
	Players []Player
	// Ticks is the replay's length. There are 60 to a second.
	Ticks int
	// FromSave says that it begins with a saved world, after Skipped ticks of
	// its match. All other ticks are counted from there.
	FromSave bool
	Skipped  int
	// Hash is the last state hash recorded, or 0 if there is none.
	Hash uint64
	// EndsEarly says that the recording stops before its match did: the server
	// was killed, say, or is still writing.
	EndsEarly bool
	// Crashed says that the match ended with a panic or a hang in its last
	// tick. CrashedIn then names the system, if one was running.
	Crashed   bool
	CrashedIn string

	_ struct{} // fields will be added
}

// A Plugin is the name and version of a recorded plugin.
type Plugin struct {
	Name    string
	Version int

	_ struct{}
}

// A Player is someone who joined the match.
type Player struct {
	ID wire.PlayerID
	// Name is empty unless a server ran the match.
	Name string

	_ struct{}
}

// Open reads the replay in a file, whatever plugins and rules it was made with.
// A file that is cut short opens, and its Info says that it ends early. One that
// is damaged, or over the limits of 64 MiB and 24 hours, gives an error.
func Open(path string) (*Replay, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	r, err := Read(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

// Read is Open for a replay that is not in a file.
func Read(from io.Reader) (*Replay, error) {
	prefix, err := io.ReadAll(io.LimitReader(from, int64(replayfile.PrefixSize)))
	if err != nil {
		return nil, err
	}
	r := new(Replay)
	if r.info.FormatVersion, err = replayfile.CheckPrefix(prefix); err != nil {
		return nil, err
	}
	file, err := io.ReadAll(io.LimitReader(io.MultiReader(bytes.NewReader(prefix), from), replayfile.MaxSize+1))
	if err != nil {
		return nil, err
	}
	if len(file) > replayfile.MaxSize {
		return nil, fmt.Errorf("it is over the limit of %d MiB", replayfile.MaxSize>>20)
	}
	if r.header, r.records, err = replayfile.Split(file); err != nil {
		return nil, err
	}
	if err := r.scan(); err != nil {
		return nil, fmt.Errorf("it is damaged at tick %d: %w", r.info.Ticks, err)
	}
	return r, nil
}

// scan checks every record, so that playing them needs no checks.
func (r *Replay) scan() (err error) {
	info, hashed := &r.info, 0
	info.EndsEarly = true
	players := map[wire.PlayerID]string{}
	for rest := r.records; len(rest) > 0; {
		var record replayfile.Record
		if record, rest, err = replayfile.Next(rest); err != nil {
			return err
		}
		info.Ticks += record.Wait
		switch {
		case !info.EndsEarly:
			return errors.New("a record follows its end")
		case info.Ticks > replayfile.MaxTicks:
			return errors.New("it is over the limit of 24 hours")
		case info.Ticks-hashed > replayfile.HashEvery:
			return errors.New("a second has no state hash")
		case record.Op == journal.Join, record.Is(replayfile.NoteName):
			players[record.Player] = record.Text
		case record.Is(replayfile.NoteHash):
			info.Hash, hashed = record.Hash, info.Ticks
		case record.Is(replayfile.NoteEnd), record.Is(replayfile.NoteCrash):
			info.EndsEarly, info.Crashed, info.CrashedIn = false, record.Is(replayfile.NoteCrash), record.Text
		}
	}
	for id, name := range players {
		info.Players = append(info.Players, Player{ID: id, Name: name})
	}
	slices.SortFunc(info.Players, func(a, b Player) int { return int(a.ID) - int(b.ID) })
	return nil
}

// Info describes the replay.
func (r *Replay) Info() Info {
	info, h := r.info, &r.header
	info.RulesVersion, info.Options, info.Started, info.Room = h.RulesVersion, h.Options, h.Started, h.Room
	info.FromSave, info.Skipped = h.Start.World != nil, h.Start.Tick
	info.Tuning, info.Players = string(tuningFile(h.Tuning)), slices.Clone(info.Players)
	for _, p := range h.Plugins {
		info.Plugins = append(info.Plugins, Plugin{Name: p.Name, Version: p.Version})
	}
	return info
}
