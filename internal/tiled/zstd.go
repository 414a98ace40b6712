//go:build !js || zstd

package tiled

import (
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"

	"github.com/sortie-engine/sortie/internal/buildtag"
)

// readZstd unpacks at most limit bytes.
func readZstd(from io.Reader, limit int64) ([]byte, error) {
	buildtag.Zstd.Use()
	d, _ := zstd.NewReader(from, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(4*MaxCells)) // valid options
	defer d.Close()
	raw, err := io.ReadAll(io.LimitReader(d, limit))
	if errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		err = errTooManyCells
	}
	return raw, err
}
