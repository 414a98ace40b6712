// Package charset decodes files that declare an encoding other than UTF-8. The
// tables for that are large, so an exported game has them only if it uses them.
package charset

import (
	"io"
	"sync/atomic"
)

// Tag is the build tag that keeps the tables in a program for a browser.
const Tag = "charsets"

var used atomic.Bool

// Reader turns text in a named encoding into UTF-8. It fits xml.Decoder.CharsetReader.
func Reader(name string, text io.Reader) (io.Reader, error) {
	encoding, err := lookUp(name)
	if err != nil {
		return nil, err
	}
	used.Store(true)
	return encoding.NewDecoder().Reader(text), nil
}

// Used says whether this program has decoded a file, and so needs Tag.
func Used() bool { return used.Load() }
