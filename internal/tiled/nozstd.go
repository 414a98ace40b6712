//go:build js && !zstd

package tiled

import (
	"io"

	"github.com/sortie-engine/sortie/internal/buildtag"
)

func readZstd(io.Reader, int64) ([]byte, error) { return nil, buildtag.Zstd.Missing() }
