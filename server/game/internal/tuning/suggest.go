package tuning

import (
	"strconv"
	"strings"
)

// maxShown is how much of a user's text a message repeats.
const maxShown = 80

func quote(text string) string {
	if len(text) > maxShown {
		text = strings.ToValidUTF8(text[:maxShown], "") + "…"
	}
	return strconv.Quote(text)
}

// suggest returns a hint to append to a message about an unknown name: the
// nearest known one, or one that only lacks its table.
func suggest(name string, known []string) string {
	best, least := "", 4
	for _, k := range known {
		d := distance(name[:min(len(name), maxShown)], k)
		if strings.HasSuffix(k, "."+name) || strings.HasPrefix(k, name) {
			d = min(d, 2)
		}
		if d < least {
			best, least = k, d
		}
	}
	if best == "" {
		return `: "sortie tuning" lists them all`
	}
	return ": did you mean " + quote(best) + "?"
}

// distance counts the insertions, deletions and substitutions from a to b.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
