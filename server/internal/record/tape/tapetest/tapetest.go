// Package tapetest makes replay files in memory, for tests.
package tapetest

import "github.com/sortie-engine/sortie/server/internal/record/tape"

// File returns all that r has recorded so far, as a file.
func File(r *tape.Recorder) ([]byte, error) {
	if err := r.Rewind(); err != nil {
		return nil, err
	}
	records, _, err := r.Take()
	var f tape.Framer
	return f.Block(f.Start(nil, r.Header()), records), err
}
