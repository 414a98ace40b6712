package transport

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"net/netip"

	"github.com/coder/websocket"
)

// ServeWebSocket turns a request into a connection, under the same origins and
// gate as the others, and returns when that has ended.
func (l *Listener) ServeWebSocket(w http.ResponseWriter, r *http.Request) {
	if !l.join() {
		http.Error(w, "the server has stopped", http.StatusServiceUnavailable)
		return
	}
	defer l.running.Done()
	if !l.options.AllowOrigin(r) {
		http.Error(w, "this page's origin is not allowed", http.StatusForbidden)
		return
	}
	at, _ := netip.ParseAddrPort(r.RemoteAddr)
	from := net.TCPAddrFromAddrPort(at) // which TCP has proven, or a trusted proxy has given
	leave, err := l.enter(from)
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	defer leave()
	taken := &hijacked{ResponseWriter: w, link: l.options.WebSocketLink}
	socket, err := websocket.Accept(taken, r, &websocket.AcceptOptions{InsecureSkipVerify: true}) // of the origin, which has been checked
	if err != nil {
		return // Accept has answered
	}
	c := newWebSocket(socket, connFrom{taken.tcp, from})
	defer c.running.Wait()
	defer c.close(codeOther, "")
	defer l.closeAtStop(c)()
	l.options.Serve(newConn(c, c))
}

// join counts one more connection, unless the listener is closing.
func (l *Listener) join() bool {
	l.stopping.Lock()
	defer l.stopping.Unlock()
	if l.ctx.Err() != nil {
		return false
	}
	l.running.Add(1)
	return true
}

func (l *Listener) enter(from net.Addr) (leave func(), err error) {
	if err := l.options.Gate.Handshake(from); err != nil {
		return nil, err
	}
	return l.options.Gate.Enter(from)
}

// hijacked keeps the connection that the WebSocket library takes over.
type hijacked struct {
	http.ResponseWriter
	link Link
	tcp  net.Conn
}

func (h *hijacked) Hijack() (_ net.Conn, buffers *bufio.ReadWriter, err error) {
	h.tcp, buffers, err = http.NewResponseController(h.ResponseWriter).Hijack()
	if err == nil && h.link != (Link{}) {
		// The client has been answered, so net/http may have read its first byte.
		early, _ := buffers.Peek(buffers.Reader.Buffered())
		h.tcp = impairStream(begunConn{h.tcp, io.MultiReader(bytes.NewReader(early), h.tcp)}, h.link)
		buffers = bufio.NewReadWriter(bufio.NewReader(h.tcp), bufio.NewWriter(h.tcp))
	}
	return h.tcp, buffers, err
}

// A begunConn is a connection of which something has been read already.
type begunConn struct {
	net.Conn
	all io.Reader
}

func (c begunConn) Read(b []byte) (int, error) { return c.all.Read(b) }

// A connFrom has its request's address, which behind a proxy is not its peer's.
type connFrom struct {
	net.Conn
	from net.Addr
}

func (c connFrom) RemoteAddr() net.Addr { return c.from }

// DialWebSocket connects as a page does that cannot use UDP, over a TCP
// connection to HOST:PORT, which it then owns.
func (d Dialer) DialWebSocket(ctx context.Context, tcp net.Conn, address string) (*Conn, error) {
	config, err := d.tlsConfig(address)
	if err != nil {
		_ = tcp.Close()
		return nil, err
	}
	config.NextProtos = nil
	web := &http.Transport{TLSClientConfig: config, DialContext: func(context.Context, string, string) (net.Conn, error) { return tcp, nil }}
	socket, _, err := websocket.Dial(ctx, "wss://"+address+"/play", &websocket.DialOptions{HTTPClient: &http.Client{Transport: web}}) //nolint:bodyclose // the socket is its body
	if err != nil {
		_ = tcp.Close()
		return nil, explain(err)
	}
	c := newWebSocket(socket, tcp)
	return newConn(c, c), nil
}
