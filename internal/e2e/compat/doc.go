// Package compat checks that what users made with the last release works on
// today's engine. It has only tests, which "make test-compat" runs. They take the
// release's examples and scaffold from git's history, so today's are free to change.
package compat
