package trace

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"slices"
	"strings"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// A canvas writes SVG in whole pixels of the field. The names of kinds hold
// nothing that XML must escape.
type canvas struct {
	*bufio.Writer
	kinds   []wire.Kind
	forward fixed.Angle
	defined map[string]bool
}

// WriteSVG draws the field, the ship, every beam, every missile's line, and the
// path of all else, with each as it looked once a second. The missiles are
// drawn as they were when most were flying.
func (f *Trace) WriteSVG(to io.Writer) error {
	catalogue := f.options.Rules.Catalogue()
	c := canvas{bufio.NewWriter(to), catalogue.Kinds, catalogue.Forward, map[string]bool{}}
	width, height := px(catalogue.Field.X), px(catalogue.Field.Y)
	subject := html.EscapeString(f.options.Subject())
	edge := max(width/24, 1)
	fmt.Fprintf(c, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="%d %d %d %d" width="1040">`+"\n",
		-edge, -edge, width+2*edge, height+edge*3/2)
	fmt.Fprintf(c, "<title>The flight of one %s</title>\n", subject)
	fmt.Fprintf(c, `<rect x="%d" y="%d" width="100%%" height="100%%" fill="#070a14"/>`+"\n", -edge, -edge)
	fmt.Fprintf(c, `<rect width="%d" height="%d" fill="#0f1629" stroke="#2b3a5e" stroke-width="2"/>`+"\n", width, height)

	for _, t := range f.tracks.all {
		if t.sort == beam {
			c.beam(t)
		}
	}
	for _, t := range f.tracks.all {
		if t.sort == missile {
			c.path(t, `stroke-width="2" opacity=".45"`)
			c.entity(t.poses[0])
		}
	}
	for _, e := range f.busiest {
		c.entity(e)
	}
	for _, t := range f.tracks.all {
		if t.sort == flyer {
			c.path(t, `stroke-width="4" opacity=".7"`)
			c.poses(t)
		}
	}
	c.entity(f.ship)
	fmt.Fprintf(c, `<rect x="%d" y="%d" width="100%%" height="%d" fill="#070a14"/>`+"\n", -edge, -edge, edge*7/8)
	fmt.Fprintf(c, `<text y="%d" font-family="sans-serif" font-size="%d" fill="#c9d4ee"><tspan font-weight="bold">%s</tspan>: %s</text>`+"\n",
		-edge/3, edge/2, subject, f.caption())
	fmt.Fprintln(c, "</svg>")
	return c.Flush()
}

func (f *Trace) caption() string {
	end := "gone"
	switch {
	case f.killed:
		end = "killed"
	case f.Cut:
		end = "still there"
	case f.options.Stage > 0:
		end = "over"
	}
	text := fmt.Sprintf("%s after %.1f s; missiles fired: %d", end, fixed.Duration(f.ticks*f.options.Speed).Seconds(), f.shots)
	if f.options.Weapon != nil {
		text = fmt.Sprintf("level %d; missiles fired in %g s: %d", f.options.Level, burst.Seconds(), f.shots)
	}
	if f.options.File != "" {
		text = fmt.Sprintf("%d bullets fired in %d ticks, and at most %d at once", f.shots, f.ticks, f.MostMissiles())
	}
	if f.tracks.full {
		text += "; too much happened to draw every line"
	}
	return text
}

// path draws the line of an entity's centre.
func (c canvas) path(t *track, style string) {
	k := c.kinds[t.last.Kind]
	var points []string
	for _, corner := range append(t.corners, t.last.Pos) {
		center := corner.Add(k.Size.Half())
		points = append(points, fmt.Sprintf("%d,%d", px(center.X), px(center.Y)))
	}
	fmt.Fprintf(c, `<polyline points="%s" fill="none" stroke="%s" stroke-linejoin="round" %s/>`+"\n",
		strings.Join(points, " "), shade(k.Looks[0].Color, 0), style)
}

// beam draws a beam wherever it stood, so faintly that the rest shows through.
func (c canvas) beam(t *track) {
	fmt.Fprintln(c, `<g opacity=".4">`)
	for _, pose := range slices.CompactFunc(append(t.poses, t.last), func(a, b wire.Entity) bool { return a.Pos == b.Pos && a.Look == b.Look }) {
		c.entity(pose)
	}
	fmt.Fprintln(c, "</g>")
}

// poses draws an entity along its path, but not where it would hide itself in the same look.
func (c canvas) poses(t *track) {
	size := c.kinds[t.last.Kind].Size
	var drawn []wire.Entity
	for _, pose := range t.poses {
		if !slices.ContainsFunc(drawn, func(e wire.Entity) bool {
			d := e.Pos.Sub(pose.Pos)
			return e.Look == pose.Look && max(d.X, -d.X) < size.X && max(d.Y, -d.Y) < size.Y
		}) {
			drawn = append(drawn, pose)
			c.entity(pose)
		}
	}
}

// entity draws an entity, after defining its look if this is the first use.
func (c canvas) entity(e wire.Entity) {
	k, look := c.kinds[e.Kind], int(e.Look)
	if look >= len(k.Looks) {
		look = 0
	}
	id := fmt.Sprintf("%s.%d", k.Name, look)
	if !c.defined[id] {
		c.defined[id] = true
		forward := c.forward
		if k.Role == wire.RoleEnemyMissile || k.Role == wire.RolePlayerMissile { // drawn alike in every game
			forward = fixed.Right
		}
		fmt.Fprintf(c, `<defs><g id="%s">%s</g></defs>`+"\n", id, drawLook(k.Looks[look], k.Size, forward))
	}
	center, turn := e.Pos.Add(k.Size.Half()), ""
	if e.Angle != 0 {
		turn = fmt.Sprintf(" rotate(%d)", int(e.Angle)*360/256)
	}
	fmt.Fprintf(c, `<use href="#%s" transform="translate(%d %d)%s"/>`+"\n", id, px(center.X), px(center.Y), turn)
}

// px rounds to the nearest pixel.
func px(l fixed.Length) int64 {
	if l < 0 {
		return -px(-l)
	}
	return int64((l + fixed.Pixel/2) / fixed.Pixel)
}
