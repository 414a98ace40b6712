package tiled

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// decodeChunks returns the cells of a tile layer. That of a finite map is one chunk.
func (r *reader) decodeChunks(l *layer) ([]chunk, error) {
	chunks := slices.Concat(l.Chunks, l.XML.Chunks)
	if !r.doc.Infinite && len(chunks) == 0 {
		whole := chunk{Width: cmp.Or(l.Width, r.doc.Width), Height: cmp.Or(l.Height, r.doc.Height), cellData: l.XML.cellData}
		whole.Data = l.Data
		chunks = []chunk{whole}
	}
	for i := range chunks {
		c := &chunks[i]
		if min(c.Width, c.Height) < 1 || max(c.Width, c.Height) > MaxSide || max(c.X, c.Y) > farthest || min(c.X, c.Y) < -farthest {
			return nil, fmt.Errorf("has %d × %d tiles at %d, %d, and a map has 1 to %d each way", c.Width, c.Height, c.X, c.Y, MaxSide)
		}
		want := c.Width * c.Height
		if r.cells += want; r.cells > MaxCells {
			return nil, errTooManyCells
		}
		var err error
		if c.cells, err = c.decode(cmp.Or(l.Encoding, l.XML.Encoding), cmp.Or(l.Compression, l.XML.Compression), want); err != nil {
			return nil, err
		}
		if len(c.cells) != want {
			return nil, fmt.Errorf("has %d tiles where %d × %d belong", len(c.cells), c.Width, c.Height)
		}
	}
	return chunks, nil
}

var errTooManyCells = fmt.Errorf("is too large when unpacked: the limit is %d tiles in all layers together", MaxCells)

func (d *cellData) decode(encoding, compression string, want int) (cells []uint32, err error) {
	text := d.Text
	switch {
	case bytes.HasPrefix(d.Data, []byte(`"`)):
		_ = json.Unmarshal(d.Data, &text) // it is a string
	case d.Data != nil:
		text, encoding = strings.Trim(string(d.Data), "[]"), "csv"
	}
	switch encoding {
	case "":
		for _, tile := range d.Tiles {
			cells = append(cells, tile.GID)
		}
	case "csv":
		for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
			cell, err := strconv.ParseUint(field, 10, 32)
			if err != nil {
				return nil, fmt.Errorf("has %.20q where the number of a tile belongs", field)
			}
			cells = append(cells, uint32(cell))
		}
	case "base64":
		raw, err := unpack(text, compression, 4*want)
		if err != nil {
			return nil, err
		}
		for ; len(raw) >= 4; raw = raw[4:] {
			cells = append(cells, binary.LittleEndian.Uint32(raw))
		}
	default:
		return nil, fmt.Errorf("has the encoding %.20q, which is not csv or base64", encoding)
	}
	return cells, nil
}

// unpack returns at most size bytes.
func unpack(text, compression string, size int) (raw []byte, err error) {
	from := base64.NewDecoder(base64.StdEncoding, strings.NewReader(strings.Join(strings.Fields(text), "")))
	read := func(from io.Reader, limit int64) ([]byte, error) { return io.ReadAll(io.LimitReader(from, limit)) }
	switch compression {
	case "":
	case "gzip":
		from, err = gzip.NewReader(from)
	case "zlib":
		from, err = zlib.NewReader(from)
	case "zstd":
		read = readZstd
	default:
		return nil, fmt.Errorf("has the compression %.20q, which is not gzip, zlib or zstd", compression)
	}
	if err == nil {
		raw, err = read(from, int64(size)+1)
	}
	if len(raw) > size || errors.Is(err, errTooManyCells) {
		return nil, fmt.Errorf("is too large when unpacked: it should have %d tiles", size/4)
	}
	if err != nil {
		return nil, fmt.Errorf("is damaged: %w", err)
	}
	return raw, nil
}

// painted yields the place and the content of each cell of a layer that has a tile.
func (l *tileLayer) painted(yield func(image.Point, uint32) bool) {
	for _, c := range l.chunks {
		for i, cell := range c.cells {
			if cell&gidMask != 0 && !yield(image.Pt(c.X+i%c.Width, c.Y+i/c.Width), cell) {
				return
			}
		}
	}
}
