package hud

import (
	"cmp"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Banner is words across the field. One shows at a time.
type Banner struct {
	// Name is up to 25 lower-case letters, digits, '-' and '_'. It is required.
	Name string
	// Text is the headline, and Detail a smaller line below. In both, "{}"
	// stands for the number given to ShowNumber.
	Text, Detail string
	// Color is 0xRRGGBB: white if zero.
	Color uint32
	// Lifetime is how long it shows: 3 s if zero.
	Lifetime fixed.Duration

	_ struct{}
}

// showing is on a banner's entity.
type showing struct{ Left fixed.Duration }

type banners struct{ showing ecs.Component[showing] }

// Info implements ecs.Plugin.
func (b *Banner) Info() ecs.PluginInfo {
	return ecs.PluginInfo{Name: rules.PluginName("banner", b.Name)}
}

// Install implements ecs.Plugin.
func (b *Banner) Install(w *ecs.World) {
	if b.Text == "" {
		panic("it needs a Text")
	}
	if b.Lifetime != 0 && b.Lifetime < 50*fixed.Millisecond {
		panic("its Lifetime is too short to see: give it a unit, as in 2 * fixed.Second")
	}
	bs := ecs.Resource[banners](w)
	if bs.showing == (ecs.Component[showing]{}) {
		bs.install(w)
	}
	rules.Of(w).Readouts.Declare(b, wire.Readout{Form: wire.FormBanner, Text: b.Text, Detail: b.Detail, Color: b.Color}, false, bs.showing)
}

func (bs *banners) install(w *ecs.World) {
	bs.showing = ecs.Register[showing](w)
	w.AddSystem(ecs.System{Name: "banners", Stage: ecs.Input, Run: func(*ecs.Rand) {
		for e, s := range bs.showing.All() {
			s.Left -= w.Delta()
			if s.Left <= 0 {
				w.Remove(e)
			}
		}
	}})
}

// Show shows the banner, in place of any other.
func (b *Banner) Show(w *ecs.World) { b.ShowNumber(w, 0) }

// ShowNumber is Show, with n in place of each "{}".
func (b *Banner) ShowNumber(w *ecs.World, n int) {
	rows := rules.Of(w).Readouts.Of(b)
	e := rows.Replace()
	rows.Values(e)[seen.ReadoutNumber] = clamp(int64(n))
	ecs.Resource[banners](w).showing.Get(e).Left = cmp.Or(b.Lifetime, 3*fixed.Second)
}

// Showing reports whether the banner is on the screen.
func (b *Banner) Showing(w *ecs.World) bool { return rules.Of(w).Readouts.Of(b).Current() }

// Hide takes the banner away before its time.
func (b *Banner) Hide(w *ecs.World) { rules.Of(w).Readouts.Of(b).Remove() }
