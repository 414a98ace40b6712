package room

import (
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/result"
	"github.com/sortie-engine/sortie/systems/choice"
)

// results is how a room sees to it that each match has one. A result is stored
// with the room's ending, and stays in the stored room until it has been filed
// elsewhere. So whoever takes the room up, or clears it away, can report it again.
type results struct {
	// unfinished is the running match's result as of its last checkpoint, or nil.
	// Whoever swaps it out ends the match, and that can be a watchdog.
	unfinished atomic.Pointer[result.Result]
	unfiled    []*report
}

type report struct {
	*result.Result
	filed atomic.Bool
}

// waiting returns the results that are not known to be filed.
func (rs *results) waiting() (all []*result.Result) {
	rs.unfiled = slices.DeleteFunc(rs.unfiled, func(r *report) bool { return r.filed.Load() })
	for _, r := range rs.unfiled {
		all = append(all, r.Result)
	}
	return all
}

// maxUnfiled bounds what a room keeps while no store works.
const maxUnfiled = 16

// keep has a result stored with the room. The function that it returns reports it.
func (r *Room) keep(ended *result.Result) (send func()) {
	if r.Report == nil || ended == nil {
		return func() {}
	}
	rs, kept := &r.results, &report{Result: ended}
	rs.unfiled = append(rs.unfiled[max(len(rs.unfiled)-maxUnfiled+1, 0):], kept)
	return func() { r.Report(ended, func() { kept.filed.Store(true) }) }
}

// endMatch fixes the standings, and returns the result unless the match has had one.
func (r *Room) endMatch(now time.Time) *result.Result {
	r.match.standings.End(r.match.world, r.seats.name)
	ended := r.result(now)
	if r.results.unfinished.Swap(nil) == nil {
		return nil
	}
	return ended
}

// updateUnfinished brings the scores of a running match's result up to date.
func (r *Room) updateUnfinished(now time.Time) *result.Result {
	last := r.results.unfinished.Load()
	if last == nil {
		return nil
	}
	current := r.result(now)
	r.results.unfinished.CompareAndSwap(last, current)
	return current
}

// reportCrash is for any goroutine.
func (r *Room) reportCrash() {
	if last := r.results.unfinished.Swap(nil); last != nil && r.Report != nil {
		crashed := *last
		crashed.Outcome, crashed.Ended = result.Crashed, toSecond(time.Now())
		r.Report(&crashed, func() {})
	}
}

var outcomes = map[wire.Outcome]result.Outcome{wire.Undecided: result.Stopped, wire.Stopped: result.Stopped, wire.Won: result.Won, wire.Lost: result.Lost}

// result returns the match's, if it ended now.
func (r *Room) result(now time.Time) *result.Result {
	m, table := r.match, &r.match.standings
	table.Update(m.world, r.seats.name)
	all := &result.Result{
		ID: m.recording.matchID(), Game: r.shared.Name, Room: r.Code, Choices: m.world.Choices(), Node: r.shared.Node,
		Outcome: outcomes[table.Outcome], Stage: table.Wave, Score: table.Standings(0).Total(), Players: table.Players(r.seats.subject),
		Started: toSecond(time.Unix(m.recording.Started, 0)), Ended: toSecond(now), Ticks: int(m.world.Tick() - m.world.Options().FirstTick),
		Unranked: r.unranked(),
	}
	if recorded := m.recording.match.Load(); recorded != nil && r.shared.Record {
		all.Replay = recorded.FileName()
	}
	return all
}

func toSecond(t time.Time) time.Time { return t.UTC().Truncate(time.Second) }

// unranked returns the words of result.Result.Unranked.
func (r *Room) unranked() []string {
	world := r.match.world
	o := world.Options()
	words := map[string]bool{
		"invulnerable": o.Invulnerable, "spawn": o.Spawn != "", "seed": r.shared.Game.Seed != 0,
		"stage": o.Wave > 0 || practises(world), "slow": r.match.slowed,
		"lockstep": r.Lockstep, "develop": r.shared.Develop || r.shared.BadLink,
	}
	maps.DeleteFunc(words, func(_ string, applies bool) bool { return !applies })
	return slices.Sorted(maps.Keys(words))
}

// practises says whether the host chose a later stage to begin with, and the game has no table for that.
func practises(world *game.World) bool {
	start, declared := rules.Of(world.Engine()).Choices.Stage, world.Rules().BestScores()
	if start == nil || start.Value == 0 {
		return false
	}
	return declared == nil || !slices.ContainsFunc(declared.By, func(o *choice.Option) bool { return o.Name == start.Name() })
}

// LeftOver returns the results in a stored room that nobody will take up: those
// that it had yet to file, and that of a match which was still running.
func LeftOver(data []byte) []*result.Result {
	s, err := decodeStored(data)
	if err != nil {
		return nil
	}
	if s.Unfinished != nil {
		return append(s.Results, s.Unfinished)
	}
	return s.Results
}
