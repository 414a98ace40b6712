package transport

import (
	"encoding/binary"
	"io"
	"sync"
)

// maxBacklog is how many bytes a peer may leave unread before the next message.
const maxBacklog = 1 << 20

// An outbox queues stream messages. A goroutine writes them while there are any.
type outbox struct {
	stream io.Writer

	mu       sync.Mutex
	queued   []byte
	writing  bool
	finished bool
}

func (o *outbox) add(message []byte) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.queued) > maxBacklog {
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
	if !o.writing {
		o.writing = true
		go o.write()
	}
}

func (o *outbox) write() {
	for {
		o.mu.Lock()
		batch := o.queued
		o.queued, o.writing = nil, len(batch) > 0
		o.mu.Unlock()
		if len(batch) == 0 {
			return
		}
		_, _ = o.stream.Write(batch) // the reader reports a broken connection
	}
}
