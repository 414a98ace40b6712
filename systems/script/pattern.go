package script

import (
	"io"
	"io/fs"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/script/internal/bulletml"
	"github.com/sortie-engine/sortie/systems/script/internal/flow"
)

// Pattern plays a BulletML file with bullets of a kind, and ends with the first
// of its top actions to end, unless it is Whole.
//
// The file is usually embedded. Its down is turned to the way that
// enemies fly. If a top action changes its own speed or direction, the actor moves.
// If it vanishes, only the pattern ends. A horizontal file comes out as written.
//
// What the format leaves open is as in libbulletml: a repeat runs at least once,
// counts and waits are rounded down, and a missing parameter is 1. One difference
// is known: a bullet's second action starts in the tick in which its first ends,
// and not one later.
//
// A file may have a DOCTYPE, which is never fetched, a namespace, a byte order
// mark, or a declared encoding such as Shift_JIS. It has at most 1 MiB, 64 levels,
// 20,000 steps with its references written out, and 500 characters in a formula.
// An action that calls itself must take time. A mistake stops the program at
// start-up, with the file and the line.
//
// A formula's value is held within a billion either way, to nine places. Dividing
// by zero is a mistake if it is certain, and otherwise gives 0.
func Pattern(files fs.FS, name string, kind *bullet.Kind, options ...Option) Step {
	return configured("Pattern", patterns, options, func(s *settings) Step { return s.pattern(files, name, kind) })
}

func (s *settings) pattern(files fs.FS, name string, kind *bullet.Kind) Step {
	if kind == nil || files == nil {
		return mistake("Pattern is given no files, or no kind of bullet")
	}
	text, err := readPattern(files, name)
	if err != nil {
		return Step{flow.Mistake(err)}
	}
	node, err := bulletml.Compile(name, text, bulletml.Options{
		Bullet: kind, From: s.from, Rank: s.rank, Scale: s.scale, Rand: s.rand, Whole: s.whole,
	})
	if err != nil {
		return Step{flow.Mistake(err)}
	}
	return Step{node}
}

func readPattern(files fs.FS, name string) ([]byte, error) {
	f, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, bulletml.MaxFileSize+1))
}

// Whole plays a Pattern until all of its top actions have ended. It suits a file
// that has a short one to move, and a long one to fire.
var Whole = Option{"Whole", patterns, func(s *settings) { s.whole = true }, nil}

// Rank sets a Pattern's $rank, its difficulty from 0 to 100%: 50% otherwise.
func Rank[R aRatio](r R) Option {
	return Option{"Rank", patterns, func(s *settings) { s.rank = value[fixed.Ratio](s.picks, r) }, checkEach("Rank", r, checkShare)}
}

// Rand fixes a Pattern's $rand, which is otherwise drawn at each use.
func Rand(r fixed.Ratio) Option {
	return Option{"Rand", patterns, func(s *settings) { s.rand = &r }, checkShare("Rand", r)}
}

func checkShare(what string, r fixed.Ratio) error {
	if r < 0 || r > fixed.One {
		return located("%s must be 0 to 100 * fixed.Percent", what)
	}
	return nil
}

// Zoom sets how large a Pattern's pixel is on the field: 300% otherwise, which
// suits the published files.
func Zoom(r fixed.Ratio) Option {
	return Option{"Zoom", patterns, func(s *settings) { s.scale = r }, ratios.check("Zoom", r)}
}
