// Peer lends the server's codec to the page's tests, which run it afresh so
// that no stored recording can fall behind the encoder.
//
//	peer record   writes recordings as JSON
//	peer flights  writes flights of the real game, for the page to predict
//	peer hazards  writes how each kind of hazard meets a ship, and what the page is told of it
//	peer decode   reads messages as a JSON list of base64, and writes what the server makes of each
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"math"
	"os"

	"github.com/sortie-engine/sortie/internal/gametest/storm"
	"github.com/sortie-engine/sortie/internal/net/proto"
)

func main() {
	var out any
	switch command := os.Args[len(os.Args)-1]; command {
	case "record":
		out = map[string]any{
			"samples": samples(),
			"matches": map[string][]delivery{
				"a clean link":       record(link{entities: 20}),
				"loss":               record(link{entities: 20, loss: 0.3}),
				"pieces under loss":  record(link{entities: 1200, loss: 0.2}),
				"wrapping counters":  record(link{entities: 600, loss: 0.2, start: math.MaxUint32 - 60}),
				"bullets":            record(link{scene: storm.Chaos(10)}),
				"bullets under loss": record(link{scene: storm.Chaos(10), loss: 0.2, start: math.MaxUint32 - 60}),
				"homing under loss":  record(link{scene: storm.Homing(300), loss: 0.2, start: math.MaxUint32 - 60}),
				"resuming":           record(link{entities: 20, loss: 0.2, breakEvery: 20}),
			},
		}
	case "flights":
		out = flights()
	case "hazards":
		out = encounters()
	case "decode":
		out = decode()
	default:
		log.Fatalf("unknown command %q: want record, flights, hazards or decode", command)
	}
	if err := json.NewEncoder(os.Stdout).Encode(out); err != nil {
		log.Fatal(err)
	}
}

func decode() (described []any) {
	var messages [][]byte
	if err := json.NewDecoder(os.Stdin).Decode(&messages); err != nil {
		log.Fatal(err)
	}
	for _, data := range messages {
		m, err := proto.NewDecoder().Decode(data)
		if err != nil {
			log.Fatalf("%x: %v", data, err)
		}
		described = append(described, map[string]any{fmt.Sprintf("%T", m): m})
	}
	return described
}
