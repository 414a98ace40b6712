// Package cli is the sortie command line as a library. A studio's main is one
// call with its plugins, and has every command:
//
//	func main() { cli.Main(Wasp, Hive) }
//
// For a game of its own, with a title, tuning and assets, it passes a game.Design.
package cli
