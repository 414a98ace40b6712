package api_test

import (
	"go/constant"
	"go/types"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/server"
)

// A series that appears only with its first count hides that count from rate().
func TestEveryReasonHasASeriesFromTheStart(t *testing.T) {
	s, err := server.Start(server.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	metrics := httptest.NewRecorder()
	s.AdminHandler().ServeHTTP(metrics, httptest.NewRequest(http.MethodGet, "http://127.0.0.1/metrics", nil))

	reasons := 0
	for _, p := range publicPackages(t) {
		for _, name := range p.Scope().Names() {
			c, ok := p.Scope().Lookup(name).(*types.Const)
			if !ok || c.Type().String() != module+"net/wire.Reason" {
				continue
			}
			reasons++
			if !strings.Contains(metrics.Body.String(), `{reason="`+constant.StringVal(c.Val())+`"} 0`) {
				t.Errorf("%s has no series", name)
			}
		}
	}
	if reasons == 0 {
		t.Error("found no reasons")
	}
}
