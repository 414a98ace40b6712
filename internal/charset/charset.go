// Package charset decodes files that declare an encoding other than UTF-8. The
// tables for that are large, so an exported game has them only if it uses them.
package charset

import (
	"io"

	"github.com/sortie-engine/sortie/internal/buildtag"
)

// Reader turns text in a named encoding into UTF-8. It fits xml.Decoder.CharsetReader.
func Reader(name string, text io.Reader) (io.Reader, error) {
	encoding, err := lookUp(name)
	if err != nil {
		return nil, err
	}
	buildtag.Charsets.Use()
	return encoding.NewDecoder().Reader(text), nil
}
