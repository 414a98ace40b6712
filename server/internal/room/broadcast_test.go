package room

import (
	"testing"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
)

func TestManyChangesCostOneAnnouncementACycle(t *testing.T) {
	b := broadcaster{sent: epoch, idleDue: epoch.Add(proto.QuietStep)}
	m, now := &match{world: worldOf(t, "4")}, epoch.Add(time.Millisecond)
	announce := func() bool { return b.announce(now, m, new(seats), new(modes)) }
	if announce() {
		t.Error("nothing has changed, but it was announced")
	}
	b.markDirty()
	b.markDirty()
	if b.idleDue != epoch.Add(proto.Step) || !announce() || announce() {
		t.Errorf("after two changes: %+v", b)
	}
}
