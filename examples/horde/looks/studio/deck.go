package main

import (
	"fmt"
	"strings"
)

// quarter is the top left of the deck, which is mirrored both ways: '#' is a wall,
// 'o' a burrow, '=' a grating and '+' a light. The queen needs gaps of two tiles.
var quarter = strings.Fields(`
	##############################
	#####.........####............
	###...........####............
	##..o.....................+...
	##............................
	#.............................
	#........######......====.....
	#........######......====...##
	#...+....##.................##
	#........##...................
	#........##....+..............
	#.............................
	###...................####....
	###.......====........####....
	###.......====..##............
	#...............##............
	#...............##...+........
	#.....##......................
	#.....##...+..................
	#.............................
	#...+.........................
	#........====.....##..........
`)

const columns, rows, side = 60, 44, 64

// at returns what the deck has at a place. All round it is wall.
func at(x, y int) byte {
	if x < 0 || y < 0 || x >= columns || y >= rows {
		return '#'
	}
	return quarter[min(y, rows-1-y)][min(x, columns-1-x)]
}

// drawDeck writes the map as Tiled would, with a tileset of its own beside it.
func drawDeck() {
	set := tileset{ids: map[string]int{}}
	var layers, objects strings.Builder
	for i, l := range []struct {
		name string
		tile func(x, y int) int
	}{{"floor", set.floor}, {"markings", set.marking}, {"shadows", set.shadow}, {"walls", set.wall}} {
		var lines []string
		for y := range rows {
			var line []string
			for x := range columns {
				line = append(line, fmt.Sprint(l.tile(x, y)))
			}
			lines = append(lines, strings.Join(line, ","))
		}
		fmt.Fprintf(&layers, layerText, i+1, l.name, columns, rows, strings.Join(lines, ",\n"))
	}
	id := 1
	fmt.Fprintf(&objects, objectText, id, "nest", columns*side/2, 3*side)
	for i := range columns * rows {
		if x, y := i%columns, i/columns; at(x, y) == 'o' {
			id++
			fmt.Fprintf(&objects, objectText, id, "burrow", x*side+side/2, y*side+side/2)
		}
	}
	write("deck.tmx", fmt.Appendf(nil, mapText, columns, rows, side, id+1, &layers, &objects))
	set.write("deck")
}

const (
	mapText = `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="%d" height="%d" tilewidth="%d" tileheight="%[3]d" infinite="0" nextlayerid="6" nextobjectid="%d">
 <tileset firstgid="1" source="deck.tsx"/>
%s <objectgroup id="5" name="places">
%s </objectgroup>
</map>
`
	layerText = ` <layer id="%d" name="%s" width="%d" height="%d">
  <data encoding="csv">
%s
</data>
 </layer>
`
	objectText = `  <object id="%d" name="%s" x="%d" y="%d"><point/></object>
`
)
