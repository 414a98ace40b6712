package directory

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"
)

// tidiers is how many pending codes are seen to at once.
const tidiers = 32

// postpone leaves a code for tidy. The caller has the lock.
func (m *member) postpone(code string) {
	m.pending[code] = true
	m.untidy.raise()
}

// tidy brings the store into line on the pending codes. Its first full round
// restores the node's claims, since a session starts with every code pending.
func (s *session) tidy() error {
	m := s.member
	for {
		select {
		case <-s.ctx.Done():
			return nil
		case <-m.untidy:
		}
		if !s.tidyOnce() {
			select {
			case <-s.ctx.Done():
			case <-time.After(retryPause):
			}
		} else if s.restoring.Swap(false) {
			m.Announce()
		}
	}
}

// tidyOnce says whether it succeeded. What it could not do stays pending.
func (s *session) tidyOnce() bool {
	m, slots := s.member, make(chan struct{}, tidiers)
	var codes map[string]bool
	m.locked(func() { codes, m.pending = m.pending, map[string]bool{} })
	var working sync.WaitGroup
	var failed atomic.Bool
	for code := range codes {
		slots <- struct{}{}
		working.Go(func() {
			if failed.Load() || s.reconcile(code) != nil {
				failed.Store(true)
				m.locked(func() { m.postpone(code) })
			}
			<-slots
		})
	}
	working.Wait()
	return !failed.Load()
}

// reconcile writes a claim that is ours, or removes one that nothing holds.
func (s *session) reconcile(code string) error {
	m := s.member
	m.mu.Lock()
	c := m.claims[code]
	if c == nil || c.holds > 0 && !c.ours {
		m.mu.Unlock()
		return nil
	}
	if c.holds == 0 {
		m.mu.Unlock()
		return s.withdraw(code, c)
	}
	c.holds++
	m.mu.Unlock()
	defer m.Release(code)
	_, err := s.settle(code, c, false)
	if errors.Is(err, errUnreadable) || errors.Is(err, errSettling) || errors.Is(err, ErrNoHome) {
		return nil // it is not ours after all
	}
	return err
}

func (s *session) withdraw(code string, c *claim) error {
	c.turn <- struct{}{} // whoever has it has a time-out
	defer func() { <-c.turn }()
	m, unwanted := s.member, false
	m.locked(func() { unwanted = c.holds == 0 && c.written })
	if !unwanted {
		return nil
	}
	ctx, cancel := context.WithTimeout(s.ctx, timeout)
	defer cancel()
	value, revision, err := s.get(ctx, s.member.roomKey(code))
	if id, _ := decodeRoom(value); id == m.id {
		err = s.remove(ctx, s.member.roomKey(code), revision)
	}
	if err == nil {
		m.locked(func() {
			c.written = false
			if c.holds == 0 {
				delete(m.claims, code)
			}
		})
	}
	return err
}

func (m *member) Withdraw(codes ...string) {
	var working sync.WaitGroup
	for _, code := range codes {
		if s := m.current(); s != nil {
			working.Go(func() { _ = s.reconcile(code) }) // or else it stays pending
		}
	}
	working.Wait()
}
