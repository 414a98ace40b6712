package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/driver"
	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/net/wire"
)

// Choices are all that players can be asked: the host's options, and offers of
// cards. Package choice declares them. Each is a readout, so clients see it as
// they see any state, and its answers come in as inputs.
type Choices struct {
	game    *Game
	all     []Choice // in the order of their installation, which inputs go by
	options []*Option
	// Stage, unless nil, is the option whose nth value begins the match with wave n.
	Stage *Option
}

// A Choice is one question in one world.
type Choice struct {
	Name    string
	Answers []string
	// ForHost says that the answers are the room's, and come as player 0's.
	ForHost bool
	// Check, unless nil, says why a player cannot give an answer now.
	Check func(player wire.PlayerID, answer int) error
	Take  func(player wire.PlayerID, answer int)
}

// Declare adds a question, and the readout that shows it. It panics at a mistake, as an Install does.
func (cs *Choices) Declare(p ecs.Plugin, c Choice, info wire.Readout, with ...ecs.AnyComponent) *Readout {
	switch n := len(c.Answers); {
	case len(cs.all) == limit.Choices:
		panic(fmt.Errorf("the game has more than %d options and offers", limit.Choices))
	case n == 0 || n > limit.Answers:
		panic(fmt.Errorf("it has %d answers to choose from, and must have 1 to %d", n, limit.Answers))
	}
	for i, answer := range c.Answers {
		if answer == "" || answer != strings.TrimSpace(answer) {
			panic(fmt.Errorf("its answer %q is empty, or begins or ends with a space", answer))
		}
		if c.index(answer) != i {
			panic(fmt.Errorf("it has the answer %q twice", answer))
		}
	}
	info.Words = c.Answers
	cs.game.Readouts.Declare(p, info, !c.ForHost, with...)
	cs.all = append(cs.all, c)
	return cs.game.Readouts.Of(p)
}

func (c *Choice) index(answer string) int {
	return slices.IndexFunc(c.Answers, func(a string) bool { return strings.EqualFold(a, answer) })
}

// An Answer numbers a question and one of its answers, for an input.
type Answer int

func (a Answer) split() (question, answer int) { return int(a >> 8), int(a & 0xff) }

// SameQuestion reports whether two answers are to one question.
func (a Answer) SameQuestion(b Answer) bool { return a>>8 == b>>8 }

// Find numbers an answer by its names, in any case. forHost says that the question is an option.
func (cs *Choices) Find(name, answer string, forHost bool) (Answer, error) {
	var names []string
	for i, c := range cs.all {
		if c.ForHost != forHost {
			continue
		}
		if !strings.EqualFold(c.Name, name) {
			names = append(names, c.Name)
			continue
		}
		if n := c.index(answer); n >= 0 {
			return Answer(i<<8 | n), nil
		}
		return 0, fmt.Errorf("%.40q is no answer to %s: choose from %s", answer, c.Name, strings.Join(c.Answers, ", "))
	}
	sort := "offer"
	if forHost {
		sort = "option"
	}
	if names == nil {
		return 0, fmt.Errorf("there is no %s %.40q: the game has none", sort, name)
	}
	return 0, fmt.Errorf("there is no %s %.40q: the game has %s", sort, name, strings.Join(names, ", "))
}

// Check says why a player cannot give an answer now. It trusts nothing.
func (cs *Choices) Check(player wire.PlayerID, a Answer) error {
	question, answer := a.split()
	if a < 0 || question >= len(cs.all) || answer >= len(cs.all[question].Answers) || cs.all[question].ForHost != (player == 0) {
		return fmt.Errorf("player %d has no answer %d to a question %d", player, answer, question)
	}
	if check := cs.all[question].Check; check != nil {
		return check(player, answer)
	}
	return nil
}

// Take takes an answer that has passed Check, between ticks.
func (cs *Choices) Take(player wire.PlayerID, a Answer) {
	question, answer := a.split()
	cs.all[question].Take(player, answer)
	driver.Of(cs.game.world).Flush()
}
