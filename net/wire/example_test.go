package wire_test

import (
	"fmt"
	"log"

	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

// The catalogue says what each kind is, so an agent needs to know none by name.
func Example() {
	rules, err := game.NewRules()
	if err != nil {
		log.Fatal(err)
	}
	for _, kind := range rules.Catalogue().Kinds {
		if kind.Role == wire.RoleEnemy && kind.Health >= 30 {
			fmt.Println(kind.Name, kind.Health)
		}
	}
	// Output:
	// basic 30
	// bomber 50
}
