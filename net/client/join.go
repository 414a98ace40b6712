package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
)

const (
	maxRedirects = 4
	joinTimeout  = 20 * time.Second // for each node
)

// A route is a node and how to verify it.
type route struct{ address, pin string }

// join says hello, following redirects, and leaves c.route at the node that
// answered. Only one join runs at a time, without c.mu.
func (c *Client) join(ctx context.Context, hello proto.Hello) (*transport.Conn, *proto.Welcome, error) {
	to := c.route
	for range 1 + maxRedirects {
		conn, answer, err := c.greet(ctx, to, &hello)
		if err != nil {
			return nil, nil, fmt.Errorf("joining %s: %w", proto.Printable(to.address), err)
		}
		if welcome, ok := answer.(*proto.Welcome); ok {
			c.route = to
			return conn, welcome, nil
		}
		conn.Close("")
		switch m := answer.(type) {
		case *proto.Bye:
			return nil, nil, refusal(m)
		case *proto.Redirect:
			to, hello.Redirected = route{m.Address, m.Pin}, true
		}
	}
	return nil, nil, fmt.Errorf("still not admitted after %d redirects", maxRedirects)
}

func refusal(m *proto.Bye) error { return &RefusedError{m.Code, proto.Printable(m.Text)} }

// greet returns one node's answer to hello: a Welcome, a Bye or a Redirect.
func (c *Client) greet(ctx context.Context, to route, hello *proto.Hello) (*transport.Conn, proto.Message, error) {
	ctx, cancel := context.WithTimeout(ctx, joinTimeout)
	defer cancel()
	dialer := transport.Dialer{Pin: to.pin, RootCAs: c.options.RootCAs, ListenPacket: c.options.ListenPacket}
	var err error
	if dialer.Pin == "" && dialer.RootCAs == nil && isLoopback(to.address) {
		if to, err = askInfo(ctx, to.address); err != nil {
			return nil, nil, fmt.Errorf("cannot ask the server for its pin; is it running? (%w)", err)
		}
		dialer.Pin = to.pin
	}
	conn, err := dialer.Dial(ctx, to.address)
	if err != nil {
		return nil, nil, err
	}
	keep := context.AfterFunc(ctx, conn.Leave)
	conn.Send(proto.Marshal(hello))
	answer, err := readAnswer(conn)
	if !keep() {
		err = ctx.Err()
	}
	if err != nil {
		conn.Leave()
		return nil, nil, err
	}
	return conn, answer, nil
}

func readAnswer(conn *transport.Conn) (proto.Message, error) {
	for decoder := proto.NewDecoder(); ; {
		data, err := conn.ReadMessage(proto.MaxServerMessage)
		if err != nil {
			return nil, err
		}
		m, err := decoder.Decode(data)
		switch m.(type) {
		case *proto.Welcome, *proto.Bye, *proto.Redirect:
			return m, nil
		}
		if err != nil {
			return nil, err
		}
	}
}

func isLoopback(address string) bool {
	host, _, _ := net.SplitHostPort(address)
	ip, _ := netip.ParseAddr(host)
	return ip.IsLoopback() || strings.EqualFold(host, "localhost")
}

// askInfo reads /info, in the clear: on loopback nobody can be in between.
func askInfo(ctx context.Context, address string) (route, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address+"/info", nil)
	if err != nil {
		return route{}, err
	}
	// A bare transport uses no proxy and follows no redirect.
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return route{}, err
	}
	defer response.Body.Close()
	var info proto.Info
	if json.NewDecoder(io.LimitReader(response.Body, 1<<16)).Decode(&info) != nil || info.Pin == "" {
		return route{}, errors.New("what answers there is not a Sortie server")
	}
	if isLoopback(info.Address) {
		address = info.Address // "localhost" may resolve to where it does not listen
	}
	return route{address, info.Pin}, nil
}
