package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/limit"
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
	if k.Health < 0 || k.Role > wire.RoleReadout {
		return errors.New("its Health is negative, or its Role unknown")
	}
	if (k.Role == wire.RoleReadout) != (k.Readout != nil) {
		return errors.New("a Readout and its Role go together: packages hud and art make such kinds")
	}
	if len(k.Phases) > limit.Phases {
		return fmt.Errorf("it has %d Phases, and the limit is %d", len(k.Phases), limit.Phases)
	}
	if err := CheckText("Boss", k.Boss); err != nil {
		return err
	}
	return checkLooks(k.Looks)
}

var spriteCharacters = [256]bool{'#': true, '+': true, '-': true, 'o': true, '.': true}

func isSpriteRow(row string) bool {
	for i := range len(row) {
		if !spriteCharacters[row[i]] {
			return false
		}
	}
	return true
}

func checkLooks(looks []wire.Look) error {
	if len(looks) == 0 || len(looks) > limit.Looks {
		return fmt.Errorf("it has %d Looks, and must have 1 to %d", len(looks), limit.Looks)
	}
	for i, look := range looks {
		if err := checkLook(look); err != nil {
			return fmt.Errorf("in Looks[%d], %w", i, err)
		}
	}
	return nil
}

func checkLook(look wire.Look) error {
	if !slices.Contains(shapes, look.Shape) && (look.Shape != "" || len(look.Sprite) == 0 && look.Image == "") {
		return fmt.Errorf("the Shape %q is not one of %s", look.Shape, strings.Join(shapes, ", "))
	}
	if look.Color > 0xFFFFFF {
		return fmt.Errorf("the Color %#x is not 0xRRGGBB", look.Color)
	}
	for i, row := range look.Sprite {
		switch {
		case row == "" || max(len(row), len(look.Sprite)) > limit.SpriteSide:
			return fmt.Errorf("the Sprite must be 1 to %d characters each way", limit.SpriteSide)
		case !isSpriteRow(row):
			return fmt.Errorf("row %d of the Sprite has a character that is not in \"#+-o.\"", i+1)
		case len(row) != len(look.Sprite[0]):
			return fmt.Errorf("row %d of the Sprite has %d characters, and row 1 has %d", i+1, len(row), len(look.Sprite[0]))
		}
	}
	return checkDrawing(look)
}

func checkDrawing(look wire.Look) error {
	sized := look.Size != fixed.Vec{}
	switch {
	case sized && (min(look.Size.X, look.Size.Y) < fixed.Pixel || max(look.Size.X, look.Size.Y) > 10_000*fixed.Pixel):
		return errors.New("the Size must be 1 to 10000 px each way, as in fixed.Pixels(64, 48)")
	case look.Frames < 0 || look.Frames > limit.ImageSide || look.Rows < 0 || look.Rows > limit.ImageSide:
		return fmt.Errorf("its Frames and Rows must be 0 to %d", limit.ImageSide)
	case look.Row < 0 || look.Row >= max(look.Rows, 1):
		return fmt.Errorf("the Row is %d, and the Image has %d Rows, counted from 0", look.Row, max(look.Rows, 1))
	case min(look.Margin, look.Spacing) < 0 || max(look.Margin, look.Spacing) > limit.ImageSide:
		return fmt.Errorf("its Margin and Spacing must be 0 to %d, in the Image's own pixels", limit.ImageSide)
	case look.Image == "" && (look.Frames > 1 || look.Rows > 1 || look.Clip != ""):
		return errors.New("its Frames, Rows and Clip need an Image")
	case look.FrameTime != 0 && (look.FrameTime < 5*fixed.Millisecond || look.FrameTime > 3600*fixed.Second):
		return errors.New("the FrameTime must be 5 ms to an hour, as in 100 * fixed.Millisecond")
	}
	return cmp.Or(CheckText("Image", look.Image), CheckText("Clip", look.Clip))
}
