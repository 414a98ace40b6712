package command

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/sortie-engine/sortie/server/internal/directory"
)

type nodesCommand struct {
	NATS natsFlags `embed:""`
	JSON bool      `help:"Print the nodes as one JSON object."`
}

func (*nodesCommand) Help() string {
	return `It reads the room directory, and writes nothing. Open seats are those that quick play can fill.
A node is unreachable if most of the others cannot get through to its address. It differs in
its plugins, tuning or join key if most of the others have another.

Example:

  sortie nodes --nats nats://127.0.0.1:4222`
}

func (c *nodesCommand) Run(e *env) error {
	if c.NATS.URL == "" {
		return usagef("give --nats the URL that the nodes were started with")
	}
	if err := c.NATS.check(); err != nil {
		return err
	}
	nodes, skipped, err := directory.List(e.ctx, c.NATS.access())
	if err != nil {
		return err
	}
	for _, why := range skipped {
		fmt.Fprintf(e.stderr, "sortie: %v\n", why)
	}
	if c.JSON {
		return e.printJSON(map[string]any{"nodes": nodeRows(nodes)})
	}
	if len(nodes) == 0 {
		fmt.Fprintln(e.stderr, "No node is registered. Start one with: sortie serve --nats URL")
		return nil
	}
	w := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "NODE\tADDRESS\tSTATE\tPLAYERS\tROOMS\tSPECTATORS\tOPEN SEATS\tLOAD\tDIFFERS IN\tGAME")
	for _, n := range nodeRows(nodes) {
		load := "-"
		if n.Load > 0 {
			load = fmt.Sprint(n.Load, "%")
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%d/%d\t%d/%d\t%d/%d\t%d\t%s\t%s\t%s\n",
			n.ID, n.Address, n.State, n.Players, n.MaxPlayers, n.Rooms, n.MaxRooms, n.Spectators, n.MaxSpectators, n.OpenSeats,
			load, cmp.Or(strings.Join(n.DiffersIn, ", "), "-"), n.Game)
	}
	return w.Flush()
}

type nodeRow struct {
	ID            string   `json:"id"`
	Address       string   `json:"address"`
	Pin           string   `json:"pin"`
	State         string   `json:"state"`
	Players       int      `json:"players"`
	MaxPlayers    int      `json:"max_players"`
	Rooms         int      `json:"rooms"`
	MaxRooms      int      `json:"max_rooms"`
	Spectators    int      `json:"spectators"`
	MaxSpectators int      `json:"max_spectators"`
	OpenSeats     int      `json:"open_seats"`
	Load          int      `json:"load_percent"`
	DiffersIn     []string `json:"differs_in"`
	Game          string   `json:"game"`
}

func nodeRows(nodes []directory.Node) []nodeRow {
	rows := []nodeRow{}
	for _, n := range nodes {
		state, open := "ready", n.RealTime.Players+n.Lockstep.Players
		switch {
		case n.Draining:
			state, open = "draining", 0
		case directory.MissedByMost(n.ID, n.Game, nodes):
			state, open = "unreachable", 0
		case n.Players.Full():
			state, open = "full", 0
		case n.Overloaded:
			state = "overloaded"
		}
		rows = append(rows, nodeRow{
			n.ID, n.Address, n.Pin, state, n.Players.Now, n.Players.Max, n.Rooms.Now, n.Rooms.Max, n.Spectators.Now, n.Spectators.Max, open,
			n.Load, differsIn(n, nodes), n.Game,
		})
	}
	return rows
}

// differsIn names what a node has in common with fewer than half of the others of its game.
func differsIn(node directory.Node, nodes []directory.Node) []string {
	others, against := 0, map[string]int{}
	for _, n := range nodes {
		if n.ID != node.ID && n.Game == node.Game {
			others++
			for _, what := range node.Setup.Differences(n.Setup) {
				against[what]++
			}
		}
	}
	odd := []string{}
	for what, n := range against {
		if 2*n > others {
			odd = append(odd, what)
		}
	}
	slices.Sort(odd)
	return odd
}
