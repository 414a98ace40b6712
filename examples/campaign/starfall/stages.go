package starfall

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/examples/campaign/looks"
	"github.com/sortie-engine/sortie/systems/art"
	"github.com/sortie-engine/sortie/systems/hud"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/stage"
	"github.com/sortie-engine/sortie/systems/terrain"
)

var campaign = &stage.Campaign{Name: "stages", Stages: []Step{outerOrbit, crystalCaves, theCore}}

var outerOrbit = Seq(
	opening(looks.Orbit, looks.OrbitTheme, &hud.Banner{Name: "stage-1", Text: "Stage 1", Detail: "Outer Orbit"}),
	file(dive), Wait(2*sec), file(dive.Flipped(middle)), Wait(2*sec),
	supply(upSpread, upLaser), Wait(3*sec),
	pair(ripple), Wait(3*sec), enter(drone, 700*ms, 250, 540, 830), Wait(4*sec),
	pair(hook), Wait(3*sec), enter(gunship, 7*sec, 540),
	supply(upSpeed, upStandard), file(curl), Wait(2*sec), file(curl.Flipped(middle)), Wait(3*sec),
	enter(mine, 450*ms, 200, 700, 400, 900, 300, 800, 540), Wait(3*sec),
	Together(enter(drone, sec, 200, 880, 380, 700), Seq(Wait(2*sec), pair(dive))), Wait(4*sec),
	supply(upPod, upHoming), Wait(3*sec),
	enter(lancer, 1500*ms, 300, 780), Wait(3*sec), pair(ambush), Wait(4*sec),
	enter(gunship, 2*sec, 300, 780), Wait(4*sec), pair(ripple), Wait(5*sec),
	supply(upSpread, upLaser, upBomb), Wait(3*sec),
	Repeat(2, pair(hook), enter(drone, 600*ms, 540, 340, 740), Wait(3*sec)),
	enter(spinner, 6*sec, 540), pair(curl), Wait(3*sec),
	Together(enter(lancer, 1200*ms, 200, 540, 880), pair(dive)), Wait(5*sec),
	supply(upRepair, upStandard, upHoming), Wait(4*sec),
	showdown(warden),
)

const caveSpeed = 150 * pps

var rock = &terrain.Wall{Name: "rock", Looks: looks.Rock, Damage: 34}

// Each passage is 50 columns, which take 20 s. The digits are the thickness of
// the ceiling, and of the floor.
var (
	mouth = rock.Scroll(caveSpeed, terrain.Cave(18,
		"11112222233322222111222333444333222111122233322222",
		"11122223333222111122223333222211112233444433322222")...)
	winding = rock.Scroll(caveSpeed, terrain.Cave(18,
		"22334455667776655443322111111111112233445566554322",
		"22211111111111111223344556677776655432211111111222")...)
	gallery = rock.Scroll(caveSpeed, terrain.Cave(18,
		"22222222222222222222222222222222222222222222222222",
		"22222222222222222222222222222222222222222222222222")...)
	narrows = rock.Scroll(caveSpeed, terrain.Cave(18,
		"22334455555444333344556666554433334455555443322222",
		"22334455555666776655444444556677665555544433322222")...)
	exit = rock.Scroll(caveSpeed, terrain.Cave(18,
		"22223333222211112222111111110000",
		"22221111222233332222221111000000")...)

	// battery stands turrets on the gallery's ceiling and floor.
	battery = Seq(Wait(sec), Repeat(4, enter(turret, 2200*ms, 148, 932)))
)

var crystalCaves = Seq(
	opening(looks.Caves, looks.CavesTheme, &hud.Banner{Name: "stage-2", Text: "Stage 2", Detail: "Crystal Caves"}),
	During(mouth, Seq(file(tunnel), Wait(2*sec), supply(upSpeed, upPod), Wait(4*sec), pair(tunnel), Wait(3*sec), enter(drone, sec, 440, 640, 540))),
	During(winding, Seq(enter(mine, 900*ms, 540, 640, 740, 700, 800, 640), Wait(3*sec), enter(spinner, 7*sec, 360), file(tunnel))),
	During(gallery, battery, Seq(supply(upSpread, upHoming), Wait(6*sec), enter(gunship, 7*sec, 540), pair(tunnel))),
	During(narrows, Seq(Wait(2*sec), Repeat(3, file(tunnel), Wait(2*sec)), enter(mine, 700*ms, 480, 560, 440, 520), supply(upRepair))),
	During(gallery, battery, Seq(enter(lancer, 2*sec, 400, 680), Wait(3*sec), enter(spinner, 4*sec, 400, 680), supply(upLaser, upStandard))),
	During(winding, Seq(enter(drone, 900*ms, 620, 700, 760, 700), Wait(4*sec), enter(gunship, 6*sec, 340), pair(tunnel))),
	During(exit, Seq(pair(tunnel), Wait(2*sec), supply(upBomb, upRepair, upPod))),
	Wait(6*sec),
	showdown(geode),
)

var theCore = Seq(
	opening(looks.Core, looks.CoreTheme, &hud.Banner{Name: "stage-3", Text: "Stage 3", Detail: "The Core"}),
	pair(dive), pair(hook), supply(upSpeed, upSpread, upLaser), Wait(4*sec),
	Together(enter(lancer, sec, 200, 880, 420, 660), Seq(Wait(2*sec), pair(ambush))), Wait(5*sec),
	enter(spinner, 1500*ms, 280, 800), Wait(4*sec), pair(curl), Wait(5*sec),
	supply(upHoming, upStandard, upPod), Wait(2*sec),
	Together(enter(gunship, 2*sec, 240, 840, 540), Repeat(2, Wait(2*sec), pair(ripple))), Wait(7*sec),
	enter(mine, 300*ms, 150, 930, 300, 780, 450, 630, 540, 220, 860, 380, 700), Wait(2*sec),
	enter(drone, 500*ms, 200, 880, 340, 740, 480, 600), Wait(5*sec),
	supply(upRepair, upBomb), Wait(3*sec),
	Repeat(2, Together(enter(lancer, 1300*ms, 300, 780), pair(hook)), Wait(3*sec), pair(ambush), Wait(3*sec)),
	Together(enter(spinner, 2*sec, 200, 880, 540), Seq(Wait(3*sec), pair(dive))), Wait(8*sec),
	supply(upSpread, upLaser, upHoming), Wait(3*sec),
	Together(enter(gunship, 3*sec, 340, 740), enter(lancer, 2*sec, 150, 930, 540), Repeat(2, pair(curl), Wait(2*sec))), Wait(8*sec),
	Repeat(2, pair(dive), pair(ripple)), Wait(3*sec),
	supply(upRepair, upPod, upBomb), Wait(4*sec),
	showdown(heart),
)

func opening(backdrop *art.Backdrop, music *art.Music, title *hud.Banner) Step {
	return Seq(Show(backdrop), Play(music), Show(title))
}

var (
	warning = &hud.Banner{Name: "warning", Text: "Warning", Detail: "Something large is coming", Color: 0xff4d4d}
	cleared = &hud.Banner{Name: "cleared", Text: "Stage clear", Color: 0x80ed99}
)

func showdown(boss ecs.Plugin) Step {
	return Seq(
		Until(Cleared),
		Show(warning), Play(looks.Alarm), Play(looks.BossTheme), Wait(3*sec),
		Spawn(boss, At(xy(2150, 540))), Until(Cleared),
		Wait(sec), Show(cleared), Wait(4*sec),
	)
}
