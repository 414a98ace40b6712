package transport

import (
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"
)

func TestALossDelaysAStreamAndDropsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const roundTrip, count = 100 * time.Millisecond, 200
		tcp, peer := net.Pipe()
		conn := impairStream(tcp, Link{RoundTrip: roundTrip, Loss: 0.2})
		go func() { _, _ = io.Copy(peer, peer) }()
		prompt := 0
		for i := range count {
			began, echo := time.Now(), []byte{0}
			_, _ = conn.Write([]byte{byte(i)})
			_, _ = conn.Read(echo)
			extra := time.Since(began) - roundTrip
			if echo[0] != byte(i) || extra < 0 || extra%(roundTrip+lossNoticed) != 0 {
				t.Fatalf("byte %d came back as %d, %v late", i, echo[0], extra)
			}
			if extra == 0 {
				prompt++
			}
		}
		if prompt < 108 || prompt > 148 { // 0.8 of 0.8 of them is 128
			t.Errorf("%d of %d met no loss", prompt, count)
		}
		_ = conn.Close()
		time.Sleep(time.Second)
	})
}
