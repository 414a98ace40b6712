package host

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/wire"
)

type declared struct{ wire.Catalogue }

// Declared returns what the engine's own plugins add to a world's catalogue, in Install.
func Declared(w *ecs.World) *wire.Catalogue { return &ecs.Resource[declared](w).Catalogue }

// CheckText returns an error that names field unless the catalogue can carry text.
func CheckText(field, text string) error {
	switch {
	case len(text) > wire.MaxTextLength:
		return fmt.Errorf("its %s has %d bytes, and the limit is %d", field, len(text), wire.MaxTextLength)
	case !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl):
		return fmt.Errorf("its %s %q must be one line of UTF-8 text", field, text)
	}
	return nil
}
