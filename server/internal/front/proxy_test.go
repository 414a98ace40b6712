package front

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func throughProxy(peer, forwardedFor, host string) *http.Request {
	proxies, _ := ParseProxies([]string{"127.0.0.1", " 10.0.0.0/8", "::1"})
	r := httptest.NewRequest(http.MethodGet, "http://inner/", nil)
	r.RemoteAddr, r.Header = peer, http.Header{"X-Forwarded-For": {forwardedFor}, "X-Forwarded-Host": {host}}
	r, _ = proxies.unwrap(r)
	return r
}

func TestTheClientIsTheLastHopThatIsNotTrusted(t *testing.T) {
	for _, c := range [][3]string{
		{"127.0.0.1:1", "192.0.2.1", "192.0.2.1"},
		{"127.0.0.1:1", "198.51.100.9, 192.0.2.1,10.1.2.3", "192.0.2.1"},
		{"[::ffff:10.0.0.1]:1", "192.0.2.1:5678", "192.0.2.1"},
		{"[::1]:1", "[2001:db8::1]:5678", "2001:db8::1"},
		{"127.0.0.1:1", "192.0.2.1, unknown", "127.0.0.1"},
		{"192.0.2.7:1", "127.0.0.1", "192.0.2.7"},
	} {
		if got := ipOf(throughProxy(c[0], c[1], "").RemoteAddr).String(); got != c[2] {
			t.Errorf("%q from %s gives %s, want %s", c[1], c[0], got, c[2])
		}
	}
	for _, text := range []string{"", "localhost", "127.0.0.1:80", "0.0.0.0/0", "::/0"} {
		if _, err := ParseProxies([]string{text}); err == nil {
			t.Errorf("%q is taken for a proxy", text)
		}
	}
}

func FuzzForwarded(f *testing.F) {
	f.Add("192.0.2.1, [::1]:2", "play.example, other")
	f.Fuzz(func(t *testing.T, forwardedFor, host string) {
		if r := throughProxy("127.0.0.1:1", forwardedFor, host); !ipOf(r.RemoteAddr).IsValid() || r.Host == "" {
			t.Errorf("got %q and %q", r.RemoteAddr, r.Host)
		}
		if r := throughProxy("192.0.2.7:1", forwardedFor, host); r.RemoteAddr != "192.0.2.7:1" || r.Host != "inner" {
			t.Errorf("a stranger became %q and %q", r.RemoteAddr, r.Host)
		}
	})
}
