// Lantern serves a vertical bullet-hell game, written on Sortie's public API:
//
//	go run . serve
package main

import (
	"github.com/sortie-engine/sortie/examples/lantern/festival"
	"github.com/sortie-engine/sortie/server/cli"
)

func main() { cli.Main(festival.Game) }
