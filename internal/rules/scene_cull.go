package rules

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

// With a camera, clients are sent only what is near the view. The margins cover
// the page's camera, which runs ahead with the predicted ship, and the time in
// which a thing must reach the client before it comes into sight.
const (
	sendMargin = 400 * fixed.Pixel
	sendTicks  = 20
	// keepMargin is added for what was sent last time, so that nothing flickers on the border.
	keepMargin = 100 * fixed.Pixel
)

// culled reports whether a kind's entities are left out while they are far from the view.
func (v *Scene) culled(k *Kind) bool {
	info := &k.info
	switch info.Role {
	case wire.RoleOther, wire.RolePlayerMissile, wire.RoleEnemy, wire.RoleEnemyMissile:
		return v.game.Field.Camera != nil && info.Boss == "" && info.Ribbon == 0 // a bar or a tail shows wherever its owner is
	}
	return false
}

// nearView reports whether row i is to be sent.
func (v *Scene) nearView(w *seen.Watch, t *sceneTable, i int) bool {
	b, view := &t.bodies[i], v.game.Field.Camera.view()
	// The longer side stands for both, since a beam's box is turned.
	reach := sendMargin + max(b.Size.X, b.Size.Y)/2 + sendTicks*max(b.Step.X, -b.Step.X, b.Step.Y, -b.Step.Y)
	if e := t.entities[i]; w.Mark(e.Slot()).ID == e.ID() {
		reach += keepMargin
	}
	margin := fixed.Vec{X: reach, Y: reach}
	return fixed.Rect{Min: view.Min.Sub(margin), Max: view.Max.Add(margin)}.Contains(b.Center())
}

// scanNear scans the runs of rows that are near the view, and has the others dropped.
func (v *Scene) scanNear(w *seen.Watch, t *sceneTable) {
	first := 0
	for i, e := range t.entities {
		if !v.nearView(w, t, i) {
			v.scanRows(w, t, first, i)
			w.Expect(e.Slot(), 0)
			first = i + 1
		}
	}
	v.scanRows(w, t, first, len(t.entities))
}
