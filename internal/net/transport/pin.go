package transport

import (
	"bytes"
	"crypto/sha256"
	"crypto/tls"
	"encoding/hex"
	"errors"
	"fmt"
	"net"
	"strings"
)

// Pin returns the pin of a certificate in DER form.
func Pin(der []byte) string {
	sum := sha256.Sum256(der)
	return hex.EncodeToString(sum[:])
}

func (d Dialer) tlsConfig(address string) (*tls.Config, error) {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fmt.Errorf("want an address of the form HOST:PORT: %w", err)
	}
	config := &tls.Config{ServerName: host, RootCAs: d.RootCAs, NextProtos: []string{ALPN}}
	if d.Pin == "" {
		return config, nil
	}
	want, err := hex.DecodeString(strings.ReplaceAll(strings.TrimSpace(d.Pin), ":", ""))
	if err != nil || len(want) != sha256.Size {
		return nil, errors.New("a pin is 64 hex digits: the SHA-256 of the server's certificate")
	}
	config.InsecureSkipVerify = true // the pin stands in for the chain and the name
	config.VerifyConnection = func(s tls.ConnectionState) error {
		if got := sha256.Sum256(s.PeerCertificates[0].Raw); !bytes.Equal(got[:], want) {
			return &pinError{got[:], want}
		}
		return nil
	}
	return config, nil
}

type pinError struct{ got, want []byte }

func (e *pinError) Error() string {
	return fmt.Sprintf("wrong pin: the server's certificate is %x, not %x; ask its operator for the current pin", e.got, e.want)
}
