package transport

import "sync"

// A mailbox holds the newest batch of datagrams. SendDatagram blocks while a
// peer is not acknowledging, so a goroutine calls it, while there are any.
type mailbox struct {
	to    datagrams
	flush func() // bound once, so that starting it allocates nothing
	after func() // if set, follows each batch

	mu      sync.Mutex
	waiting batch
	sending bool

	current batch // belongs to the goroutine
}

type batch struct {
	bytes []byte
	sizes []int
}

func (m *mailbox) init(to datagrams) { m.to, m.flush = to, m.send }

func (m *mailbox) put(datagrams [][]byte) (skipped bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	w := &m.waiting
	skipped = len(w.sizes) > 0
	w.bytes, w.sizes = w.bytes[:0], w.sizes[:0]
	for _, d := range datagrams {
		w.bytes, w.sizes = append(w.bytes, d...), append(w.sizes, len(d))
	}
	if !m.sending {
		m.sending = true
		go m.flush()
	}
	return skipped
}

func (m *mailbox) send() {
	for m.take() {
		rest := m.current.bytes
		for _, size := range m.current.sizes {
			_ = m.to.SendDatagram(rest[:size]) // as good as lost; the reader reports a broken connection
			rest = rest[size:]
		}
		if m.after != nil {
			m.after()
		}
	}
}

func (m *mailbox) take() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.current, m.waiting = m.waiting, batch{m.current.bytes[:0], m.current.sizes[:0]}
	m.sending = len(m.current.sizes) > 0
	return m.sending
}
