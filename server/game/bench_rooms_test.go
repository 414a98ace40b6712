package game_test

import "testing"

// BenchmarkColdCycle is three ticks and a snapshot of the standard scene, as a
// full server runs them: so many other rooms have had their turn since this
// one's last that little of it is left in the cache.
func BenchmarkColdCycle(b *testing.B) {
	rooms := make([]*sceneRun, 2000)
	for i := range rooms {
		rooms[i] = scenes[0].start(newEngine(b, scenes[0]))
		for range 100 + i%20 {
			rooms[i].cycle()
		}
	}
	for i := 0; b.Loop(); i++ {
		rooms[i%len(rooms)].cycle()
	}
}
