package client

import (
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

// deadAfter is how many steps a server may be silent.
const deadAfter = 40

// A clock follows the server's cycles, and runs on its alarm when they fail to come.
type clock struct {
	alarm  *time.Timer
	due    time.Time // of the alarm
	silent int       // alarms since the last message

	mode   wire.Mode
	tick   uint32 // the newest that the server has told
	cycle  int64  // of that tick
	forced int64  // cycles that the alarm has added since
}

func (k *clock) dead() bool { return k.silent > deadAfter }

func (k *clock) now() (cycle int64, tick uint32) {
	return k.cycle + k.forced, k.tick + uint32(k.forced)*proto.TicksPerCycle
}

func (k *clock) set(due time.Time) {
	k.due = due
	k.alarm.Reset(time.Until(due))
}

// paced says whether the server's snapshots set the pace.
func (c *Client) paced() bool { return c.clock.mode == wire.Playing && !c.welcome.Lockstep }

// heard notes a message from the server.
func (c *Client) heard() {
	c.clock.silent = 0
	if c.paced() && c.ctx.Err() == nil {
		c.clock.set(time.Now().Add(c.welcome.Step + c.options.Margin))
	}
}

func (c *Client) onAlarm() {
	c.mu.Lock()
	defer c.mu.Unlock()
	k, now := &c.clock, time.Now()
	if c.ctx.Err() != nil || now.Before(k.due) { // a message came as it rang
		return
	}
	// Keep to the beat, unless this process itself was held up.
	if next := k.due.Add(c.welcome.Step); next.After(now) {
		k.set(next)
	} else {
		k.set(now.Add(c.welcome.Step))
	}

	k.silent++
	c.queueRequest(requestSay) // or in a break the next line would replace it
	switch {
	case k.dead():
		c.lose(ErrServerDead)
		c.wake()
	case !c.paced():
		c.sendActions(!c.welcome.Lockstep)
	case c.options.LosingPackets:
		k.forced++
		c.report(Report{Kind: CycleForced, Cycles: 1})
		c.sendActions(true)
		c.latest = nil
		c.pushData(c.view())
		c.wake()
	}
	// Past a stopped room's interval, so that heartbeats ride on its snapshots.
	c.sendInput(proto.QuietStep, true)
}

// onStamp applies the mode and then the time of a snapshot or state that has
// just been applied. fresh says that the view is worth showing even if both stand.
func (c *Client) onStamp(s proto.Stamp, newMatch, fresh bool) {
	k := &c.clock
	wasPaced := c.paced()
	if newMatch || s.Mode != k.mode {
		k.mode, fresh = s.Mode, true
		c.pushData(ModeChange{Mode: s.Mode, Match: s.Match})
		if wasPaced && !c.paced() {
			k.set(time.Now().Add(c.welcome.Step))
		}
	}

	passed := int64(int32(s.Tick-k.tick)) / proto.TicksPerCycle
	if newMatch {
		k.cycle, k.forced, passed = int64(s.Tick/proto.TicksPerCycle), 0, 0
	}
	// A repeat of the last cycle says nothing of the time, unless it stops the game.
	newCycle := passed > k.forced
	if passed != 0 || fresh {
		c.correct(passed)
		k.tick, k.cycle, k.forced, c.latest = s.Tick, k.cycle+passed, 0, nil
	}
	if newCycle && !c.welcome.Lockstep {
		c.sendActions(true)
	}
	c.sendInput(proto.Heartbeat-c.welcome.Step/2, newCycle)

	c.events = c.world.TakeEvents(c.events[:0])
	for _, e := range c.events {
		c.pushData(e)
	}
	if passed != 0 || fresh {
		c.pushData(c.view())
		c.input.delay = 0
	}
}

// correct reports how the clock stood when the server's had moved on by passed cycles.
func (c *Client) correct(passed int64) {
	if passed > 0 {
		c.stats.count(passed)
	}
	if passed > 1 {
		c.report(Report{Kind: CyclesMissed, Cycles: int(passed - 1)})
	}
	switch forced := c.clock.forced; {
	case forced > max(passed, 0):
		c.report(Report{Kind: ClockAhead, Cycles: int(forced - passed)})
	case forced > 0 && forced < passed-1:
		c.report(Report{Kind: ClockBehind, Cycles: int(passed - 1 - forced)})
	}
}
