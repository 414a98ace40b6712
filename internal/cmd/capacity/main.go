// Capacity measures what players cost a server that has one core, and finds
// how many it holds. The bots run in a second process, on loopback. It needs
// Linux, for /proc, and a machine that is otherwise idle.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"time"
)

// What a player who is "held" must get.
const (
	leastSnapshots = 19.5 // a second
	mostDelay      = 120  // ms, at the 99th percentile
)

const (
	stormPlayers = 16
	firstPlayers = 400
	morePlayers  = 100 // in each round
	maxPlayers   = 8000
	maxMisses    = 2 // rounds in a row, since one can be a hiccup of the machine
)

func main() {
	log.SetFlags(0)
	players := flag.Int("players", 0, "measure this many players only")
	duration := flag.Duration("duration", 20*time.Second, "how long each measurement lasts")
	storm := flag.String("storm", "", "also measure this server, whose rooms have a storm of bullets")
	campaign := flag.String("campaign", "", "also measure what storing costs this server")
	storeOnly := flag.Bool("storing", false, "measure only what storing costs")
	flag.Parse()
	if flag.NArg() != 1 || *players < 0 || *players > maxPlayers || *duration < time.Second || *duration > time.Hour {
		log.Fatalf("usage: capacity [-players 1..%d] [-duration 1s..1h] [-storm SERVER] [-campaign SERVER] [-storing] SORTIE", maxPlayers)
	}
	if *storeOnly {
		showStoring(cmp.Or(*players, firstPlayers), *duration, flag.Arg(0), *campaign)
		return
	}

	const row = "%-8v %7v %9v %14v %11v %12v %13v %8v %7v\n"
	fmt.Printf(row, "", "players", "% of core", "µs/player-s", "KiB/player", "snapshots/s", "delay p99 ms", "desyncs", "bots %")
	show := func(name string, l load) result {
		r, err := measure(cmp.Or(l.binary, flag.Arg(0)), l, *duration)
		if err != nil {
			log.Fatal(err)
		}
		n := float64(max(l.players, 1))
		cells := []any{
			name, l.players, fmt.Sprintf("%.1f", 100*r.cores), int(r.cores * 1e6 / n), int(r.residentKiB / n),
			r.Snapshots, r.Delay, r.Desyncs, int(100 * r.botCores),
		}
		if l.players == 0 {
			copy(cells[3:], []any{"", "", "", "", "", ""})
		}
		fmt.Printf(row, cells...)
		return r
	}
	if *players > 0 {
		show("playing", load{players: *players})
		return
	}
	show("idle", load{})
	show("lobby", load{players: firstPlayers, lobby: true})
	if *storm != "" {
		show("storm", load{players: stormPlayers, binary: *storm})
	}
	held := 0
	for n := firstPlayers; n <= min(max(held, firstPlayers)+maxMisses*morePlayers, maxPlayers); n += morePlayers {
		if show("playing", load{players: n}).held(n) {
			held = n
		}
	}
	fmt.Printf("\nOne core holds %d players at %v snapshots a second or more, with an input delay p99 of %d ms or less and no desync.\n",
		held, leastSnapshots, mostDelay)
	compareCores(flag.Arg(0), *duration)
	showStoring(firstPlayers, *duration, flag.Arg(0), *campaign)
}

func (r result) held(players int) bool {
	return r.Joined == players && r.Snapshots >= leastSnapshots && r.Delay <= mostDelay && r.Desyncs+r.Disconnects == 0
}
