package assets

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/sortie-engine/sortie/internal/suggest"
	"github.com/sortie-engine/sortie/net/wire"
)

// checkUses returns an error unless each file suits what c has it for.
func (s *Store) checkUses(c *wire.Catalogue) error {
	for _, k := range c.Kinds {
		if err := s.checkKind(k); err != nil {
			return fmt.Errorf("in %q, %w", k.Name, err)
		}
	}
	for _, sound := range c.Sounds {
		if err := s.checkSound(sound.File); err != nil {
			return fmt.Errorf("in %q, %w", sound.Event, err)
		}
	}
	return nil
}

func (s *Store) checkKind(k wire.Kind) error {
	for _, look := range k.Looks {
		if err := s.checkImage(look.Image, max(look.Frames, 1), max(look.Rows, 1)); err != nil {
			return err
		}
	}
	if k.Readout == nil {
		return nil
	}
	for _, plane := range k.Readout.Planes {
		if err := s.checkImage(plane.Image, 1, 1); err != nil {
			return err
		}
	}
	return s.checkSound(k.Readout.File)
}

func (s *Store) checkImage(name string, frames, rows int) error {
	switch f := s.byName[name]; {
	case name == "":
	case f.size == image.Point{}:
		return fmt.Errorf("the Image %q is a sound, and must be a PNG", name)
	case f.size.X%frames != 0:
		return fmt.Errorf("the Image %q is %d px wide, which does not divide into %d Frames", name, f.size.X, frames)
	case f.size.Y%rows != 0:
		return fmt.Errorf("the Image %q is %d px high, which does not divide into %d Rows", name, f.size.Y, rows)
	}
	return nil
}

func (s *Store) checkSound(name string) error {
	if name != "" && s.byName[name].size != (image.Point{}) {
		return fmt.Errorf("the File %q is a picture, and must be a sound", name)
	}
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
