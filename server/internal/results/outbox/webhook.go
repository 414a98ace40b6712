package outbox

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/sortie-engine/sortie/server/result"
)

// minSecret is the fewest bytes that Standard Webhooks allows.
const minSecret = 24

// A Webhook posts results to a back end, as Standard Webhooks specifies.
type Webhook struct {
	url    string
	signer *webhooks.Webhook
	client http.Client
}

// NewWebhook checks an address and a secret. Its errors quote neither, since an address can hold a password.
func NewWebhook(address, secret string) (*Webhook, error) {
	if u, err := url.Parse(address); err != nil || u.Hostname() == "" || u.Scheme != "https" && u.Scheme != "http" {
		return nil, errors.New("--results-url must be an address such as https://example.com/results")
	}
	key, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(strings.TrimSpace(secret), "whsec_"))
	if err != nil || len(key) < minSecret {
		return nil, fmt.Errorf("--results-url needs a --results-secret of at least %d bytes in base64, as from: openssl rand -base64 32", minSecret)
	}
	signer, err := webhooks.NewWebhookRaw(key)
	return &Webhook{url: address, signer: signer, client: http.Client{
		Transport:     &http.Transport{Proxy: http.ProxyFromEnvironment, IdleConnTimeout: time.Minute},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, err
}

// Post sends one result. Only a status of 2xx counts as delivered.
func (w *Webhook) Post(ctx context.Context, r result.Result) error {
	body, err := json.Marshal(map[string]any{"type": "match.ended", "timestamp": r.Ended, "data": r})
	if err != nil {
		return err
	}
	now := time.Now()
	signature, err := w.signer.Sign(r.ID, now, body)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.url, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set(webhooks.HeaderWebhookID, r.ID)
	request.Header.Set(webhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(webhooks.HeaderWebhookSignature, signature)
	response, err := w.client.Do(request)
	if err != nil {
		return errors.Unwrap(err) // which leaves the address out
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, 64<<10) // so that the connection can be used again
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("it answers %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	return nil
}

// Close lets go of idle connections.
func (w *Webhook) Close() { w.client.CloseIdleConnections() }
