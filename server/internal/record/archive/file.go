package archive

import (
	"cmp"
	"io"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/server/internal/record/replayfile"
)

// A file is a match's replay on disk.
type file struct {
	entry
	out      io.WriteCloser // nil unless it is being written
	framer   replayfile.Framer
	complete bool
}

// begin gives a match a new file, with its header.
func (a *Archive) begin(j job) (err error) {
	f := &j.file
	*f = file{}
	if err := j.Rewind(); err != nil {
		return err
	}
	header := j.Header()
	// A replay that begins in mid-match is named for that moment, and so leaves the one before it alone.
	skipped := time.Duration((header.Start.Tick+proto.TickRate-1)/proto.TickRate) * time.Second
	header.Started, header.Room = j.Started.Add(skipped), j.Room
	if f.path, f.out, err = a.folder.create(header.Started, j.ID); err != nil {
		return err
	}
	j.path.Store(new(f.path))
	if err = a.append(f, f.framer.Start(nil, header)); err != nil {
		_ = f.out.Close()
		f.out = nil
		_ = a.folder.remove(f.entry) // without its header it is no replay
	}
	return err
}

// flush writes what is new in a match. After the last of it, or after an
// error, it closes the file, which plays as far as it goes.
func (a *Archive) flush(m *Match) error {
	f := &m.file
	if f.out == nil {
		return nil
	}
	records, last, cut := m.Take()
	err := cmp.Or(a.append(f, f.framer.Block(nil, records)), cut)
	if last || err != nil {
		err = cmp.Or(err, f.out.Close())
		f.out, f.complete = nil, err == nil
		a.folder.finished(f.entry)
	}
	return err
}

func (a *Archive) append(f *file, data []byte) error {
	if len(data) == 0 {
		return nil
	}
	err := a.folder.grow(&f.entry, len(data))
	if err == nil {
		_, err = f.out.Write(data)
	}
	return err
}
