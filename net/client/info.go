package client

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"

	"github.com/sortie-engine/sortie/internal/net/proto"
)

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
