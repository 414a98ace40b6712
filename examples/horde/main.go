// Horde serves a twin-stick game in a walled arena, on Sortie's public API:
//
//	go run . serve
package main

import (
	"github.com/sortie-engine/sortie/examples/horde/hive"
	"github.com/sortie-engine/sortie/server/cli"
)

func main() { cli.Main(hive.Game) }
