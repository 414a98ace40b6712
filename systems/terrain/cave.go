package terrain

import "strings"

// Cave returns the rows of a map that is so many blocks high, from the thickness
// of its ceiling and of its floor: a digit for each column.
func Cave(height int, ceiling, floor string) []string {
	rows := make([]string, min(max(height, 0), maxRows+1))
	for y := range rows {
		row := []byte(strings.Repeat(".", max(len(ceiling), len(floor))))
		draw(row, ceiling, y)
		draw(row, floor, len(rows)-1-y)
		rows[y] = string(row)
	}
	return rows
}

// draw fills the columns that are thicker than depth. What is no digit is left for Scroll to report.
func draw(row []byte, thickness string, depth int) {
	for x, c := range []byte(thickness) {
		if c < '0' || c > '9' {
			row[x] = c
		} else if depth < int(c-'0') {
			row[x] = '#'
		}
	}
}
