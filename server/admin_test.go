package server

import "testing"

func TestAnAdminPortBeyondLoopbackIsKnown(t *testing.T) {
	for address, want := range map[string]bool{
		"": false, "127.0.0.1:4243": false, "[::1]:4243": false, "[::]:4243": true, "0.0.0.0:4243": true, "192.0.2.1:4243": true,
	} {
		if got := beyondLoopback(address); got != want {
			t.Errorf("%q: got %v, want %v", address, got, want)
		}
	}
}
