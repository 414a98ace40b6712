package assets

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/internal/suggest"
	"github.com/sortie-engine/sortie/net/wire"
)

// use checks that each file suits what c has it for, and notes the clips that c wants.
func (s *Store) use(c *wire.Catalogue) error {
	for _, k := range c.Kinds {
		if err := s.useInKind(k); err != nil {
			return fmt.Errorf("in %q, %w", k.Name, err)
		}
	}
	for _, sound := range c.Sounds {
		if err := s.want("File", sound.File, aSound); err != nil {
			return fmt.Errorf("in %q, %w", sound.Event, err)
		}
	}
	return nil
}

func (s *Store) useInKind(k wire.Kind) error {
	for _, look := range k.Looks {
		if err := s.useInLook(look); err != nil {
			return err
		}
	}
	if k.Readout == nil {
		return nil
	}
	for _, plane := range k.Readout.Planes {
		if err := s.want("Image", plane.Image, aPicture); err != nil {
			return err
		}
	}
	return s.want("File", k.Readout.File, aSound)
}

func (s *Store) want(field, name string, sort fileSort) error {
	if name != "" && s.byName[name].sort != sort {
		return fmt.Errorf("the %s %q is %s, and must be %s", field, name, s.byName[name].sort, sort)
	}
	return nil
}

func (s *Store) useInLook(look wire.Look) error {
	f := s.byName[look.Image]
	switch {
	case look.Image == "":
		return nil
	case f.sort == aSheet && max(look.Frames-1, look.Rows-1, look.Margin, look.Spacing) > 0:
		return fmt.Errorf("the Image %q says itself where its frames are: leave out Frames, Rows, Margin and Spacing", look.Image)
	case f.sort == aSheet:
		return s.useClip(look.Image, look.Clip)
	case look.Clip != "":
		return fmt.Errorf("the Clip %q needs an Image that is a JSON sheet, and %q is %s", look.Clip, look.Image, f.sort)
	}
	if err := s.want("Image", look.Image, aPicture); err != nil || !measures {
		return err
	}
	return cmp.Or(checkCut(look, f.size.X, "wide", look.Frames, "Frames"), checkCut(look, f.size.Y, "high", look.Rows, "Rows"))
}

func checkCut(look wire.Look, length int, way string, n int, field string) error {
	n = max(n, 1)
	if cells := length - 2*look.Margin - (n-1)*look.Spacing; cells < n || cells%n != 0 {
		return fmt.Errorf("the Image %q is %d px %s, which does not divide into %d %s with a Margin of %d and a Spacing of %d",
			look.Image, length, way, n, field, look.Margin, look.Spacing)
	}
	return nil
}

func (s *Store) useClip(name, clip string) error {
	asset := &s.list[slices.IndexFunc(s.list, func(a wire.Asset) bool { return a.Name == name })]
	used := 0
	for _, c := range asset.Clips {
		if c.Name == clip {
			return nil
		}
		used += len(c.Frames)
	}
	frames, err := s.byName[name].sheet.Clip(clip)
	if err != nil {
		return fmt.Errorf("the Image %q %w", name, err)
	}
	if used+len(frames) > limit.Frames {
		return fmt.Errorf("the Clips of the Image %q pass the limit of %d frames", name, limit.Frames)
	}
	asset.Clips = append(asset.Clips, wire.Clip{Name: clip, Frames: frames})
	return nil
}

// CheckCues returns an error if a sound waits for an event or a kind that c
// lacks. Only the whole catalogue can tell, since a sound needs no plugin.
func CheckCues(c *wire.Catalogue) error {
	var kinds []string
	for _, k := range c.Kinds {
		kinds = append(kinds, k.Name)
	}
	for _, sound := range c.Sounds {
		for _, cue := range sound.Cues {
			sort, name, named := strings.Cut(cue, ":")
			what, names := "kind", kinds
			if sort == "event" {
				what, names = "event", c.Events
			}
			if !named || slices.Contains(names, name) {
				continue
			}
			err := fmt.Errorf("plugin %q: there is no %s %q", sound.Event, what, name)
			if near, ok := suggest.Nearest(name, names); ok {
				err = fmt.Errorf("%w: did you mean %q?", err, near)
			}
			return err
		}
	}
	return nil
}
