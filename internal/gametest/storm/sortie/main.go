// Sortie is the command line with a storm of 2,000 bullets in every match, for
// make capacity to measure.
package main

import (
	"github.com/sortie-engine/sortie/internal/gametest/storm"
	"github.com/sortie-engine/sortie/server/cli"
)

func main() { cli.Main(storm.Rings(2000)) }
