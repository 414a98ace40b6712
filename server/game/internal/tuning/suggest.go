package tuning

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/sortie-engine/sortie/internal/suggest"
)

// maxShown is how much of a user's text a message repeats.
const maxShown = 80

func quote(text string) string {
	if len(text) > maxShown {
		text = strings.ToValidUTF8(text[:maxShown], "") + "…"
	}
	return strconv.Quote(text)
}

// hint returns what to append to a message about an unknown name.
func hint(name string, known []string) string {
	if near, ok := suggest.Nearest(name, known); ok {
		return ": did you mean " + quote(near) + "?"
	}
	return `: "sortie tuning" lists them all`
}

// commaInNumber finds a value such as 0,3 or 1,500.
func commaInNumber(code string) bool {
	_, value, _ := strings.Cut(code, "=")
	before, after, _ := strings.Cut(strings.TrimLeft(value, " \t+-"), ",")
	return before != "" && strings.Trim(before, digits) == "" && strings.IndexAny(after, digits) == 0
}

// explain says why a line is not TOML. The parser's own words name one byte of
// a character, and so mislead unless that is ASCII.
func explain(line string, err *unstable.ParserError) string {
	code, _, _ := strings.Cut(line, "#")
	if strings.ContainsRune(code, utf8.RuneError) {
		return suggest.SaveAsUTF8
	}
	why, odd := suggest.Retype(code)
	switch {
	case odd:
	case commaInNumber(code):
		why = "write a number with no comma, as in 1500 or 0.3"
	default:
		why = strings.Trim(strconv.QuoteToGraphic(err.Message), `"`)
	}
	return "in " + quote(strings.TrimSpace(line)) + ", " + why
}
