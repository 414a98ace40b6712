package command

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"
)

type replayInfoCommand struct {
	replayArgs
	PrintTuning bool `help:"Print only the recorded tuning, as a tuning file."`
}

func (*replayInfoCommand) Help() string {
	return `It does not run the match, and opens a replay whose plugins this program lacks.

Example:

  sortie replay info match.replay`
}

type replayReport struct {
	replayKeys
	Format       int            `json:"format"`
	Rules        int            `json:"rules"`
	Seed         uint64         `json:"seed"`
	Spawn        string         `json:"spawn,omitempty"`
	FirstWave    int            `json:"first_wave,omitempty"`
	Invulnerable bool           `json:"invulnerable,omitempty"`
	Choices      string         `json:"choices,omitempty"`
	Started      time.Time      `json:"started,omitzero"`
	Room         string         `json:"room,omitempty"`
	Plugins      []replayPlugin `json:"plugins"`
	Players      []replayPlayer `json:"players"`
	FromSave     bool           `json:"from_save,omitempty"`
	Skipped      int            `json:"skipped_ticks,omitempty"`
	Crashed      bool           `json:"crashed"`
	CrashedIn    string         `json:"crashed_in,omitempty"`
}

type replayPlugin struct {
	Name    string `json:"name"`
	Version int    `json:"version"`
}

func (p replayPlugin) String() string { return fmt.Sprint(p.Name, " ", p.Version) }

func (c *replayInfoCommand) Run(e *env) error {
	if c.PrintTuning && c.JSON {
		return usagef("give --print-tuning or --json, not both")
	}
	r, keys, err := c.open(e)
	if err != nil {
		return err
	}
	info := r.Info()
	if c.PrintTuning {
		_, err := io.WriteString(e.stdout, info.Tuning)
		return err
	}
	o := info.Options
	report := replayReport{
		replayKeys: keys, Format: info.FormatVersion, Rules: info.RulesVersion,
		Seed: o.Seed, Spawn: o.Spawn, FirstWave: o.Wave, Invulnerable: o.Invulnerable, Choices: o.Choices,
		Started: info.Started, Room: info.Room,
		Plugins: []replayPlugin{}, Players: []replayPlayer{}, Crashed: info.Crashed, CrashedIn: info.CrashedIn,
		FromSave: info.FromSave, Skipped: info.Skipped,
	}
	for _, p := range info.Plugins {
		report.Plugins = append(report.Plugins, replayPlugin{p.Name, p.Version})
	}
	for _, p := range info.Players {
		report.Players = append(report.Players, replayPlayer{ID: int(p.ID), Name: p.Name})
	}
	if c.JSON {
		return e.printJSON(report)
	}
	return report.write(e.stdout)
}

func (r *replayReport) write(to io.Writer) error {
	w := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "Length\t%s, %d ticks\n", tickTime(r.Ticks), r.Ticks)
	if r.FromSave {
		fmt.Fprintf(w, "Start\ta saved world, %s into the match\n", tickTime(r.Skipped))
	}
	if r.EndsEarly {
		fmt.Fprint(w, "End\tit ends early: its recording was cut off, or is still going on\n")
	} else if r.Crashed {
		fmt.Fprintf(w, "End\ta crash in %s\n", cmp.Or(r.CrashedIn, "the server"))
	}
	if !r.Started.IsZero() {
		fmt.Fprintf(w, "Started\t%s UTC, in room %s\n", r.Started.Format(time.DateTime), r.Room)
	}
	fmt.Fprintf(w, "Players\t%s\nSeed\t%d\n", listOrNone(r.Players), r.Seed)
	if r.Spawn != "" {
		fmt.Fprintf(w, "Option\t--spawn %s\n", r.Spawn)
	}
	if r.FirstWave != 0 {
		fmt.Fprintf(w, "Option\t--wave %d\n", r.FirstWave)
	}
	if r.Choices != "" {
		fmt.Fprintf(w, "Option\t--choose %q\n", r.Choices)
	}
	if r.Invulnerable {
		fmt.Fprint(w, "Option\t--invulnerable\n")
	}
	fmt.Fprintf(w, "Plugins\t%s\nVersions\tformat %d, rules %d\nHash\t%v\n", listOrNone(r.Plugins), r.Format, r.Rules, r.Hash)
	for _, difference := range r.Differences {
		fmt.Fprintf(w, "Differs\t%s\n", difference)
	}
	return w.Flush()
}

func listOrNone[T fmt.Stringer](items []T) string {
	var texts []string
	for _, item := range items {
		texts = append(texts, item.String())
	}
	return cmp.Or(strings.Join(texts, ", "), "none")
}
