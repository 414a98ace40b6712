package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"time"
)

// heavyRooms is tuning under which a room costs much and sends little: 9,000
// enemies that wait just off the screen.
const heavyRooms = `enemy.basic = { speed = 0, amplitude = 0 }
waves = { first = 0, min_count = 9000, max_count = 9000, min_delay = 0, max_delay = 0, min_interval = 9999, max_interval = 9999 }
`

// compareCores shows what a second core adds to a server and to sim.
func compareCores(binary string, duration time.Duration) {
	const rooms, matches = 30, 500
	fmt.Println()
	for _, cores := range []int{1, 2} {
		r, err := measure(binary, load{players: 4 * rooms, cores: cores, tuning: heavyRooms}, duration)
		if err != nil {
			log.Fatal(err)
		}
		sim, start := exec.Command(binary, "sim", fmt.Sprint("--matches=", matches)), time.Now()
		sim.Env = append(os.Environ(), fmt.Sprint("GOMAXPROCS=", cores))
		if err := sim.Run(); err != nil {
			log.Fatal("sim: ", err)
		}
		fmt.Printf("GOMAXPROCS=%d: %d heavy rooms use %.0f%% of a core for %v snapshots a second; sim plays %.0f matches a second.\n",
			cores, rooms, 100*r.cores, r.Snapshots, matches/time.Since(start).Seconds())
	}
}
