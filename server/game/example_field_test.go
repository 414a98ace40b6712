package game_test

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/server/game"
)

var Vertical = &game.Design{Name: "climb", Field: fixed.Pixels(810, 1080), Forward: fixed.Up}

var Arena = &game.Design{Name: "roam", Field: fixed.Pixels(4000, 3000), View: fixed.Pixels(1920, 1080)}

func ExampleDesign_field() {
	for _, design := range []*game.Design{Vertical, Arena} {
		rules, err := game.NewRules(design)
		if err != nil {
			panic(err)
		}
		catalogue := rules.Catalogue()
		fmt.Println(catalogue.ViewAt(nil).Size())
	}
	// Output:
	// {810px 1080px}
	// {1920px 1080px}
}
