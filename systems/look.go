package systems

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

var shapes = []string{"box", "circle", "ring", "diamond", "triangle", "hexagon", "star", "cross"}

// checkKind returns an error unless the protocol can carry k and a client draw it.
func checkKind(k wire.Kind) error {
	if err := ecs.CheckName(k.Name); err != nil {
		return err
	}
	if min(k.Size.X, k.Size.Y) < fixed.Pixel || max(k.Size.X, k.Size.Y) > 10_000*fixed.Pixel {
		return errors.New("its Size must be 1 to 10000 px each way, as in fixed.Pixels(40, 40)")
	}
	if k.Health < 0 || k.Role > wire.RoleEnemyMissile {
		return errors.New("its Health is negative, or its Role unknown")
	}
	if len(k.Looks) == 0 || len(k.Looks) > wire.MaxLooks {
		return fmt.Errorf("it has %d Looks, and must have 1 to %d", len(k.Looks), wire.MaxLooks)
	}
	for i, look := range k.Looks {
		if err := checkLook(look); err != nil {
			return fmt.Errorf("in Looks[%d], %w", i, err)
		}
	}
	return nil
}

func checkLook(look wire.Look) error {
	if !slices.Contains(shapes, look.Shape) && (look.Shape != "" || len(look.Sprite) == 0) {
		return fmt.Errorf("the Shape %q is not one of %s", look.Shape, strings.Join(shapes, ", "))
	}
	if look.Color > 0xFFFFFF {
		return fmt.Errorf("the Color %#x is not 0xRRGGBB", look.Color)
	}
	for i, row := range look.Sprite {
		switch {
		case row == "" || max(len(row), len(look.Sprite)) > wire.MaxSpriteSide:
			return fmt.Errorf("the Sprite must be 1 to %d characters each way", wire.MaxSpriteSide)
		case strings.Trim(row, "#+-o.") != "":
			return fmt.Errorf("row %d of the Sprite has a character that is not in \"#+-o.\"", i+1)
		case len(row) != len(look.Sprite[0]):
			return fmt.Errorf("row %d of the Sprite has %d characters, and row 1 has %d", i+1, len(row), len(look.Sprite[0]))
		}
	}
	return nil
}
