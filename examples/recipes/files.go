package recipes

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/enemy"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/terrain"
)

// Walking is an animation from a sheet.
var Walking = enemy.Look{Image: "assets/beetle.json", Clip: "walk"}

// Arena is a map from Tiled.
var Arena = &terrain.Map{Name: "arena", File: "assets/arena.tmx", Solid: "walls"}

// Ambush uses the objects of that map.
var Ambush = Seq(
	Spawn(Gunner, On(Arena.Mark("gate"))),
	Formation(Gunner, 5, fixed.Second, Along(200*fixed.PixelPerSecond, Arena.Mark("lane"))),
)
