package sheet

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sortie-engine/sortie/internal/assetfs"
	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/internal/suggest"
	"github.com/sortie-engine/sortie/net/wire"
)

// Clip returns the frames of an animation, in the order in which they show.
// wire.Look says what a name can stand for.
func (s *Sheet) Clip(name string) ([]wire.Frame, error) {
	if name == "" {
		return s.frames, nil
	}
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, assetfs.SameName} {
		if frames, err := s.find(func(other string) bool { return same(name, other) }); frames != nil || err != nil {
			return frames, err
		}
	}
	var known []string
	for _, t := range s.tags {
		known = append(known, t.Name)
	}
	known = append(known, slices.Sorted(maps.Keys(s.animations))...)
	if known == nil {
		for _, frame := range s.names {
			series, _ := numbered(frame)
			known = append(known, series)
		}
	}
	if near, ok := suggest.Nearest(name, known); ok {
		return nil, fmt.Errorf("has no Clip %q: did you mean %.80q?", name, near)
	}
	known = slices.Compact(known)
	return nil, fmt.Errorf("has no Clip %q, but it has %.80q", name, known[:min(len(known), 20)])
}

func (s *Sheet) find(wanted func(name string) bool) (frames []wire.Frame, err error) {
	for _, t := range s.tags {
		if wanted(t.Name) {
			return s.tagged(t)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.animations)) {
		if wanted(name) {
			return s.listed(name)
		}
	}
	type member struct{ number, index int }
	var members []member
	for i, name := range s.names {
		if wanted(name) || wanted(bare(name)) {
			return s.frames[i : i+1], nil
		}
		if series, number := numbered(name); wanted(series) {
			members = append(members, member{number, i})
		}
	}
	slices.SortStableFunc(members, func(a, b member) int { return cmp.Compare(a.number, b.number) })
	for _, m := range members {
		frames = append(frames, s.frames[m.index])
	}
	return frames, nil
}

func (s *Sheet) tagged(t tag) ([]wire.Frame, error) {
	if t.From < 0 || t.From > t.To || t.To >= len(s.frames) {
		return nil, fmt.Errorf("has a tag %q from frame %d to %d, and only frames 0 to %d", t.Name, t.From, t.To, len(s.frames)-1)
	}
	frames := slices.Clone(s.frames[t.From : t.To+1])
	if !slices.Contains([]string{"", "forward", "reverse", "pingpong", "pingpong_reverse"}, t.Direction) {
		return nil, fmt.Errorf("has a tag %q whose direction %.40q is not known", t.Name, t.Direction)
	}
	if strings.HasSuffix(t.Direction, "reverse") {
		slices.Reverse(frames)
	}
	if strings.HasPrefix(t.Direction, "pingpong") {
		for i := len(frames) - 2; i > 0; i-- {
			frames = append(frames, frames[i])
		}
	}
	return frames, nil
}

func (s *Sheet) listed(animation string) (frames []wire.Frame, err error) {
	if len(s.animations[animation]) > limit.Frames {
		return nil, fmt.Errorf("has an animation %q with more than the limit of %d frames", animation, limit.Frames)
	}
	for _, name := range s.animations[animation] {
		i := slices.Index(s.names, name)
		if i < 0 {
			return nil, fmt.Errorf("has no frame %.80q for its animation %q", name, animation)
		}
		frames = append(frames, s.frames[i])
	}
	return frames, nil
}

// bare returns a frame's name without its extension.
func bare(name string) string {
	if stem := strings.TrimRightFunc(name, unicode.IsLetter); stem != name && strings.HasSuffix(stem, ".") {
		return stem[:len(stem)-1]
	}
	return name
}

// numbered splits a name such as "walk_07.png" or "Walk (7).png" into its series and its number.
func numbered(name string) (series string, number int) {
	name = strings.TrimSuffix(bare(name), ")")
	series = strings.TrimRight(name, "0123456789")
	number, _ = strconv.Atoi(name[len(series):]) // 0 if it has none
	return strings.TrimRight(series, "_-./ ("), number
}
