// Agent joins a server and plays one match: it dodges, aims and shoots.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
)

func main() {
	var options client.Options
	address := flag.String("server", "127.0.0.1:4242", "the server's HOST:PORT")
	flag.StringVar(&options.Room, "room", "", "a room code; quick play by default")
	flag.StringVar(&options.Pin, "pin", "", "the server's pin; not needed on loopback")
	flag.Parse()
	options.Name, options.LosingPackets = "Agent", true
	c, err := client.Dial(context.Background(), *address, options)
	if err != nil {
		log.Fatal(err)
	}
	c.PrepareReady(true)
	for c.Mode() != wire.GameOver {
		data, err := c.WaitData(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		if view, ok := data.(*client.View); ok {
			c.PrepareKeys(decide(view, c.Player()))
			c.Send() // now, and not a cycle later
		}
	}
	ship, _ := c.View().Ship(c.Player())
	fmt.Println("game over at wave", c.Room().Wave, "with score", ship.Score())
	_ = c.Close()
}

// decide tries each way to fly, and takes the safest that lines up a shot.
func decide(v *client.View, me wire.PlayerID) (best wire.Keys) {
	ship, ok := v.Ship(me)
	if !ok {
		return 0
	}
	goal, step := fixed.Vec{X: 200 * fixed.Pixel, Y: aim(v, ship)}, v.Catalogue.ShipSpeed.Over(fixed.Second/60)
	least := fixed.Length(1 << 62)
	for i, across := range []wire.Keys{wire.Left, 0, wire.Right} {
		for j, along := range []wire.Keys{wire.Up, 0, wire.Down} {
			move := fixed.Vec{X: fixed.Length(i-1) * step, Y: fixed.Length(j-1) * step}
			if cost := danger(v, ship, move) + ahead(ship.Pos, move, 3).Sub(goal).Len(); cost < least {
				least, best = cost, across|along
			}
		}
	}
	return best | wire.Shoot
}

// aim returns the height from which to hit the nearest enemy in front.
func aim(v *client.View, ship wire.Entity) fixed.Length {
	y, nearest := v.Catalogue.Field.Y/2, 2*v.Catalogue.Field.X
	for _, e := range v.Entities {
		if kind, gap := v.Kind(e), e.Pos.X-ship.Pos.X; kind.Role == wire.RoleEnemy && gap > 0 && gap < nearest {
			y, nearest = e.Pos.Y+kind.Size.Y/2-v.Catalogue.MissileOffset.Y, gap
		}
	}
	return y
}

// danger grows with what would come near the ship in the next half second.
func danger(v *client.View, ship wire.Entity, move fixed.Vec) (sum fixed.Length) {
	own, margin := v.Kind(ship).Size, 10*fixed.Pixel
	for _, e := range v.Entities {
		kind := v.Kind(e)
		for t := fixed.Length(3); t <= 30 && (kind.Role == wire.RoleEnemy || kind.Role == wire.RoleEnemyMissile); t += 3 {
			at := ahead(ship.Pos, move, t)
			at.Y = min(max(at.Y, 0), v.Catalogue.Field.Y-own.Y)
			d := ahead(e.Pos, e.Step, t).Sub(at)
			if d.X < own.X+margin && -d.X < kind.Size.X+margin && d.Y < own.Y+margin && -d.Y < kind.Size.Y+margin {
				sum += 10_000 * fixed.Pixel / t
			}
		}
	}
	return sum
}

func ahead(from, step fixed.Vec, ticks fixed.Length) fixed.Vec {
	return from.Add(fixed.Vec{X: step.X * ticks, Y: step.Y * ticks})
}
