package tuning

import (
	"strconv"
	"strings"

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
