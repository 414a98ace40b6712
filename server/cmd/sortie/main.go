// Command sortie serves the built-in game, and has the tools that go with it.
// Run "sortie --help" for the commands.
package main

import "github.com/sortie-engine/sortie/server/cli"

func main() { cli.Main() }
