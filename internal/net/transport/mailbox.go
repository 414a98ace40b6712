package transport

import "sync"

// A mailbox holds the newest batch of datagrams. Sending blocks while a peer is
// not acknowledging, so a goroutine does it, while there are any.
type mailbox struct {
	flush func() // bound once, so that starting it allocates nothing

	mu      sync.Mutex
	waiting batch
	sending bool

	current batch // belongs to the goroutine
}

type batch struct {
	bytes     []byte
	datagrams [][]byte
}

func (b batch) emptied() batch { return batch{b.bytes[:0], b.datagrams[:0]} }

func (m *mailbox) init(send func(take func() [][]byte)) {
	take := m.take
	m.flush = func() {
		for send(take); m.more(); {
			send(take)
		}
	}
}

func (m *mailbox) put(datagrams [][]byte) (skipped bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	skipped = len(m.waiting.datagrams) > 0
	w := m.waiting.emptied()
	for _, d := range datagrams {
		start := len(w.bytes)
		w.bytes = append(w.bytes, d...)
		w.datagrams = append(w.datagrams, w.bytes[start:]) // still right if the bytes then move
	}
	m.waiting = w
	if !m.sending {
		m.sending = true
		go m.flush()
	}
	return skipped
}

// take returns the waiting batch, which is valid until the next call.
func (m *mailbox) take() [][]byte {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.current, m.waiting = m.waiting, m.current.emptied()
	return m.current.datagrams
}

// more says whether a batch waits. If none does, the goroutine must end.
func (m *mailbox) more() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sending = len(m.waiting.datagrams) > 0
	return m.sending
}
