package front

import (
	"cmp"
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Proxies are the networks whose X-Forwarded headers are believed.
type Proxies []netip.Prefix

// ParseProxies reads IP addresses, and networks such as 10.0.0.0/8.
func ParseProxies(texts []string) (proxies Proxies, err error) {
	for _, text := range texts {
		text = strings.TrimSpace(text)
		network, err := netip.ParsePrefix(text)
		if ip, notIP := netip.ParseAddr(text); notIP == nil {
			network, err = ip.Unmap().Prefix(ip.Unmap().BitLen())
		}
		switch {
		case err != nil:
			return nil, fmt.Errorf("--trusted-proxy %q is not an IP address or a network, such as 127.0.0.1 or 10.0.0.0/8", text)
		case network.Bits() == 0:
			return nil, fmt.Errorf("--trusted-proxy %s would let anyone choose their own address; name the proxy's address or network", text)
		}
		proxies = append(proxies, network)
	}
	return proxies, nil
}

func (p Proxies) has(ip netip.Addr) bool {
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(ip) })
}

// client returns who made a request that a trusted proxy passed on. Each proxy
// appends the address that it saw, so whatever stands before the last untrusted
// one is only that client's own claim.
func (p Proxies) client(r *http.Request) netip.Addr {
	client := ipOf(r.RemoteAddr)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		ip := ipOf(strings.TrimSpace(hop))
		if !p.has(client) || !ip.IsValid() {
			break
		}
		client = ip
	}
	return client
}

// unwrap returns the request as its maker sent it, if a trusted proxy passed it on.
func (p Proxies) unwrap(r *http.Request) (original *http.Request, proxied bool) {
	if !p.has(ipOf(r.RemoteAddr)) || r.Header.Get("X-Forwarded-For") == "" {
		return r, false
	}
	original = r.Clone(r.Context())
	original.RemoteAddr = netip.AddrPortFrom(p.client(r), 0).String()
	host, _, _ := strings.Cut(r.Header.Get("X-Forwarded-Host"), ",")
	if strings.Trim(strings.ToLower(host), "abcdefghijklmnopqrstuvwxyz0123456789.-_:[]") == "" { // it goes into headers of ours
		original.Host = cmp.Or(host, r.Host)
	}
	return original, true
}

// forwarded says whether a request shows that it came through some proxy.
func forwarded(r *http.Request) bool {
	return slices.ContainsFunc([]string{"X-Forwarded-For", "Forwarded", "X-Real-Ip"}, func(name string) bool { return r.Header.Get(name) != "" })
}

// ipOf reads an address with or without a port. The result is not valid if the text is neither.
func ipOf(address string) netip.Addr {
	ip, _ := netip.ParseAddr(strings.Trim(address, "[]"))
	if at, err := netip.ParseAddrPort(address); err == nil {
		ip = at.Addr()
	}
	return ip.Unmap().WithZone("")
}
