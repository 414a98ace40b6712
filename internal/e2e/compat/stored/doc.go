// Package stored opens the replays, saved worlds and packed rooms that release 2
// wrote of its Starfall. It has only tests. Package compat runs them, with that
// release's Starfall in place of today's.
//
// The files in testdata/release2 never change. Bots played the matches, two to a
// match, and release 2 itself worked out hashes.json.
package stored
