// Gen writes the AVX2 kernels of package kernel, with avo. It is a module of its
// own, so that the engine does not depend on avo.
package main

import "github.com/mmcloughlin/avo/build"

func main() {
	fly()
	move()
	extent()
	sweep()
	screen()
	press()
	boxes()
	anyOverlap()
	build.Generate()
}
