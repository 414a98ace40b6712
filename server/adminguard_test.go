package server_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/sortie-engine/sortie/server"
)

func TestAWebPageCannotStartAProfile(t *testing.T) {
	admin := start(t, server.Config{}).AdminHandler()
	status := func(path string, header http.Header) int {
		w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/debug/pprof/"+path, nil)
		r.Header = header
		admin.ServeHTTP(w, r)
		return w.Code
	}
	browser := []string{"Mozilla/5.0"}
	for _, page := range []http.Header{
		{"User-Agent": browser, "Sec-Fetch-Site": {"cross-site"}},
		{"User-Agent": browser, "Sec-Fetch-Site": {"same-site"}}, // another port of localhost
		{"User-Agent": browser},                                  // an image, at an address that is not loopback
		{"Origin": {"null"}},
	} {
		for _, path := range []string{"profile?seconds=1", "trace", "heap?gc=1", "symbol"} {
			if got := status(path, page); got != http.StatusForbidden {
				t.Errorf("%s with %v gives %d", path, page, got)
			}
		}
	}
	for _, operator := range []http.Header{{"User-Agent": {"curl/8"}}, {"User-Agent": browser, "Sec-Fetch-Site": {"none"}}, {"User-Agent": browser, "Sec-Fetch-Site": {"same-origin"}}} {
		if got := status("goroutine", operator); got != http.StatusOK {
			t.Errorf("%v gives %d", operator, got)
		}
	}
}
