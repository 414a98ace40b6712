package certs

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"os"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Load reads an operator's certificate and its key, from PEM as any editor saves it.
func Load(certFile, keyFile string) (tls.Certificate, error) {
	cert, certErr := readPEM(certFile)
	key, keyErr := readPEM(keyFile)
	if err := cmp.Or(certErr, keyErr); err != nil {
		return tls.Certificate{}, err
	}
	return tls.X509KeyPair(cert, key)
}

func readPEM(path string) ([]byte, error) {
	text, err := os.ReadFile(path)
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	return text, err
}

// Trouble says why players refuse a certificate, or soon will; or is empty.
func Trouble(c *x509.Certificate, now time.Time) string {
	// Renewals are usually due with a third of the lifetime left.
	soon := min(c.NotAfter.Sub(c.NotBefore)/6, 14*24*time.Hour)
	switch {
	case now.After(c.NotAfter):
		return "the certificate has expired, so players are refusing it; renew it"
	case now.Before(c.NotBefore):
		return "the certificate is not valid yet; check it, and this machine's clock"
	case c.NotAfter.Sub(now) < soon:
		return "the certificate expires soon; renew it"
	}
	return ""
}
