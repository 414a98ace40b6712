// Package e2e plays the page in a real Chromium, against a server that has the
// example plugins. It holds only tests:
//
//	go -C internal/e2e test
//	go -C internal/e2e test -run Screens -screenshots /tmp/screens
//
// They use the browser that $CHROMIUM names, or else look for one on the PATH.
// Without one they are skipped, unless CI is "true".
package e2e
