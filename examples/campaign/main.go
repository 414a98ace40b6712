// Campaign serves Starfall, a whole game on Sortie's public API:
//
//	go run . serve
package main

import (
	"github.com/sortie-engine/sortie/examples/campaign/starfall"
	"github.com/sortie-engine/sortie/server/cli"
)

func main() { cli.Main(starfall.Game) }
