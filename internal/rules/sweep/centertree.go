package sweep

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// A centerTree is a k-d tree of the centres of some areas. In a dense crowd the
// areas all overlap, so that their bounds rule none out, but those of the centres still do.
type centerTree struct {
	centers []center
	// clusters[1] holds all the centres, and the halves of clusters[i] are at 2i and 2i+1.
	clusters []cluster
}

type center struct {
	at fixed.Vec
	// reach is how far its area extends from it along either axis.
	reach fixed.Length
	birth int32 // in the order of Entity.Compare
	index int32 // of its area
}

// A cluster is the bounds of some centres, with their greatest reach and their earliest birth.
type cluster struct {
	bounds area
	reach  fixed.Length
	birth  int32
}

// leafCenters is the most that a cluster holds without being halved.
const leafCenters = 12

func (t *centerTree) build(entities []ecs.Entity, areas []area) {
	t.centers, t.clusters = resize(t.centers, len(areas)), resize(t.clusters, 4*(len(areas)/leafCenters+1))
	for i, a := range areas {
		size := a.max.Sub(a.min)
		t.centers[i] = center{a.center(), max(size.X, -size.X, size.Y, -size.Y)/2 + halves, int32(entities[i].ID() - entities[0].ID()), int32(i)}
	}
	t.halve(1, t.centers)
}

func (t *centerTree) halve(node int, centers []center) {
	all := cluster{area{centers[0].at, centers[0].at}, 0, centers[0].birth}
	for i := range centers {
		c := &centers[i]
		all = cluster{all.bounds.union(area{c.at, c.at}), max(all.reach, c.reach), min(all.birth, c.birth)}
	}
	if t.clusters[node] = all; len(centers) > leafCenters {
		size, half := all.bounds.max.Sub(all.bounds.min), len(centers)/2
		partition(centers, half, size.Y > size.X)
		t.halve(2*node, centers[:half])
		t.halve(2*node+1, centers[half:])
	}
}

// partition puts first the n centres that are furthest left, or up, and of equals the oldest.
func partition(centers []center, n int, byY bool) {
	less := func(a, b *center) bool {
		if byY {
			return a.at.Y < b.at.Y || a.at.Y == b.at.Y && a.birth < b.birth
		}
		return a.at.X < b.at.X || a.at.X == b.at.X && a.birth < b.birth
	}
	for low, high := 0, len(centers)-1; low < high; {
		// The pivot is scattered, since a formation comes in an order that would defeat a fixed one.
		pivot, i, j := centers[low+int(uint32(low*31+high)*0x9e3779b1>>8)%(high-low+1)], low, high
		for i <= j {
			for less(&centers[i], &pivot) {
				i++
			}
			for less(&pivot, &centers[j]) {
				j--
			}
			if i <= j {
				centers[i], centers[j] = centers[j], centers[i]
				i, j = i+1, j-1
			}
		}
		if j < n {
			low = i
		}
		if n < i {
			high = j
		}
	}
}
