package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/driver"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

// An Option is one of the host's, in one world. Its Value is fixed when the world
// is made, so that even a ship's first Born hook can rely on it. An answer only
// changes its readout, which says what the next world is to be made with.
type Option struct {
	Value int

	name     string
	values   []string
	question int
	initial  int
	rows     *Readout
}

// DeclareOption adds an option. It panics at a mistake, as an Install does.
func (cs *Choices) DeclareOption(p ecs.Plugin, name, label string, values []string, initial int) {
	o := &Option{Value: initial, name: name, values: values, question: len(cs.all), initial: initial}
	o.rows = cs.Declare(p, Choice{Name: name, Answers: values, ForHost: true, Take: func(_ wire.PlayerID, answer int) {
		o.shown()[seen.ReadoutNumber] = int32(answer)
	}}, wire.Readout{Form: wire.FormOption, Text: label})
	cs.options = append(cs.options, o)
	Keep(cs.game.world, p, o)
}

// Name returns the option's.
func (o *Option) Name() string { return o.name }

// shown returns the values of the readout, which it makes or mends if need be.
func (o *Option) shown() *[4]int32 {
	e, ok := o.rows.Find(0)
	if !ok {
		e = o.rows.Add(0)
	}
	v := o.rows.Values(e)
	if !ok || int(v[seen.ReadoutMax]) != o.Value || uint(v[seen.ReadoutNumber]) >= uint(len(o.values)) {
		v[seen.ReadoutNumber], v[seen.ReadoutMax] = int32(o.Value), int32(o.Value)
	}
	return v
}

// Show gives each option its readout, in a world that is new or was saved by another build.
func (cs *Choices) Show() {
	for _, o := range cs.options {
		o.shown()
	}
	driver.Of(cs.game.world).Flush()
}

// Set gives the options their values from a list such as "rank=Easy,stage=2".
// Any that it lacks, or gets wrong, has its default. It returns the list in full.
func (cs *Choices) Set(list string) (full string, err error) {
	for _, o := range cs.options {
		o.Value = o.initial
	}
	given := make([]bool, len(cs.all))
	for item := range strings.SplitSeq(list, ",") {
		if strings.TrimSpace(item) != "" {
			err = errors.Join(err, cs.set(item, given))
		}
	}
	return cs.list(func(o *Option) int { return o.Value }), err
}

func (cs *Choices) set(item string, given []bool) error {
	name, value, ok := strings.Cut(item, "=")
	if !ok {
		return fmt.Errorf("the choice %.40q is not written as option=value", item)
	}
	a, err := cs.Find(strings.TrimSpace(name), strings.TrimSpace(value), true)
	if err != nil {
		return err
	}
	question, answer := a.split()
	o := cs.options[slices.IndexFunc(cs.options, func(o *Option) bool { return o.question == question })]
	if given[question] && o.Value != answer {
		return fmt.Errorf("the option %s is given two values", o.name)
	}
	o.Value, given[question] = answer, true
	return nil
}

// Next lists the options as the host has set them since.
func (cs *Choices) Next() string {
	return cs.list(func(o *Option) int { return int(o.shown()[seen.ReadoutNumber]) })
}

// Chosen returns each option's value by its name, or nil if the game has none.
func (cs *Choices) Chosen() map[string]string {
	if len(cs.options) == 0 {
		return nil
	}
	chosen := map[string]string{}
	for _, o := range cs.options {
		chosen[o.name] = o.values[o.Value]
	}
	return chosen
}

func (cs *Choices) list(value func(*Option) int) string {
	var items []string
	for _, o := range cs.options {
		items = append(items, o.name+"="+o.values[value(o)])
	}
	slices.Sort(items)
	return strings.Join(items, ",")
}
