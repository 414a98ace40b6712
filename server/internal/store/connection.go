package store

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	streamName   = "SORTIE_STORE"
	wantReplicas = 3
)

// A Dialer connects to one NATS server after another, until use accepts a connection.
type Dialer func(ctx context.Context, use func(context.Context, *nats.Conn) error) error

// A stream is a Store in JetStream. It connects when it is first needed, and
// again after any call that got no answer, since that server may be cut off from the rest.
type stream struct {
	dial    Dialer
	log     *slog.Logger
	current atomic.Pointer[connection]

	turn     chan struct{} // has a token while a call connects, and guards the fields below
	replicas int           // of the last stream seen
	closed   bool
}

type connection struct {
	conn   *nats.Conn
	js     jetstream.JetStream
	stream jetstream.Stream
}

// OpenStream returns the store of a cluster, and makes its stream if there is none.
func OpenStream(dial Dialer, log *slog.Logger) Store {
	return &stream{dial: dial, log: log, turn: make(chan struct{}, 1)}
}

func (s *stream) use(ctx context.Context, f func(*connection) error) error {
	c, err := s.connect(ctx)
	if err != nil {
		return err
	}
	return s.judge(c, f(c))
}

// judge gives up a connection on which a call got no answer, and explains the error.
func (s *stream) judge(c *connection, err error) error {
	if err == nil || errors.Is(err, ErrConflict) {
		return err
	}
	err = explain(c.conn, err)
	if errorCode(err) != codeStoreFailed && s.current.CompareAndSwap(c, nil) {
		c.conn.Close()
	}
	return fmt.Errorf("cannot use the stream %s: %w", streamName, err)
}

// explain prefers the cause that NATS reported on the side, such as a missing permission.
func explain(conn *nats.Conn, err error) error {
	if cause := conn.LastError(); cause != nil {
		return cause
	}
	return err
}

func (s *stream) connected() *connection {
	if c := s.current.Load(); c != nil && !c.conn.IsClosed() {
		return c
	}
	return nil
}

func (s *stream) connect(ctx context.Context) (*connection, error) {
	if c := s.connected(); c != nil {
		return c, nil
	}
	done := make(chan error, 1)
	var c *connection
	select {
	case s.turn <- struct{}{}:
		go func() { // to its end, so that a server far down the list is reached in time for the next call
			defer func() { <-s.turn }()
			var err error
			c, err = s.reconnect()
			done <- err
		}()
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return c, err
	case <-ctx.Done():
		return nil, fmt.Errorf("NATS does not answer: %w", ctx.Err())
	}
}

func (s *stream) reconnect() (c *connection, err error) {
	if c = s.connected(); c != nil {
		return c, nil
	}
	if s.closed {
		return nil, nats.ErrConnectionClosed
	}
	err = s.dial(context.Background(), func(ctx context.Context, conn *nats.Conn) (err error) {
		if c, err = open(ctx, conn); err != nil {
			return explain(conn, err)
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("cannot open the stream %s: %w", streamName, err)
	}
	replicas := c.stream.CachedInfo().Config.Replicas
	if replicas < wantReplicas && replicas != s.replicas {
		s.log.Warn("the store has fewer than three copies, so rooms cannot move while the NATS server that holds it is down; "+
			"with a NATS cluster of three, run: nats stream edit "+streamName+" --replicas 3", "copies", replicas)
	}
	s.replicas = replicas
	s.current.Store(c)
	return c, nil
}

func open(ctx context.Context, conn *nats.Conn) (c *connection, err error) {
	c = &connection{conn: conn}
	if c.js, err = jetstream.New(conn); err != nil {
		return nil, err
	}
	if c.stream, err = c.js.Stream(ctx, streamName); errors.Is(err, jetstream.ErrStreamNotFound) {
		c.stream, err = create(ctx, c.js)
	}
	if err != nil {
		return nil, err
	}
	if format := c.stream.CachedInfo().Config.Metadata["format"]; format != streamFormat {
		return nil, fmt.Errorf("it has format %.20q, and this release reads %s", format, streamFormat)
	}
	return c, nil
}

// create settles for one replica, and for a size limit if the account demands one.
func create(ctx context.Context, js jetstream.JetStream) (s jetstream.Stream, err error) {
	config := jetstream.StreamConfig{
		Name: streamName, Description: "Sortie's stored rooms", Subjects: []string{subjectPrefix + ">"},
		Storage: jetstream.FileStorage, Discard: jetstream.DiscardNew, AllowRollup: true, AllowMsgTTL: true,
		Metadata: map[string]string{"format": streamFormat},
	}
	for _, config.Replicas = range []int{wantReplicas, 1} {
		for _, config.MaxBytes = range []int64{0, 1 << 30, 64 << 20, 8 << 20} {
			s, err = js.CreateStream(ctx, config)
			code := errorCode(err)
			switch {
			case errors.Is(err, jetstream.ErrStreamNameAlreadyInUse):
				return js.Stream(ctx, streamName)
			case code == 0 || code == codeNoLeader: // it is made, or NATS has not said no
				return s, err
			}
			if config.MaxBytes == 0 && code != codeNeedsMaxBytes {
				break
			}
		}
	}
	return nil, err
}

func (s *stream) Close() error {
	s.turn <- struct{}{} // connecting has time-outs of its own
	defer func() { <-s.turn }()
	s.closed = true
	if c := s.current.Swap(nil); c != nil {
		c.conn.Close()
	}
	return nil
}

// The errors of JetStream that the store tells apart.
const (
	codeNoLeader              = 10008
	codeWrongSequence         = 10071
	codeStoreFailed           = 10077
	codeNeedsMaxBytes         = 10113
	codeWrongSequenceInFlight = 10164
)

func errorCode(err error) jetstream.ErrorCode {
	if e, ok := errors.AsType[*jetstream.APIError](err); ok {
		return e.ErrorCode
	}
	return 0
}
