package server_test

import (
	"testing"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/servertest"
	"github.com/sortie-engine/sortie/systems/bullet"
	ships "github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/weapon"
)

func TestTheGoClientHasAStickAndAnAim(t *testing.T) {
	rules := gametest.Rules(t, "", &game.Design{Name: "twin", Controls: ships.TwinStick})
	for _, lockstep := range []bool{false, true} {
		withLab(t, server.Config{Rules: rules}, func(t *testing.T, l *lab) {
			p := l.Join(good, client.Options{Room: "GYM", Lockstep: lockstep})
			p.PrepareReady(true)
			p.PrepareMove(wire.StickAt(fixed.Right, 30*fixed.Percent))
			p.PrepareAim(fixed.Down)
			for range 10 {
				if !lockstep {
					p.Send()
					time.Sleep(proto.Step)
				} else if _, err := p.Step(t.Context()); err != nil {
					t.Fatal(err)
				}
			}
			if s := ship(p, p); s.Step != fixed.Pixels(1, 0) || s.Angle != 64 || p.Helm().Flight.Turn != fixed.Down {
				t.Errorf("with lockstep %v the ship's step is %v, and its angle %d", lockstep, s.Step, s.Angle)
			}
		})
	}
}

func TestOnlyAPlayerFiresTheirCharge(t *testing.T) {
	shot := weapon.One(&bullet.Kind{Name: "shot", Friendly: true, Speed: 50 * fixed.PixelPerSecond})
	cannon := &weapon.Kind{
		Name: "cannon", Levels: []weapon.Level{{Every: fixed.Second, Volley: shot}},
		Charges: []weapon.Charge{{After: 100 * fixed.Millisecond, Volley: shot}}, ChargeButton: ships.Button{Key: wire.Button1, Label: "Charge"},
	}
	rules := gametest.Rules(t, gametest.NoWaves, &ships.Gear[struct{}]{
		Name: "outfit", Needs: []ecs.Plugin{cannon}, Born: func(s ships.Ship, _ *struct{}) { cannon.Arm(s, 1) },
	})
	letGo := proto.Marshal(&proto.Input{Seq: 2})
	for name, c := range map[string]struct {
		then  func(l *lab, r *servertest.Raw, resume string)
		shots int
	}{
		"letting go": {func(_ *lab, r *servertest.Raw, _ string) { r.Post(letGo) }, 1},
		"silence":    {func(*lab, *servertest.Raw, string) { time.Sleep(time.Second) }, 0},
		"resuming":   {func(l *lab, _ *servertest.Raw, resume string) { l.Hello(proto.Hello{Room: "GYM", ResumeToken: resume}) }, 0},
		"letting go in a pause": {func(_ *lab, r *servertest.Raw, _ string) {
			r.Say(&proto.Pause{On: true})
			time.Sleep(100 * time.Millisecond)
			r.Post(letGo)
			time.Sleep(400 * time.Millisecond)
			r.Say(&proto.Pause{})
		}, 0},
	} {
		withLab(t, server.Config{Rules: rules}, func(t *testing.T, l *lab) {
			r, welcome := l.Hello(proto.Hello{Room: "GYM"})
			watcher := l.Join(good, client.Options{Room: "GYM", Spectate: true})
			r.Say(&proto.Ready{On: true})
			l.Until("the match", func() bool { return watcher.Mode() == wire.Playing })
			r.Post(proto.Marshal(&proto.Input{Seq: 1, Held: wire.Input{Keys: wire.Button1}}))
			time.Sleep(500 * time.Millisecond)
			c.then(l, r, welcome.ResumeToken)
			time.Sleep(400 * time.Millisecond)
			if shots := len(watcher.View().Entities) - 1; shots != c.shots || watcher.Mode() != wire.Playing {
				t.Errorf("%s fired %d shots, and the room is %v", name, shots, watcher.Mode())
			}
		})
	}
}
