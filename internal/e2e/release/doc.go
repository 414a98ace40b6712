// Package release holds today's Sortie to release 1, which it builds from the
// repository's history. It has only tests, which "make test-release" runs. They
// need Go, git and tar, and skip where the checkout lacks that commit.
package release
