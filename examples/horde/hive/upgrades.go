package hive

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/systems/choice"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/weapon"
)

var upgrades = &choice.Offer{Name: "upgrades", Title: "Pick an upgrade", Time: 10 * sec, Needs: []ecs.Plugin{outfit}, Cards: []choice.Card{
	{
		Title: "Extra barrel", Text: "One more shot in every volley.",
		If:   func(s ship.Ship) bool { _, level := weapon.Of(s); return level < len(blaster.Levels) },
		Take: func(s ship.Ship) { gun, _ := weapon.Of(s); gun.Give(s) },
	},
	{
		Title: "Railgun", Text: "Each shot passes through a bug and hits the next.",
		If:   func(s ship.Ship) bool { gun, _ := weapon.Of(s); return gun != railgun },
		Take: func(s ship.Ship) { _, level := weapon.Of(s); railgun.Arm(s, level) },
	},
	{
		Title: "Blades", Text: "Two blades circle you. They cut bugs and stop acid.",
		If:   func(s ship.Ship) bool { return perksOf(s).blades < blade.Max },
		Take: func(s ship.Ship) { perksOf(s).blades += 2 },
	},
	{
		Title: "Ram", Text: "Your dash burns a road through the swarm.",
		If:   func(s ship.Ship) bool { return !perksOf(s).ram },
		Take: func(s ship.Ship) { perksOf(s).ram = true },
	},
	{
		Title: "Leech", Text: "Every fifth kill mends your hull a little.",
		If:   func(s ship.Ship) bool { return !perksOf(s).leech },
		Take: func(s ship.Ship) { perksOf(s).leech = true },
	},
	{Title: "Plating", Text: "Your hull lasts half as long again.", Take: func(s ship.Ship) { perksOf(s).plating++ }},
	{Title: "Thrusters", Text: "Fly a fifth faster.", Take: func(s ship.Ship) { s.SetSpeed(s.Speed() + 20*pct) }},
}}
