// Package e2e plays the page in a real Chromium, and its main tests in Firefox
// too, against a server that has the example plugins. It holds only tests:
//
//	go -C internal/e2e test
//	go -C internal/e2e test -run /firefox
//	go -C internal/e2e test -run Screens -screenshots /tmp/screens
//
// Most of them wait for a match, and so run side by side. Those that need a
// steady round trip, or count frames, run alone.
//
// They use the browsers that $CHROMIUM and $FIREFOX name, or else look on the
// PATH. A test that lacks its browser is skipped, unless CI is "true".
package e2e
