//go:build !js || charsets

package charset

import (
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
)

func lookUp(name string) (encoding.Encoding, error) { return htmlindex.Get(name) }
