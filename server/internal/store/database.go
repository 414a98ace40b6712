package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"go.etcd.io/bbolt"
)

// The database has three buckets:
//
//	meta      "format" → "1"
//	firsts    key → the revision of its first entry, and that entry's record
//	batches   revision → the records of all that one transaction appended
//
// A revision is a transaction's number, in 8 bytes. A record is a key, a label
// and the data, each after its length. With a batch as one value, appending to a
// thousand keys writes a few pages and not a thousand. A batch is deleted once
// all its keys have been replaced or deleted.
const fileFormat = "1"

var metaBucket, firstsBucket, batchesBucket, formatKey = []byte("meta"), []byte("firsts"), []byte("batches"), []byte("format")

// A database is an open file, with an index of it.
type database struct {
	bolt *bbolt.DB
	logs map[string]keyLog
	live map[uint64]int // for each batch, how many of its records still count
}

type keyLog struct {
	Head
	batches []uint64 // that hold its entries after the first
}

func loadDatabase(bolt *bbolt.DB) (*database, error) {
	db := &database{bolt: bolt, logs: map[string]keyLog{}, live: map[uint64]int{}}
	err := bolt.View(func(tx *bbolt.Tx) error {
		meta := tx.Bucket(metaBucket)
		if meta == nil { // the first write makes the buckets
			return nil
		}
		if format := meta.Get(formatKey); string(format) != fileFormat {
			return fmt.Errorf("it has format %.20q, and this release reads %s", format, fileFormat)
		}
		return errors.Join(tx.Bucket(firstsBucket).ForEach(db.indexFirst), tx.Bucket(batchesBucket).ForEach(db.indexBatch))
	})
	if err != nil {
		return nil, err
	}
	return db, nil
}

func (db *database) indexFirst(_, value []byte) error {
	return eachRecord(value[8:], func(key, label, _ []byte) {
		db.logs[string(key)] = keyLog{Head: Head{Revision: binary.BigEndian.Uint64(value), Label: string(label)}}
	})
}

func (db *database) indexBatch(name, records []byte) error {
	revision := binary.BigEndian.Uint64(name)
	return eachRecord(records, func(key, label, _ []byte) {
		if log, ok := db.logs[string(key)]; ok && log.Revision < revision {
			db.logs[string(key)] = keyLog{Head{Revision: revision, Label: string(label)}, append(log.batches, revision)}
			db.live[revision]++
		}
	})
}

func (db *database) read(key string) (entries [][]byte, err error) {
	log, ok := db.logs[key]
	if !ok {
		return nil, nil
	}
	take := func(of, _, data []byte) {
		if string(of) == key {
			entries = append(entries, bytes.Clone(data))
		}
	}
	err = db.bolt.View(func(tx *bbolt.Tx) error {
		err := eachRecord(tx.Bucket(firstsBucket).Get([]byte(key))[8:], take)
		for _, batch := range log.batches {
			err = errors.Join(err, eachRecord(tx.Bucket(batchesBucket).Get(revisionBytes(batch)), take))
		}
		return err
	})
	return entries, err
}

func (db *database) write(writes []Write) ([]Result, error) {
	results, accepted := make([]Result, len(writes)), []Write(nil)
	for i, w := range writes {
		switch err := w.check(); {
		case err != nil:
			results[i].Err = err
		case db.logs[w.Key].Revision != w.After:
			results[i].Err = ErrConflict
		default:
			accepted = append(accepted, w)
		}
	}
	if accepted == nil {
		return results, nil
	}
	var revision uint64
	err := db.bolt.Update(func(tx *bbolt.Tx) error {
		revision = uint64(tx.ID())
		return db.put(tx, revision, accepted)
	})
	if err != nil {
		return nil, err
	}
	for i, w := range writes {
		if results[i].Err == nil {
			results[i].Revision = db.index(revision, w)
		}
	}
	return results, nil
}

// put changes the file. It leaves the index alone, since the transaction may yet fail.
func (db *database) put(tx *bbolt.Tx, revision uint64, writes []Write) error {
	if tx.Bucket(metaBucket) == nil {
		for _, name := range [][]byte{metaBucket, firstsBucket, batchesBucket} {
			if _, err := tx.CreateBucket(name); err != nil {
				return err
			}
		}
		if err := tx.Bucket(metaBucket).Put(formatKey, []byte(fileFormat)); err != nil {
			return err
		}
	}
	firsts, batches := tx.Bucket(firstsBucket), tx.Bucket(batchesBucket)
	var batch []byte
	var err error
	dropped := map[uint64]int{}
	for _, w := range writes {
		switch w.Op {
		case Append:
			batch = appendRecord(batch, w)
			continue
		case Replace:
			err = errors.Join(err, firsts.Put([]byte(w.Key), appendRecord(revisionBytes(revision), w)))
		case Delete:
			err = errors.Join(err, firsts.Delete([]byte(w.Key)))
		}
		for _, old := range db.logs[w.Key].batches {
			if dropped[old]++; dropped[old] == db.live[old] {
				err = errors.Join(err, batches.Delete(revisionBytes(old)))
			}
		}
	}
	if batch != nil {
		err = errors.Join(err, batches.Put(revisionBytes(revision), batch))
	}
	return err
}

// index notes a write that has been committed, and returns its key's revision.
func (db *database) index(revision uint64, w Write) uint64 {
	log := db.logs[w.Key]
	log.Head = Head{Revision: revision, Label: w.Label}
	if w.Op == Append {
		log.batches = append(log.batches, revision)
		db.live[revision]++
	} else {
		for _, old := range log.batches {
			if db.live[old]--; db.live[old] == 0 {
				delete(db.live, old)
			}
		}
		log.batches = nil
	}
	if w.Op == Delete {
		delete(db.logs, w.Key)
		return 0
	}
	db.logs[w.Key] = log
	return revision
}

func revisionBytes(revision uint64) []byte { return binary.BigEndian.AppendUint64(nil, revision) }

func appendRecord(dst []byte, w Write) []byte {
	dst = append(binary.AppendUvarint(dst, uint64(len(w.Key))), w.Key...)
	dst = append(binary.AppendUvarint(dst, uint64(len(w.Label))), w.Label...)
	return append(binary.AppendUvarint(dst, uint64(len(w.Data))), w.Data...)
}

func eachRecord(records []byte, visit func(key, label, data []byte)) error {
	for len(records) > 0 {
		var fields [3][]byte
		for i := range fields {
			length, n := binary.Uvarint(records)
			if n <= 0 || length > uint64(len(records)-n) {
				return errors.New("it is damaged: a record is cut short")
			}
			fields[i], records = records[n:][:length], records[n:][length:]
		}
		visit(fields[0], fields[1], fields[2])
	}
	return nil
}
