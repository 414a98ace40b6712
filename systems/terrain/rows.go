package terrain

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Lines returns the rows of a map that is written as one text, in Go's back
// quotes or in an embedded file. It drops the tabs that indent a line, the blanks
// that end it, and the empty lines before the first row and after the last.
func Lines(text string) []string {
	text, _, _ = transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), text) // what is no text is reported as a wrong tile
	rows := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	for i, row := range rows {
		rows[i] = strings.TrimRight(strings.TrimLeft(strings.ReplaceAll(row, "\u00a0", " "), "\t"), " \t")
	}
	for len(rows) > 0 && rows[len(rows)-1] == "" {
		rows = rows[:len(rows)-1]
	}
	return rows[max(slices.IndexFunc(rows, func(row string) bool { return row != "" }), 0):]
}

// measure returns the length of the longest row, or what is wrong with one.
func measure(rows []string) (columns int, err error) {
	for y, row := range rows {
		rest := strings.TrimLeft(row, "#. ")
		switch {
		case strings.ContainsAny(row, "\r\n"):
			return 0, fmt.Errorf("row %d has a line break: terrain.Lines cuts a text into rows", y+1)
		case rest != "":
			return 0, fmt.Errorf("row %d has %.1q in column %d, which is not '#', '.' or a space", y+1, rest, len(row)-len(rest)+1)
		}
		columns = max(columns, len(row))
	}
	return columns, nil
}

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

// draw fills the columns that are thicker than depth. What is no digit is left for measure to report.
func draw(row []byte, thickness string, depth int) {
	for x, c := range []byte(thickness) {
		if c < '0' || c > '9' {
			row[x] = c
		} else if depth < int(c-'0') {
			row[x] = '#'
		}
	}
}
