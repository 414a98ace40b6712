package front

import (
	"net/http"
	"time"
)

const (
	// Each downloadStep bytes of an answer earn it one more timeout: at least
	// 3 KB/s by default, which leaves room for many files at once on a poor line.
	downloadStep = 32 << 10
	// maxCredit is how many timeouts an answer can have in hand. It needs
	// several, since the system takes a write in large gulps.
	maxCredit = 6
)

// paced lets an answer take as long as its size needs, and still cuts off a client that stops reading.
func paced(next http.Handler, timeout time.Duration) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(&download{w, timeout, time.Now().Add(timeout)}, r)
	})
}

type download struct {
	http.ResponseWriter
	timeout  time.Duration
	deadline time.Time
}

func (d *download) Write(b []byte) (int, error) {
	left := time.Until(d.deadline) + d.timeout/downloadStep*time.Duration(len(b))
	d.deadline = time.Now().Add(min(left, maxCredit*d.timeout))
	if err := http.NewResponseController(d.ResponseWriter).SetWriteDeadline(d.deadline); err != nil {
		return 0, err
	}
	return d.ResponseWriter.Write(b)
}
