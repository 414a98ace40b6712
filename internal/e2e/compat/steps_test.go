package compat

// release is the commit of release 2.
const release = "4e0dd54d8977e8afba7cd999df6d3b6e32bc79d1"

// steps are the edits that the release's programs need to build on today's
// engine. Each must be an upgrade step in CHANGELOG.md.
var steps = []step{}

// A step replaces text in one file: of examples/, or of game/ or enemy/, which
// the release's "sortie new" writes.
type step struct{ file, old, new string }
