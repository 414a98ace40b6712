package server_test

import (
	"testing"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/server"
)

func TestABadLinkDelaysAWebSocket(t *testing.T) {
	const latency = 200 * time.Millisecond
	conn := dialWebSocket(t, start(t, server.Config{BadLink: server.BadLink{Latency: latency}}))
	began := time.Now()
	conn.Send(proto.Marshal(&proto.Hello{MinVersion: proto.MinVersion, MaxVersion: proto.MaxVersion}))
	await[*proto.Welcome](t, conn)
	if took := time.Since(began); took < latency {
		t.Errorf("the welcome took %v", took)
	}
}
