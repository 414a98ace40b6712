// Package ecs is a deterministic entity-component-system engine on arche. It
// knows no game. To arche's archetypes it adds plugins, named stages, deferred
// changes, events, a clock, random streams, a state hash, and saving.
//
// A world is built by its plugins: each registers components, archetypes and
// systems in its Install method, which runs once for every world. A mistake in
// that set-up panics, and New returns the panic as an error naming the plugin.
//
// A world belongs to one goroutine at a time. docs/engine.md is the guide.
package ecs

import (
	"bytes"
	"cmp"
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/driver"
)

// Config holds the settings of a new world. The zero value is usable.
type Config struct {
	// Seed starts every random stream.
	Seed uint64
	// FirstTick and FirstEntityID start the two counters, which wrap.
	FirstTick, FirstEntityID uint32
	// Tune, if set, may change the struct that values points to. It is called
	// for every use of the function Tune.
	Tune func(table string, values any) error

	_ struct{}
}

// A World holds entities and the systems that step them.
type World struct {
	seat
	config  Config
	store   arche.World
	plugins []PluginInfo
	sealed  bool // set-up is over

	columns       []column
	lastSalt      uint64 // of a column, or of the plugin that is being installed
	resources     map[unsafe.Pointer]any
	states        []state
	queues        []queue
	busyQueues    []queue // those that hold events
	streams       []stream
	streamsByName map[string]*Rand
	lists         []nameList
	notes         []Note
	onRestore     []func()

	archetypes []*Archetype
	tables     []*Table
	filled     []*Table   // those that have ever had a row, in that order
	ids        []arche.ID // scratch
	queries    []*Query
	trackers   []*Tracker
	cursors    cursors
	entities   entities
	pending    pending

	systems  []system
	running  int32 // 1 + the index of the running system, or 0
	stepping bool
	tick     uint32
	delta    fixed.Duration
}

// defaultEntityLimit is the entity limit of a new world.
const defaultEntityLimit = 10_000

// New builds a world from a base and further plugins. The base is installed in
// the order given, and the others by name, so that the order in which they are
// listed changes nothing. What a plugin needs is installed before it.
func New(config Config, base []Plugin, plugins ...Plugin) (*World, error) {
	w := &World{
		config:        config,
		store:         newStore(),
		resources:     map[unsafe.Pointer]any{},
		streamsByName: map[string]*Rand{},
		entities: entities{
			slots:  []slot{{id: 1}}, // slot 0 never matches the zero Entity
			nextID: cmp.Or(config.FirstEntityID, 1),
			limit:  defaultEntityLimit,
		},
		tick:  config.FirstTick,
		delta: fixed.Second / 60,
	}
	w.seat = driver.NewSeat(controls{w})
	Register[Entity](w)
	if err := w.install(base, plugins); err != nil {
		return nil, err
	}
	if err := w.sortSystems(); err != nil {
		return nil, err
	}
	w.sealed = true
	w.entities.firstLimit = w.entities.limit
	for i, s := range w.states {
		w.states[i].first = bytes.Clone(unsafe.Slice((*byte)(s.value), s.schema.Size))
	}
	for _, a := range w.archetypes {
		w.newTable(a, a.columns)
	}
	return w, nil
}

// Tick returns the number of the tick that is running, or else of the last one.
func (w *World) Tick() uint32 { return w.tick }

// Delta returns the game time that one tick takes: 1/60 s at normal speed.
func (w *World) Delta() fixed.Duration { return w.delta }

func (w *World) mustBeInSetUp(what string) {
	if w.sealed {
		panic("ecs: " + what + " belongs in a plugin's Install, not in a running world")
	}
}
