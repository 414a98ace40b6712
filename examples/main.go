// Examples is the sortie command line with the example plugins. Try:
//
//	go run . serve --spawn boss --invulnerable
package main

import (
	"github.com/sortie-engine/sortie/examples/all"
	"github.com/sortie-engine/sortie/server/cli"
)

func main() { cli.Main(all.Plugins()...) }
