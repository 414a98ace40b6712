package tiled

// The parts of Tiled's files that are read. One type serves for both XML and
// JSON, and has a field for each where they differ.

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/sortie-engine/sortie/internal/assetfs"
)

// decode reads a file of either form, which is known by its first character:
// both are saved under several extensions.
func decode(fsys fs.FS, name string, into any) error {
	text, err := assetfs.ReadText(fsys, name)
	if err != nil {
		return err
	}
	switch start := bytes.TrimSpace(text); {
	case bytes.HasPrefix(start, []byte("{")):
		return assetfs.DecodeJSON(text, into)
	case !bytes.HasPrefix(start, []byte("<")):
		return errors.New("is neither XML nor JSON: save it with Tiled")
	}
	d := xml.NewDecoder(bytes.NewReader(text))
	d.CharsetReader = func(_ string, utf8 io.Reader) (io.Reader, error) { return utf8, nil }
	if err = d.Decode(into); err == nil {
		return nil
	}
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return assetfs.Malformed("XML", text, syntax.Line, syntax.Msg)
	}
	line, _ := d.InputPos()
	return fmt.Errorf("has a mistake in line %d: %.200s", line, err.Error())
}

type mapDocument struct {
	Orientation string    `xml:"orientation,attr"`
	Width       int       `xml:"width,attr"`
	Height      int       `xml:"height,attr"`
	TileWidth   int       `xml:"tilewidth,attr"`
	TileHeight  int       `xml:"tileheight,attr"`
	Infinite    bool      `xml:"infinite,attr"`
	Tilesets    []tileset `xml:"tileset"`
	Layers      []layer   `xml:",any"`
}

type layer struct {
	XMLName xml.Name `json:"-"`
	Type    string   `xml:"-"`
	Name    string   `xml:"name,attr"`
	Visible *bool    `xml:"visible,attr"`
	Opacity *float64 `xml:"opacity,attr"`
	OffsetX float64  `xml:"offsetx,attr"`
	OffsetY float64  `xml:"offsety,attr"`
	Width   int      `xml:"width,attr"`
	Height  int      `xml:"height,attr"`
	Objects []object `xml:"object"`
	Layers  []layer  `xml:",any"`

	XML struct {
		Encoding    string  `xml:"encoding,attr"`
		Compression string  `xml:"compression,attr"`
		Chunks      []chunk `xml:"chunk"`
		cellData
	} `xml:"data" json:"-"`

	Encoding    string          `xml:"-"`
	Compression string          `xml:"-"`
	Chunks      []chunk         `xml:"-"`
	Data        json.RawMessage `xml:"-"`
}

// is reports whether the layer is of a type, by its names in XML and in JSON.
func (l *layer) is(inXML, inJSON string) bool { return l.XMLName.Local == inXML || l.Type == inJSON }

// A chunk is a rectangle of a layer's cells.
type chunk struct {
	X      int `xml:"x,attr"`
	Y      int `xml:"y,attr"`
	Width  int `xml:"width,attr"`
	Height int `xml:"height,attr"`
	cellData

	cells []uint32 // once decoded
}

type cellData struct {
	Text  string `xml:",chardata" json:"-"`
	Tiles []struct {
		GID uint32 `xml:"gid,attr"`
	} `xml:"tile" json:"-"`
	Data json.RawMessage `xml:"-"`
}

type tileset struct {
	FirstGID   uint32 `xml:"firstgid,attr"`
	Source     string `xml:"source,attr"`
	Name       string `xml:"name,attr"`
	TileWidth  int    `xml:"tilewidth,attr"`
	TileHeight int    `xml:"tileheight,attr"`
	Margin     int    `xml:"margin,attr"`
	Spacing    int    `xml:"spacing,attr"`
	Columns    int    `xml:"columns,attr"`
	Alignment  string `xml:"objectalignment,attr" json:"objectalignment"`
	RenderSize string `xml:"tilerendersize,attr" json:"tilerendersize"`
	FillMode   string `xml:"fillmode,attr"`
	TileOffset struct {
		X int `xml:"x,attr"`
		Y int `xml:"y,attr"`
	} `xml:"tileoffset"`
	Tiles tileList `xml:"tile"`
	picture

	file string // which its paths are relative to; empty until Source is read
}

// A picture is the image of a tileset, or of one tile in a collection.
type picture struct {
	XML struct {
		Source      string `xml:"source,attr"`
		Width       int    `xml:"width,attr"`
		Height      int    `xml:"height,attr"`
		Transparent string `xml:"trans,attr"`
	} `xml:"image" json:"-"`

	Image            string `xml:"-"`
	ImageWidth       int    `xml:"-"`
	ImageHeight      int    `xml:"-"`
	TransparentColor string `xml:"-"`
}

type tileEntry struct {
	ID        uint32 `xml:"id,attr"`
	X         int    `xml:"x,attr"`
	Y         int    `xml:"y,attr"`
	Width     int    `xml:"width,attr"`
	Height    int    `xml:"height,attr"`
	Animation []struct {
		TileID   uint32 `xml:"tileid,attr"`
		Duration int32  `xml:"duration,attr"`
	} `xml:"animation>frame"`
	picture
}

type tileList []tileEntry

// UnmarshalJSON also reads the form before Tiled 1.2, an object with the ids as its keys.
func (l *tileList) UnmarshalJSON(text []byte) error {
	if text[0] != '{' {
		return json.Unmarshal(text, (*[]tileEntry)(l))
	}
	var byID map[uint32]tileEntry
	err := json.Unmarshal(text, &byID)
	for id, entry := range byID {
		entry.ID = id
		*l = append(*l, entry)
	}
	return err
}

type object struct {
	Name     string   `xml:"name,attr"`
	Template string   `xml:"template,attr"`
	X        float64  `xml:"x,attr"`
	Y        float64  `xml:"y,attr"`
	Width    *float64 `xml:"width,attr"`
	Height   *float64 `xml:"height,attr"`
	Rotation *float64 `xml:"rotation,attr"`
	GID      uint32   `xml:"gid,attr"`
	Polygon  points   `xml:"polygon"`
	Polyline points   `xml:"polyline"`
}

type template struct {
	Tileset tileset `xml:"tileset"`
	Object  object  `xml:"object"`
}

type point struct{ X, Y float64 }

type points []point

// UnmarshalXML reads an attribute such as points="0,0 16,-8".
func (p *points) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var element struct {
		Points string `xml:"points,attr"`
	}
	err := d.DecodeElement(&element, &start)
	for pair := range strings.FieldsSeq(element.Points) {
		var at point
		if _, err := fmt.Sscanf(pair+";", "%g,%g;", &at.X, &at.Y); err != nil {
			return fmt.Errorf("%.40q is no point", pair)
		}
		*p = append(*p, at)
	}
	return err
}
