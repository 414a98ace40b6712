//go:build !js

package assets

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // for image.Decode
	"image/jpeg"
	_ "image/png" // for image.Decode

	_ "golang.org/x/image/webp" // for image.DecodeConfig

	"github.com/sortie-engine/sortie/internal/limit"
)

// measures says that a picture's size is known.
const measures = true

// measure returns a picture's size, and finds damage in it. Like a browser, it
// knows the format by the content.
func measure(content []byte) (image.Point, error) {
	c, format, err := image.DecodeConfig(bytes.NewReader(content))
	switch {
	case errors.Is(err, image.ErrFormat):
		err = errors.New("it is no PNG, JPEG, WebP or GIF picture")
	case err != nil:
	case min(c.Width, c.Height) < 1 || max(c.Width, c.Height) > limit.ImageSide:
		return image.Point{}, fmt.Errorf("is %d × %d px, and the limit is %d each way", c.Width, c.Height, limit.ImageSide)
	case format != "webp":
		_, _, err = image.Decode(bytes.NewReader(content))
		if _, beyondGo := errors.AsType[jpeg.UnsupportedError](err); beyondGo {
			err = nil
		}
	case int64(binary.LittleEndian.Uint32(content[4:])) > int64(len(content)-8): // Go cannot decode one that is animated
		err = errCut
	}
	if err != nil {
		return image.Point{}, fmt.Errorf("is damaged: %w", err)
	}
	return image.Pt(c.Width, c.Height), nil
}
