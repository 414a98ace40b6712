package delta

import (
	"github.com/sortie-engine/sortie/internal/host/seen"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Form is a way to write the published state.
type Form uint8

// The forms.
const (
	// Courses has lines, flights and extras.
	Courses Form = iota
	// Lines is release 1's: every entity flies straight until it is rewritten.
	Lines
	forms = iota
)

// FormFor returns the form that a client has asked for.
func FormFor(hello *proto.Hello) Form {
	if hello.Courses {
		return Courses
	}
	return Lines
}

// A Publisher publishes one match, in each Form that a client needs.
type Publisher struct {
	catalogue *wire.Catalogue
	source    seen.Source
	tick      uint32
	round     uint32 // publications so far
	editions  [forms]*edition
	positions Positions // after which the log of a form's next edition begins
}

// NewPublisher starts a match whose log begins after the given position.
func NewPublisher(catalogue *wire.Catalogue, source seen.Source, position uint32) *Publisher {
	return &Publisher{catalogue: catalogue, source: source, positions: Positions{position, position}}
}

// Positions are how far the log of each Form has come.
type Positions [forms]uint32

// Positions returns where the logs stand, for Continue.
func (p *Publisher) Positions() Positions {
	positions := p.positions
	for form, e := range p.editions {
		if e != nil {
			positions[form] = e.log.head
		}
	}
	return positions
}

// Continue has a new publisher go on from another's logs, for the same clients.
func (p *Publisher) Continue(from Positions) { p.positions = from }

// Tick returns the tick of the last publication.
func (p *Publisher) Tick() uint32 { return p.tick }

// AddTick keeps what the next publication needs of a tick that has just been
// run: its events, and the courses that began in it.
func (p *Publisher) AddTick(tick uint32, events []wire.Event) {
	for _, e := range p.editions {
		if e != nil {
			e.addTick(tick, events)
		}
	}
}

// Touch takes a log position, so that clients can tell the next publication
// from the last when nothing else has changed but the mode.
func (p *Publisher) Touch() {
	for _, e := range p.editions {
		if e != nil {
			e.log.push(entry{slot: entryEmpty})
			e.encoder.forget()
		}
	}
}

// Publish brings the published state up to the source's, which is at tick.
func (p *Publisher) Publish(tick uint32) {
	p.tick = tick
	p.round++
	for form, e := range p.editions {
		switch {
		case e == nil:
		case p.round-e.needed > logRounds && p.editions[forms-1-form] != nil:
			// Whoever comes back now is beyond the log's reach. The position that is
			// left out tells them so.
			p.editions[form], p.positions[form] = nil, e.log.head+1
		default:
			e.publish(tick)
		}
	}
}

// edition returns the edition of a form, and keeps it going for as long as the
// log reaches, or until another is needed. One that is new holds the source as it stands.
func (p *Publisher) edition(form Form) *edition {
	e := p.editions[form]
	if e == nil {
		e = newEdition(p.catalogue, p.source, form, p.positions[form])
		p.editions[form] = e
		if p.round > 0 {
			e.publish(p.tick)
		}
	}
	e.needed = p.round
	return e
}
