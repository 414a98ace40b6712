package paint

import (
	"bytes"
	"image"
	"image/png"
	"log"
)

// PNG returns a picture as a file's content. It ends the program if the picture is empty.
func PNG(picture image.Image) []byte {
	var b bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&b, picture); err != nil {
		log.Fatal(err)
	}
	return b.Bytes()
}
