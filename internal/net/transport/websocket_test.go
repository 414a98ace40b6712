package transport

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
)

// A page is the far end of a WebSocket, which does only what a test says.
type page struct {
	*websocket.Conn
	tcp net.Conn
}

// openWebSocket returns both ends of one.
func openWebSocket(t *testing.T) (page, *Conn) {
	accepted := make(chan *Conn)
	server := listenOn(t, openUDP(t), func(conn *Conn) {
		accepted <- conn
		<-conn.Context().Done()
	})
	web := httptest.NewServer(http.HandlerFunc(server.ServeWebSocket))
	t.Cleanup(web.Close)
	tcp := must(net.Dial("tcp", web.Listener.Addr().String()))
	client := &http.Client{Transport: &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) { return tcp, nil }}}
	socket, _, err := websocket.Dial(t.Context(), web.URL, &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // the socket is its body
	if err != nil {
		t.Fatal(err)
	}
	conn := <-accepted
	t.Cleanup(func() {
		_ = socket.CloseNow()
		conn.Close("")
	})
	return page{socket, tcp}, conn
}

func (p page) write(lane byte, data ...byte) {
	_ = p.Write(context.Background(), websocket.MessageBinary, append([]byte{lane}, data...))
}

func (p page) read() (lane byte, data []byte) {
	_, message, err := p.Read(context.Background())
	if err != nil {
		panic(err)
	}
	return message[0], message[1:]
}

func TestWebSocketCarriesAStreamAndDatagrams(t *testing.T) {
	p, conn := openWebSocket(t)
	long := bytes.Repeat([]byte("0123456789"), 5000)
	framed := append(binary.BigEndian.AppendUint32(nil, uint32(len(long))), long...)
	go func() {
		p.write(laneStream, framed[:2]...)
		p.write(laneDatagram, 7)
		p.write(laneStream, framed[2:]...)
		p.write(laneDatagram, long...)
		p.write(99, 1, 2, 3)
		p.write(laneReceipt)
		p.write(laneStream, 0, 1, 0, 0)
	}()
	if got := must(conn.ReadMessage(len(long))); !bytes.Equal(got, long) {
		t.Errorf("a message of %d bytes came as %d", len(long), len(got))
	}
	// One that is too large stays so, and what is of no use comes as an empty one.
	for _, want := range []int{1, chunkSize - 1, 0, 0} {
		if got := must(conn.ReadDatagram()); len(got) != want {
			t.Errorf("a datagram has %d bytes, want %d", len(got), want)
		}
	}
	if _, err := conn.ReadMessage(len(long)); !errors.As(err, new(*TooLargeError)) {
		t.Errorf("a message over the limit gives %v", err)
	}

	conn.Send(long)
	var got []byte
	for len(got) < len(framed) {
		lane, part := p.read()
		if lane != laneStream {
			t.Fatal("lane", lane)
		}
		got = append(got, part...)
	}
	if !bytes.Equal(got, framed) {
		t.Error("the stream is garbled")
	}
}

func TestOnlyOneCloseCodeLeaves(t *testing.T) {
	for name, end := range map[string]func(page){
		"leave":            func(p page) { _ = p.Close(4001, "") },
		"hold":             func(p page) { _ = p.Close(4000, "") },
		"tab closed":       func(p page) { _ = p.Close(websocket.StatusGoingAway, "") },
		"cut":              func(p page) { _ = p.tcp.Close() },
		"cut in mid-frame": func(p page) { _, _ = p.tcp.Write([]byte{0x82, 0x89, 0, 0, 0, 0, 0, 0}); _ = p.tcp.Close() },
		"text":             func(p page) { _ = p.Write(t.Context(), websocket.MessageText, []byte("\x00hi")); _ = p.CloseNow() },
		"too long":         func(p page) { p.write(laneDatagram, make([]byte, maxRead)...); _ = p.CloseNow() },
	} {
		p, conn := openWebSocket(t)
		go end(p)
		_, err := conn.ReadMessage(100)
		<-conn.Context().Done()
		// A server takes an unexpected end of the stream for a broken rule, and holds no seat.
		if err == nil || conn.IsLeave(err) != (name == "leave") || errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestClosingAWebSocketNeverWaitsAndGivesItsReason(t *testing.T) {
	p, conn := openWebSocket(t)
	conn.Close(strings.Repeat("é", 100))
	_, _, err := p.Read(t.Context())
	if e, _ := errors.AsType[websocket.CloseError](err); e.Code != 4000 || e.Reason != strings.Repeat("é", 61) {
		t.Error(err)
	}
}

func TestSlowWebSocketReaderGetsTheNewestDatagram(t *testing.T) {
	p, conn := openWebSocket(t)
	conn.Post([]byte{0})
	if lane, _ := p.read(); lane != laneAsking {
		t.Fatal("no receipt was asked for")
	}
	r := &conn.carrier.(*webSocket).receipts
	r.mu.Lock()
	r.asked = r.asked.Add(-time.Second) // as if the page had been stalled for so long
	r.mu.Unlock()
	for n := range byte(100) {
		conn.Post([]byte{n + 1})
		time.Sleep(time.Microsecond)
	}
	p.write(laneReceipt)
	if _, got := p.read(); got[0] != 100 {
		t.Errorf("after the stall comes datagram %d of 100", got[0])
	}
}

func FuzzWebSocketMessages(f *testing.F) {
	f.Add([]byte{0, 0, 0, 0, 1, 7}, []byte{2, 1})
	f.Add([]byte{3}, []byte{})
	f.Fuzz(func(t *testing.T, first, second []byte) {
		p, conn := openWebSocket(t)
		go func() {
			_ = p.Write(context.Background(), websocket.MessageBinary, first)
			_ = p.Write(context.Background(), websocket.MessageBinary, second)
			_ = p.CloseNow()
		}()
		for message, err := conn.ReadMessage(100); err == nil; message, err = conn.ReadMessage(100) {
			if len(message) > min(100, len(first)+len(second)) {
				t.Errorf("a message of %d bytes", len(message))
			}
		}
	})
}
