//go:build js && !charsets

package charset

import (
	"errors"

	"golang.org/x/text/encoding"
)

func lookUp(string) (encoding.Encoding, error) {
	return nil, errors.New("this program was built without the tag " + Tag)
}
