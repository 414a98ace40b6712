//go:build js && !charsets

package charset

import (
	"golang.org/x/text/encoding"

	"github.com/sortie-engine/sortie/internal/buildtag"
)

func lookUp(string) (encoding.Encoding, error) {
	return nil, buildtag.Charsets.Missing()
}
