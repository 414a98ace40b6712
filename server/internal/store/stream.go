package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// A key is the subject sortie.store.KEY, and a revision is the sequence number
// of its last message. An entry is one message or, if it is larger than NATS
// allows, several in a row, which count only once the last is there.
const (
	streamFormat  = "1"
	subjectPrefix = "sortie.store."

	labelHeader = "Sortie-Label"
	opHeader    = "Sortie-Op"   // on an entry's first message
	moreHeader  = "Sortie-More" // on each but its last

	// headerSpace is what a message's headers take at most, beside its label and its key.
	headerSpace = 256
	// deletedFor is how long a Delete is remembered.
	deletedFor = time.Hour
	// publishers is how many writes are on their way at once.
	publishers = 256
)

var opNames = [...]string{Replace: "replace", Append: "append", Delete: "delete"}

func (s *stream) Keys(ctx context.Context, prefix string) (keys []string, err error) {
	err = s.use(ctx, func(c *connection) error {
		info, err := c.stream.Info(ctx, jetstream.WithSubjectFilter(subjectPrefix+prefix+">"))
		if err != nil {
			return err
		}
		for subject := range info.State.Subjects {
			keys = append(keys, strings.TrimPrefix(subject, subjectPrefix))
		}
		return nil
	})
	return keys, err
}

func (s *stream) Head(ctx context.Context, key string) (head Head, err error) {
	err = s.use(ctx, func(c *connection) error {
		m, err := c.stream.GetLastMsgForSubject(ctx, subjectPrefix+key)
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return nil
		}
		if err == nil {
			head = Head{m.Sequence, m.Header.Get(labelHeader), m.Header.Get(opHeader) == opNames[Delete]}
		}
		return err
	})
	return head, err
}

func (s *stream) Read(ctx context.Context, key string) (entries [][]byte, err error) {
	err = s.use(ctx, func(c *connection) error {
		var op string
		var entry []byte
		for next := uint64(1); ; {
			m, err := c.stream.GetMsg(ctx, next, jetstream.WithGetMsgSubject(subjectPrefix+key))
			if errors.Is(err, jetstream.ErrMsgNotFound) {
				return nil
			}
			if err != nil {
				return err
			}
			next = m.Sequence + 1
			if begins := m.Header.Get(opHeader); begins != "" {
				op, entry = begins, nil
			}
			if entry = append(entry, m.Data...); len(entry) > MaxData {
				return fmt.Errorf("an entry of %s is over the limit of %d bytes", key, MaxData)
			}
			switch {
			case m.Header.Get(moreHeader) != "":
			case op == opNames[Replace]:
				entries = [][]byte{entry}
			case op == opNames[Append]:
				entries = append(entries, entry)
			case op == opNames[Delete]:
				entries = nil
			}
		}
	})
	return entries, err
}

func (s *stream) Write(ctx context.Context, writes ...Write) []Result {
	results := make([]Result, len(writes))
	c, err := s.connect(ctx)
	var publishing sync.WaitGroup
	slots := make(chan struct{}, publishers)
	for i, w := range writes {
		if results[i].Err = errors.Join(err, w.check()); results[i].Err != nil {
			continue
		}
		slots <- struct{}{}
		publishing.Go(func() {
			revision, err := c.write(ctx, w)
			results[i] = Result{revision, s.judge(c, err)}
			<-slots
		})
	}
	publishing.Wait()
	return results
}

func (c *connection) write(ctx context.Context, w Write) (revision uint64, err error) {
	subject, size := subjectPrefix+w.Key, max(int(c.conn.MaxPayload())-headerSpace-len(w.Label)-len(w.Key), 1)
	m := nats.NewMsg(subject)
	m.Header.Set(opHeader, opNames[w.Op])
	if w.Op == Delete {
		m.Header.Set(jetstream.MsgTTLHeader, deletedFor.String())
		w.Data = nil
	}
	whole := len(w.Data) <= size
	if whole && w.Op != Append {
		m.Header.Set(jetstream.MsgRollup, jetstream.MsgRollupSubject) // which removes the messages before it
	}
	var first uint64
	for revision = w.After; first == 0 || len(w.Data) > 0; m = nats.NewMsg(subject) {
		n := min(size, len(w.Data))
		m.Data, w.Data = w.Data[:n], w.Data[n:]
		m.Header.Set(labelHeader, w.Label)
		if len(w.Data) > 0 {
			m.Header.Set(moreHeader, "1")
		}
		ack, err := c.js.PublishMsg(ctx, m, jetstream.WithExpectLastSequencePerSubject(revision), jetstream.WithRetryAttempts(0))
		switch code := errorCode(err); {
		case code == codeWrongSequence || code == codeWrongSequenceInFlight:
			return 0, ErrConflict
		case code == codeStoreFailed && w.Op == Delete: // a full stream takes nothing, so this makes room
			return 0, c.purge(ctx, subject, revision+1)
		case err != nil:
			return 0, err
		}
		if revision = ack.Sequence; first == 0 {
			first = revision
		}
	}
	if !whole && w.Op == Replace {
		_ = c.purge(ctx, subject, first) // or else Read passes over them, until the next Replace
	}
	return revision, nil
}

// purge removes a subject's messages before a sequence number.
func (c *connection) purge(ctx context.Context, subject string, before uint64) error {
	if before <= 1 { // which NATS would take for all of them
		return nil
	}
	return c.stream.Purge(ctx, jetstream.WithPurgeSubject(subject), jetstream.WithPurgeSequence(before))
}
