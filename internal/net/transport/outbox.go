package transport

import (
	"encoding/binary"
	"io"
	"sync"
)

// maxBacklog is how many bytes a peer may leave unread before the next message.
// The two longest messages do not count: a match starts with its catalogue and
// its state, of any size, before the peer has had time to read either.
const maxBacklog = 1 << 20

// An outbox queues stream messages. A goroutine writes them while there are any.
type outbox struct {
	stream io.Writer

	mu       sync.Mutex
	queued   []byte
	longest  [2]int // of the queued messages, the longer first
	writing  bool
	finished bool
}

func (o *outbox) add(message []byte) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.queued)-o.longest[0]-o.longest[1] > maxBacklog {
		return false
	}
	if !o.finished {
		o.queue(message)
	}
	return true
}

// finish queues the last message, and says whether it is the first such.
func (o *outbox) finish(message []byte) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.finished {
		return false
	}
	o.finished = true
	o.queue(message)
	return true
}

func (o *outbox) queue(message []byte) {
	o.queued = append(binary.BigEndian.AppendUint32(o.queued, uint32(len(message))), message...)
	o.longest = [2]int{max(o.longest[0], len(message)), max(o.longest[1], min(o.longest[0], len(message)))}
	if !o.writing {
		o.writing = true
		go o.write()
	}
}

func (o *outbox) write() {
	for {
		o.mu.Lock()
		batch := o.queued
		o.queued, o.longest, o.writing = nil, [2]int{}, len(batch) > 0
		o.mu.Unlock()
		if len(batch) == 0 {
			return
		}
		_, _ = o.stream.Write(batch) // the reader reports a broken connection
	}
}
