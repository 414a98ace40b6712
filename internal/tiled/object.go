package tiled

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/assetfs"
)

// An Object is a named place or line. Its Points are in the pixels of the file,
// from the map's top-left corner. A polyline has its own. A polygon has its first
// again at the end, and so has anything else with a size, which is taken as a rectangle.
type Object struct {
	Name   string
	Points []fixed.Vec
}

func (r *reader) readObjects(objects []object, offset fixed.Vec) error {
	if r.objects += len(objects); r.objects > maxObjects {
		return fmt.Errorf("passes the limit of %d objects", maxObjects)
	}
	for _, o := range objects {
		t, err := r.template(o.Template)
		if err != nil {
			return err
		}
		name := cmp.Or(o.Name, t.Object.Name)
		if name == "" {
			continue
		}
		line, err := r.outline(o, t)
		if err != nil {
			return fmt.Errorf("has an object %.80q that %w", name, err)
		}
		if r.points += len(line); r.points > maxPoints {
			return fmt.Errorf("passes the limit of %d points in objects", maxPoints)
		}
		for i := range line {
			line[i] = line[i].Add(offset)
		}
		r.Objects = append(r.Objects, Object{name, line})
	}
	return nil
}

// template returns what an object has for all that it does not say itself.
func (r *reader) template(reference string) (*template, error) {
	if r.templates[reference] != nil {
		return r.templates[reference], nil
	}
	t := new(template)
	r.templates[reference] = t
	if reference == "" {
		return t, nil
	}
	return t, r.decodeOther("template", assetfs.Beside(r.name, reference), t)
}

func (r *reader) outline(o object, t *template) ([]fixed.Vec, error) {
	var zero float64
	width, height := *cmp.Or(o.Width, t.Object.Width, &zero), *cmp.Or(o.Height, t.Object.Height, &zero)
	degrees := *cmp.Or(o.Rotation, t.Object.Rotation, &zero)
	if o.Polygon == nil && o.Polyline == nil {
		o.Polygon, o.Polyline = t.Object.Polygon, t.Object.Polyline
	}
	shape := o.Polyline
	switch {
	case len(shape) > 0:
	case len(o.Polygon) > 0:
		shape = append(append(points{}, o.Polygon...), o.Polygon[0])
	case width == 0 && height == 0:
		shape = points{{}}
	default:
		shape = points{{0, 0}, {width, 0}, {width, height}, {0, height}, {0, 0}}
	}
	at, err := vec(o.X, o.Y)
	if err != nil {
		return nil, err
	}
	anchor, err := r.anchor(o, t, width, height)
	if err != nil {
		return nil, err
	}
	if !(math.Abs(degrees) <= farthest) {
		return nil, fmt.Errorf("has the rotation %g", degrees)
	}
	angle := fixed.Angle(math.Round(math.Mod(degrees, 360) * float64(fixed.Degree)))
	line := make([]fixed.Vec, len(shape))
	for i, p := range shape {
		corner, err := vec(p.X, p.Y)
		if err != nil {
			return nil, err
		}
		corner = corner.Sub(anchor)
		line[i] = at.Add(angle.Vec(corner.X)).Add((angle + fixed.Down).Vec(corner.Y))
	}
	return line, nil
}

// anchor returns the point of an object's box that its x and y are of, and that
// it turns about. Only for a tile is that not the top-left corner.
func (r *reader) anchor(o object, t *template, width, height float64) (fixed.Vec, error) {
	size, err := vec(width, height)
	set := &t.Tileset
	switch {
	case err != nil || o.GID == 0 && t.Object.GID == 0:
		return fixed.Vec{}, err
	case o.GID != 0:
		set, _, err = r.tilesetOf(o.GID & gidMask)
	default:
		err = r.open(set, assetfs.Beside(r.name, o.Template))
	}
	if err != nil {
		return fixed.Vec{}, err
	}
	alignment := set.Alignment
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
	}
	along := func(length fixed.Length, start, end string) fixed.Length {
		switch {
		case strings.Contains(alignment, start):
			return 0
		case strings.Contains(alignment, end):
			return length
		}
		return length / 2
	}
	return fixed.Vec{X: along(size.X, "left", "right"), Y: along(size.Y, "top", "bottom")}, nil
}
