// Package suggest finds the name or the character that was probably meant.
package suggest

import "strings"

// longest is how much of a name is compared, which bounds the work.
const longest = 80

// Nearest returns the known name that is nearest to a misspelt one, or false if
// none is near. One that was only cut short, or lacks its dotted prefix, is near.
func Nearest(name string, known []string) (string, bool) {
	best, least := "", 4
	for _, k := range known {
		d := distance(name[:min(len(name), longest)], k)
		if strings.HasSuffix(k, "."+name) || strings.HasPrefix(k, name) {
			d = min(d, 2)
		}
		if d < least {
			best, least = k, d
		}
	}
	return best, best != ""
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
