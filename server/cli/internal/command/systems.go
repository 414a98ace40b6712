package command

import (
	"fmt"
	"strings"

	"github.com/sortie-engine/sortie/ecs"
)

type systemsCommand struct {
	JSON bool `help:"Print one JSON object."`
}

func (*systemsCommand) Help() string {
	return `Each line is a stage and its systems, plugins' included, in the order in which they run. These are the names for a system's Before and After.

Example:

  sortie systems`
}

func (c *systemsCommand) Run(e *env) error {
	type stage struct {
		Name    string   `json:"name"`
		Systems []string `json:"systems"`
	}
	var stages []stage
	for s := ecs.Input; s <= ecs.Broadcast; s++ {
		stages = append(stages, stage{s.String(), []string{}})
	}
	for _, system := range e.rules.Systems() {
		s := &stages[system.Stage-ecs.Input]
		s.Systems = append(s.Systems, system.Name)
	}
	if c.JSON {
		return e.printJSON(map[string][]stage{"stages": stages})
	}
	for _, s := range stages {
		if _, err := fmt.Fprintln(e.stdout, strings.TrimSpace(fmt.Sprintf("%-12s%s", s.Name, strings.Join(s.Systems, ", ")))); err != nil {
			return err
		}
	}
	return nil
}
