package directory

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	bucketName    = "sortie"
	streamName    = "KV_" + bucketName
	subjectPrefix = "$KV." + bucketName + "."

	// defaultLease is how long a node counts as alive after a beat. The
	// bucket's marker TTL records it, so that all nodes agree.
	defaultLease = 6 * time.Second
	wantReplicas = 3
	// listTimeout bounds reading every key of one sort.
	listTimeout = 5 * timeout
)

// A bucket is the key-value store, over one connection.
type bucket struct {
	conn     *nats.Conn
	js       jetstream.JetStream
	leader   nats.JetStreamManager
	kv       jetstream.KeyValue
	lease    time.Duration
	replicas int
}

// openBucket finds the bucket. If there is none and lease is not 0, it makes it.
func openBucket(ctx context.Context, conn *nats.Conn, lease time.Duration) (b *bucket, err error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	b = &bucket{conn: conn}
	defer func() { err = b.explain(err) }()
	if b.js, err = jetstream.New(conn); err != nil {
		return b, err
	}
	if b.leader, err = conn.JetStream(); err != nil {
		return b, err
	}
	if b.kv, err = b.js.KeyValue(ctx, bucketName); errors.Is(err, jetstream.ErrBucketNotFound) && lease != 0 {
		err = b.create(ctx, lease)
	}
	if err != nil {
		return b, err
	}
	status, err := b.kv.Status(ctx)
	if err != nil {
		return b, err
	}
	b.lease, b.replicas = status.LimitMarkerTTL(), status.Config().Replicas
	if b.lease < time.Second || b.lease > time.Minute {
		return b, fmt.Errorf("the bucket %q needs a marker TTL from 1s to 1m; delete it to have it made anew", bucketName)
	}
	return b, nil
}

// create makes the bucket in memory, since the nodes can write all of it again.
// It settles for fewer replicas, and for a size limit if the account demands one.
func (b *bucket) create(ctx context.Context, lease time.Duration) (err error) {
	config := jetstream.KeyValueConfig{
		Bucket: bucketName, Description: "Sortie's room directory",
		Storage: jetstream.MemoryStorage, MaxValueSize: maxValue, LimitMarkerTTL: lease,
	}
	for _, config.Replicas = range []int{wantReplicas, 1} {
		for _, config.MaxBytes = range []int64{0, 64 << 20, 8 << 20, 1 << 20} {
			b.kv, err = b.js.CreateKeyValue(ctx, config)
			if errors.Is(err, jetstream.ErrBucketExists) {
				b.kv, err = b.js.KeyValue(ctx, bucketName)
			}
			if err == nil || passing(err) {
				return err
			}
			if config.MaxBytes == 0 && errorCode(err) != codeNeedsMaxBytes {
				break
			}
		}
	}
	return err
}

// errNotServed is for a NATS with JetStream on that has nobody to answer for it, as in an election.
var errNotServed = errors.New("JetStream does not answer yet")

// explain adds what to do, or the cause that NATS reported on the side.
func (b *bucket) explain(err error) error {
	enabled, _ := b.conn.ConnectedServerJetStream()
	switch cause := b.conn.LastError(); {
	case err == nil:
		return nil
	case cause != nil:
		return cause
	case errors.Is(err, nats.ErrNoResponders) && enabled:
		return errNotServed
	case errors.Is(err, nats.ErrNoResponders), errors.Is(err, jetstream.ErrJetStreamNotEnabled), errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount):
		return fmt.Errorf("%w; is JetStream on (nats-server -js)?", err)
	case errors.Is(err, jetstream.ErrLimitMarkerTTLNotSupported):
		return fmt.Errorf("%w; Sortie needs NATS 2.11 or later", err)
	}
	return err
}

// get returns a key's value, which is empty if there is none, and the revision
// that a write must name. It asks the leader, where the library's own Get may
// ask a replica that is behind and hides the revision of a deleted key.
func (b *bucket) get(ctx context.Context, key string) (value []byte, revision uint64, err error) {
	m, err := b.leader.GetLastMsg(streamName, subjectPrefix+key, nats.Context(ctx))
	if errors.Is(err, nats.ErrMsgNotFound) {
		return nil, 0, nil
	}
	if err != nil {
		return nil, 0, err
	}
	return m.Data, m.Sequence, nil
}

// renew writes a key that expires after a lease. With a revision other than 0,
// it fails if the key has expired or changed since.
func (b *bucket) renew(ctx context.Context, key string, value []byte, revision uint64) (uint64, error) {
	ctx, cancel := context.WithTimeout(ctx, b.lease/2)
	defer cancel()
	options := []jetstream.PublishOpt{jetstream.WithMsgTTL(b.lease)}
	if revision != 0 {
		options = append(options, jetstream.WithExpectLastSequencePerSubject(revision))
	}
	ack, err := b.js.Publish(ctx, subjectPrefix+key, value, options...)
	if err != nil {
		return 0, b.explain(err)
	}
	return ack.Sequence, nil
}

// remove deletes a key, unless it has changed since a revision other than 0.
// The marker that it leaves expires.
func (b *bucket) remove(ctx context.Context, key string, revision uint64) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	err := b.kv.Purge(ctx, key, jetstream.LastRevision(revision), jetstream.PurgeTTL(b.lease))
	if errors.Is(err, jetstream.ErrKeyRevisionMismatch) {
		return nil
	}
	return err
}

// watch visits the keys with a prefix, then nil, then each change, until visit
// returns false or ctx ends. A deleted key has an empty value.
func (b *bucket) watch(ctx context.Context, prefix string, visit func(jetstream.KeyValueEntry) bool) error {
	ctx, cancel := context.WithCancel(ctx) // which stops the watcher
	defer cancel()
	w, err := b.kv.Watch(ctx, prefix+"*")
	if err != nil {
		return b.explain(err)
	}
	err = nats.ErrConnectionClosed
	for entry := range w.Updates() { // to its end, or the sender would be stuck
		if ctx.Err() == nil && !visit(entry) {
			err = nil
			cancel()
		}
	}
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// each visits the keys with a prefix that have a value.
func (b *bucket) each(ctx context.Context, prefix string, visit func(jetstream.KeyValueEntry)) error {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	return b.watch(ctx, prefix, func(entry jetstream.KeyValueEntry) bool {
		if entry != nil && len(entry.Value()) > 0 {
			visit(entry)
		}
		return entry != nil
	})
}
