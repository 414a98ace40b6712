package room

import (
	"bytes"
	"sync/atomic"

	"github.com/sortie-engine/sortie/internal/net/proto"
)

// Fallbacks are the nodes at which clients are to ask for their rooms if this one dies.
type Fallbacks struct{ message atomic.Pointer[[]byte] }

// Set has every room tell its clients of the nodes, unless they know them already.
func (f *Fallbacks) Set(nodes []proto.Redirect) {
	message := proto.Marshal(&proto.Nodes{Others: nodes})
	if last := f.message.Load(); last == nil || !bytes.Equal(*last, message) {
		f.message.Store(&message)
	}
}

// tell sends the nodes to those whose connection has yet to hear of them.
func (f *Fallbacks) tell(members []*member) {
	message := f.message.Load()
	for _, m := range members {
		if m.fallbacks != message {
			m.fallbacks = message
			m.send(*message)
		}
	}
}
