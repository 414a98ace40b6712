package flow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/legacy"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/internal/kit"
)

// The most steps in a tick: of one script, and of all a world's bullets or
// other actors. A bullet fired counts as a step. What is left waits a tick.
const (
	MaxSteps      = 50_000
	MaxWorldSteps = 250_000
)

// A Script is a tree that an entity can be given.
type Script struct {
	// Label tells it from the others that the same script gives.
	Label string
	Root  *Node
	// ForBullets says that it runs in a bullet's cursor.
	ForBullets bool
}

// A Machine runs one world's scripts.
type Machine struct {
	World *ecs.World
	Game  *systems.Game
	Rand  *ecs.Rand
	Rules *legacy.Rules

	scripts []*Script
	names   []string
	twins   map[string]int    // how many scripts asked for each name
	index   map[*Script]int32 // from 1
	bullets map[*bullet.Kind]*kit.Bullets
	crowds  *rules.Crowds

	ofBullets, own, given cursors
	steered               *ecs.Query
	steps                 int
	run                   Run
	outlines              []byte
	savedNames            []string // of the save that is being loaded
}

// Plugin installs the machine.
var Plugin = ecs.NewPlugin("script-machine", 1, func(w *ecs.World) {
	m, g := ecs.Resource[Machine](w), systems.Of(w)
	*m = Machine{
		World: w, Game: g, Rules: legacy.Of(w), twins: map[string]int{}, index: map[*Script]int32{}, bullets: map[*bullet.Kind]*kit.Bullets{},
		ofBullets: newCursors[bulletCursor](w), own: newCursors[ownCursor](w), given: newCursors[givenCursor](w),
		steered: w.NewQuery(g.Body, g.Course),
	}
	m.run.Machine = m
	w.AddNames("scripts", func() []string { return m.names })
	w.AddNote(ecs.Note{Name: "scripts", Save: m.saveOutlines, Load: m.carryOver, Names: func(saved []string) { m.savedNames = saved }})
	w.AddSystem(ecs.System{Name: "bullet-scripts", Stage: ecs.Missiles, Before: []string{"movement"}, Run: m.runBullets})
	// After the enemies' own moves, so that a script has the last word on where they are.
	w.AddSystem(ecs.System{Name: "actor-scripts", Stage: ecs.Waves, Before: []string{"waves"}, Run: m.runActors})
})

// Install makes a script known, with all that it gives, and panics at a mistake.
func (m *Machine) Install(name string, s *Script) {
	if m.index[s] != 0 {
		return
	}
	room := ActorWords
	if s.ForBullets {
		room = BulletWords
	}
	switch {
	case s.Root.Err != nil:
		panic(s.Root.Err)
	case s.Root.words > room:
		panic(fmt.Errorf("the script %q does too much at once, or nests too deep: it must remember %d numbers, and has room for %d",
			name, s.Root.words, room))
	}
	for _, kind := range s.Root.Named {
		m.Game.Kind(kind)
	}
	for _, mark := range s.Root.Marks {
		rules.CheckMark(m.World, mark, slices.Contains(s.Root.Lines, mark))
	}
	unique := name
	if m.twins[name]++; m.twins[name] > 1 {
		unique = fmt.Sprint(name, "#", m.twins[name])
	}
	m.scripts, m.names = append(m.scripts, s), append(m.names, unique)
	m.index[s] = int32(len(m.scripts))
	owner, _, _ := strings.Cut(name, "/")
	for _, given := range s.Root.Gives {
		m.Install(owner+"/"+given.Label, given)
	}
}

// Start has e run a script as its own, from the next run of the machine.
func (m *Machine) Start(e ecs.Entity, s *Script) { m.start(m.own, e, s) }

// Give has e run a script beside its own.
func (m *Machine) Give(e ecs.Entity, s *Script) { m.start(m.given, e, s) }

func (m *Machine) start(in cursors, e ecs.Entity, s *Script) {
	if m.isBullet(e) && s.Root.words <= BulletWords {
		in = m.ofBullets
	}
	if s.Root.Steers {
		m.giveCourse(e)
	}
	in.start(e, m.index[s], nil)
}

func (m *Machine) giveCourse(e ecs.Entity) {
	if m.Game.Course.Get(e) == nil {
		m.Game.Course.Add(e, wire.Course{Heading: m.Game.Backward()})
	}
}

func (m *Machine) isBullet(e ecs.Entity) bool {
	return m.Game.Course.Get(e) != nil && m.Game.Missile.Get(e) != nil
}

// Bullets is rules.Find, but quicker.
func (m *Machine) Bullets(kind *bullet.Kind) *kit.Bullets {
	b := m.bullets[kind]
	if b == nil {
		b = rules.Find[kit.Bullets](m.World, kind)
		m.bullets[kind] = b
	}
	return b
}

func (m *Machine) runBullets(rng *ecs.Rand) {
	m.Rand, m.steps = rng, MaxWorldSteps
	m.ofBullets.run(m)
}

func (m *Machine) runActors(rng *ecs.Rand) {
	m.Rand, m.steps = rng, MaxWorldSteps
	m.rest()
	m.own.run(m)
	m.given.run(m)
	m.flySteered()
}

// rest ends the last step of the actors that nothing else moves.
func (m *Machine) rest() {
	g := m.Game
	for _, in := range [...]cursors{m.own, m.given} {
		for _, t := range in.tables() {
			if g.Flight.Column(t) == nil && g.Motion.Column(t) == nil && g.Missile.Column(t) == nil && g.Pilot.Column(t) == nil {
				bodies := g.Body.Column(t)
				for i := range bodies {
					bodies[i].Step = fixed.Vec{}
				}
			}
		}
	}
}

// flySteered moves what has been given a course, and is no bullet.
func (m *Machine) flySteered() {
	g := m.Game
	for _, t := range m.steered.Tables() {
		if g.Missile.Column(t) == nil {
			bodies, courses := g.Body.Column(t), g.Course.Column(t)
			for i := range bodies {
				Shift(&bodies[i], courses[i].Advance(m.World.Delta()))
			}
		}
	}
}

// Shift moves a body further in this tick.
func Shift(b *components.Body, by fixed.Vec) { b.Pos, b.Step = b.Pos.Add(by), b.Step.Add(by) }

// wake runs the script of one row.
func (m *Machine) wake(t *ecs.Table, row int, p *place, words []int64) {
	g, r := m.Game, &m.run
	r.Entity = t.Entities()[row]
	r.Body, r.Display, r.Course, r.Round = g.Body.Get(r.Entity), g.Display.Get(r.Entity), g.Course.Get(r.Entity), 0
	if r.Body == nil || r.Display == nil || uint(p.Script-1) >= uint(len(m.scripts)) {
		return
	}
	root, allowed := m.scripts[p.Script-1].Root, min(m.steps, MaxSteps)
	if root.words > len(words) || root.Steers && r.Course == nil { // it was loaded from another program's save
		*p = place{}
		return
	}
	r.steps, r.Deadline = allowed, forever
	idle, done := r.Do(root, words, max(p.Owed, 0)+m.World.Delta())
	m.steps -= allowed - r.steps
	p.Idle, p.Owed = idle, 0
	if done {
		*p = place{}
	}
}
