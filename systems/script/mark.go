package script

import (
	"hash/crc32"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/systems/script/internal/flow"
)

// A Mark stands for the objects of one name in the file of a map. The method
// Mark of a terrain.Map makes one.
type Mark = rules.Mark

// On spawns at the centre of a map's object, wherever the map has scrolled to.
// Of several that have the name it picks one at random.
func On(m Mark) Option {
	return Option{"On", spawning, func(s *settings) { s.on = &marking{mark: m, spread: onAny} }, checkMark("On", m)}
}

// OnEach spawns one at the centre of every object of a map that has the name.
func OnEach(m Mark) Option {
	return Option{"OnEach", spawning, func(s *settings) { s.on = &marking{mark: m, spread: onEach} }, checkMark("OnEach", m)}
}

// Along returns the path along a map's polyline, or round any other shape, in
// straight lines as it is drawn. Of several that have the name it is the first.
// A Formation starts where the line does, and keeps to it if the map stands still.
func Along(speed fixed.Speed, m Mark) Path {
	p := Path{speed: speed, mark: m, err: checkMark("Along", m)}
	if speed <= 0 {
		p.err = located("Along needs a speed above 0")
	} else if p.err == nil {
		p.err = speeds.check("Along", speed)
	}
	return p
}

func checkMark(what string, m Mark) error {
	if m.Map == nil {
		return located("%s is given an empty Mark: get one from a terrain.Map", what)
	}
	return nil
}

func digestMark(sum uint32, m Mark) uint32 {
	return flow.Digest(sum, crc32.ChecksumIEEE([]byte(m.Name)))
}

func relyOn(n *flow.Node, m Mark) {
	n.Include(&flow.Node{Needs: []ecs.Plugin{m.Map}, Marks: []Mark{m}})
}

// A marking says at which points of a mark's objects a step spawns.
type marking struct {
	mark   Mark
	spread uint8
}

const (
	atStart = iota // of the first one's line
	onAny
	onEach
)

func (m *marking) step(node flow.Node, from fixed.Vec, spawn func(r *flow.Run, center fixed.Vec, i int)) Step {
	relyOn(&node, m.mark)
	return Step{flow.Instant(node, func(r *flow.Run) {
		objects, corner := rules.FindMark(r.World, m.mark)
		corner = corner.Add(from)
		switch m.spread {
		case atStart:
			spawn(r, corner.Add(objects[0].Points[0]), r.Round)
		case onAny:
			spawn(r, corner.Add(objects[ecs.Between(r.Rand, 0, len(objects)-1)].Area.Center()), r.Round)
		case onEach:
			for i, o := range objects {
				spawn(r, corner.Add(o.Area.Center()), i)
			}
		}
	})}
}

// followMark flies the shape of the mark's line, from wherever the actor is.
func (p *Path) followMark() Step {
	node := flow.Node{Name: "follow", Numbers: digestMark(flow.Digest(p.digest(), p.speed), p.mark), Own: motionWords, Timed: true}
	relyOn(&node, p.mark)
	node.Lines = []Mark{p.mark}
	node.Run = func(r *flow.Run, mem []int64, dt fixed.Duration) (fixed.Duration, bool) {
		line, drawn := rules.ObjectsOf(r.World, p.mark)[0], *p
		drawn.points, drawn.along = line.Points, line.Along
		return hold(r, mem, dt, drawn.duration(), func(r *flow.Run, start fixed.Vec, t fixed.Duration) fixed.Vec {
			return drawn.fly(r, t).Sub(line.Points[0]).Add(start)
		}, drawn.exit)
	}
	return Step{flow.Make(node)}
}
