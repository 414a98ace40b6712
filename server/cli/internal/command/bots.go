package command

import (
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/server/cli/internal/bots"
	"github.com/sortie-engine/sortie/server/internal/front/token"
)

const maxBots = 20_000

type botsCommand struct {
	Server        string        `default:"127.0.0.1:4242" help:"The server's HOST:PORT."`
	Pin           string        `placeholder:"HEX" help:"SHA-256 of its certificate. Not needed on loopback, or if a CA vouches for it."`
	Token         string        `help:"A join token, if the server demands one. It seats one bot."`
	JoinKey       string        `placeholder:"FILE" help:"The server's key, to mint each bot a token of its own."`
	TokenAudience string        `placeholder:"NAME" help:"The service that those tokens are for, as the server was told."`
	Players       int           `default:"4" help:"How many bots, up to 20000."`
	Room          string        `placeholder:"CODE" help:"The room that all ask for; those refused are counted. Quick play by default."`
	Duration      time.Duration `default:"10s" help:"How long to play, from when all have joined."`
	LosingPackets bool          `help:"Force a cycle when a snapshot is late."`
	Lockstep      bool          `help:"Play in lockstep rooms, as fast as the server allows."`
	Idle          bool          `help:"Never say ready, to measure rooms in their lobby."`
	Skilled       bool          `help:"Play as the bots of sim do, and not at random. That takes far more of the bots' own CPU."`
	JSON          bool          `help:"Print the summary as one JSON object."`
}

func (*botsCommand) Help() string {
	return `Each bot keeps SHOOT down, turns about four times a second, answers what it is asked, readies up, and starts again after a game over.

Example:

  sortie bots --players 8 --duration 1m`
}

func (c *botsCommand) Run(e *env) error {
	if c.Players < 1 || c.Players > maxBots || c.Duration <= 0 {
		return usagef("--players must be from 1 to %d, and --duration above 0", maxBots)
	}
	if c.Room != "" {
		if _, err := proto.RoomCode(c.Room); err != nil {
			return usagef("--room: %v", err)
		}
	}
	mint, err := c.minter()
	if err != nil {
		return err
	}
	defer collectAt(400)() // lest the bots' own collections show as the server's delay
	joining := e.progress(c.Players, "joining")
	crowd, err := bots.Join(e.ctx, bots.Options{
		Address: c.Server, Players: c.Players, Idle: c.Idle, Skilled: c.Skilled, Token: mint, Joined: func() { _ = joining.Add(1) },
		Client: client.Options{Pin: c.Pin, Room: c.Room, LosingPackets: c.LosingPackets, Lockstep: c.Lockstep},
	})
	_ = joining.Finish()
	if err != nil {
		return err
	}
	fmt.Fprintf(e.stderr, "%d of %d bots have joined; playing for %v\n", crowd.Size(), c.Players, c.Duration)
	playing := e.progress(int(c.Duration.Seconds()), "playing")
	summary := crowd.Play(e.ctx, c.Duration, func() { _ = playing.Add(1) })
	_ = playing.Finish()

	if c.JSON {
		err = e.printJSON(summary)
	} else {
		err = printBots(e, summary)
	}
	switch {
	case err != nil:
		return err
	case summary.Joined == 0:
		return fmt.Errorf("no bot was admitted: %w", summary.Failure)
	case summary.Lost > 0:
		return fmt.Errorf("%d bots lost the server: %w", summary.Lost, summary.Failure)
	case summary.Desyncs > 0:
		return errors.New("views went out of sync with the server")
	}
	return nil
}

// minter returns what gives each bot its token.
func (c *botsCommand) minter() (func(name string) string, error) {
	if c.JoinKey == "" || c.Token != "" {
		return func(string) string { return c.Token }, nil
	}
	key, err := readJoinKey(c.JoinKey)
	return func(name string) string {
		grant := token.Grant{Subject: "bot-" + rand.Text(), Name: name, Audience: c.TokenAudience}
		minted, _ := token.Mint(key, grant, time.Now().Add(time.Hour)) // the key has been checked
		return minted
	}, err
}

func printBots(e *env, s bots.Summary) error {
	var reasons []string
	for _, reason := range slices.Sorted(maps.Keys(s.Refusals)) {
		reasons = append(reasons, fmt.Sprintf("  %s: %d", proto.Printable(string(reason)), s.Refusals[reason]))
	}
	w := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "Joined\t%d\n", s.Joined)
	fmt.Fprintf(w, "Refused\t%d%s\n", s.Refused, strings.Join(reasons, ""))
	fmt.Fprintf(w, "Rooms\t%d\n", s.Rooms)
	fmt.Fprintf(w, "Matches\t%d in %.1f s, up to wave %d\n", s.Matches, s.Seconds, s.Wave)
	fmt.Fprintf(w, "Snapshots\t%.1f a second for each player, of %.0f bytes\n", s.SnapshotsPerSecond, s.BytesPerSnapshot)
	fmt.Fprintf(w, "Ticks\t%.1f a second\n", s.TicksPerSecond)
	fmt.Fprintf(w, "Input delay\t%.0f ms median, %.0f ms p99\n", s.InputDelayP50, s.InputDelayP99)
	fmt.Fprintf(w, "Cycles\t%d missed, %d forced\n", s.MissedCycles, s.ForcedCycles)
	fmt.Fprintf(w, "Disconnects\t%d\n", s.Disconnects)
	fmt.Fprintf(w, "Desyncs\t%d\n", s.Desyncs)
	return w.Flush()
}
