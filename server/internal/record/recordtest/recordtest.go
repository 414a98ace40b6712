// Package recordtest makes replay files in memory, for tests.
package recordtest

import "github.com/sortie-engine/sortie/server/internal/record/replayfile"

// File returns all that r has recorded so far, as a file.
func File(r *replayfile.Recorder) ([]byte, error) {
	if err := r.Rewind(); err != nil {
		return nil, err
	}
	records, _, err := r.Take()
	var f replayfile.Framer
	return f.Block(f.Start(nil, r.Header()), records), err
}
