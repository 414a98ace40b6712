package sim

import (
	"fmt"
	"io"
	"text/tabwriter"
)

// maxWaveRows keeps a long match's table on a screen or two.
const maxWaveRows = 40

// WriteTable writes the report for people.
func (r *Report) WriteTable(to io.Writer) error {
	n := float64(r.Matches)
	if r.Matches == 1 {
		result := "still alive"
		if r.Lost == 1 {
			result = "game over"
		} else if r.Won == 1 {
			result = "won"
		}
		fmt.Fprintf(to, "Result   %s in wave %d, with a score of %d\nSeed     %d\n", result, r.Waves, r.Score, r.Seed)
	} else {
		fmt.Fprintf(to, "Result   %d of %d matches lost, %d won; on average wave %.1f, with a score of %.0f\nSeeds    %d to %d\n",
			r.Lost, r.Matches, r.Won, float64(r.Waves)/n, float64(r.Score)/n, r.Seed, r.Seed+uint64(r.Matches-1))
	}
	fmt.Fprintf(to, "Players  %d\nTicks    %d\nHash     %v\n", r.Players, r.Ticks, r.Hash)

	w := tabwriter.NewWriter(to, 0, 0, 2, ' ', tabwriter.AlignRight)
	if r.Matches > 1 {
		fmt.Fprint(w, "\nWave\tReached\tLost\tSurvival\tDamage\tDeaths\t\n")
		for _, v := range r.Survival[:min(len(r.Survival), maxWaveRows)] {
			fmt.Fprintf(w, "%d\t%d\t%d\t%.1f%%\t%d\t%d\t\n", v.Wave, v.Reached, v.Lost, 100*v.Survival, v.Damage, v.Deaths)
		}
		if more := len(r.Survival) - maxWaveRows; more > 0 {
			fmt.Fprintf(w, "  and %d more, which --json has\n", more)
		}
	}
	fmt.Fprint(w, "\nKind\tSpawned\tKilled\tEscaped\tDamage\tDamage each\tDeaths\t\n")
	for _, k := range r.Kinds {
		each := "-"
		if k.Spawned > 0 {
			each = fmt.Sprintf("%.1f", float64(k.Damage)/float64(k.Spawned))
		}
		fmt.Fprintf(w, "%s\t%d\t%d\t%d\t%d\t%s\t%d\t\n", k.Name, k.Spawned, k.Killed, k.Escaped, k.Damage, each, k.Deaths)
	}
	return w.Flush()
}
