// Package certs keeps a server's certificate current, and its secrets on disk.
package certs

import (
	"bytes"
	"cmp"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"path/filepath"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/acme/autocert"
)

const (
	lifetime    = 13 * 24 * time.Hour // browsers pin nothing valid for 14 days or more
	renewWithin = 3 * 24 * time.Hour
	selfMade    = "certificate.pem" // in the data folder, with its key
)

// A Source holds the certificate in use.
type Source struct {
	certFile, keyFile string // the operator's
	dir               string
	current           atomic.Pointer[tls.Certificate] // the operator's, or the self-made one

	// These are for ACME.
	domain    string
	manager   *autocert.Manager
	transport http.RoundTripper
	issued    atomic.Pointer[tls.Certificate]
	obtained  atomic.Bool // the manager has it, and so answers without waiting
}

// Open loads the operator's certificate, or if certFile is empty makes one. A
// self-made one is kept in dir, unless that is empty too.
func Open(certFile, keyFile, dir string) (*Source, error) {
	if (certFile == "") != (keyFile == "") {
		return nil, errors.New("a certificate and its key go together: give both --cert and --key")
	}
	s := &Source{certFile: certFile, keyFile: keyFile, dir: dir}
	if s.SelfSigned() && dir != "" {
		path := filepath.Join(dir, selfMade)
		kept, err := tls.LoadX509KeyPair(path, path)
		_, unreadable := errors.AsType[*fs.PathError](err)
		switch {
		case err == nil:
			s.current.Store(&kept)
		case errors.Is(err, fs.ErrNotExist):
		case unreadable:
			return nil, folderError(dir, err)
		default:
			return nil, fmt.Errorf("cannot read the server's certificate: %w; delete %s to have a new one made", err, path)
		}
	}
	_, err := s.Refresh()
	return s, err
}

// Certificate returns the certificate in use.
func (s *Source) Certificate() *tls.Certificate {
	if s.obtained.Load() {
		_, _ = s.fromManager() // which may have renewed it
	}
	return cmp.Or(s.issued.Load(), s.current.Load())
}

// SelfSigned says whether the server made the certificate in use.
func (s *Source) SelfSigned() bool { return s.certFile == "" && s.issued.Load() == nil }

// Refresh reads the operator's files again, or renews a self-made certificate
// that is near its end. A renewed one is used even if it cannot be saved.
func (s *Source) Refresh() (changed bool, err error) {
	old, now := s.current.Load(), time.Now()
	if s.issued.Load() != nil {
		return false, nil
	}
	if s.certFile != "" {
		loaded, err := Load(s.certFile, s.keyFile)
		if err != nil {
			return false, fmt.Errorf("cannot load the certificate: %w; --cert and --key must name readable PEM files that belong together", err)
		}
		s.current.Store(&loaded)
		return old == nil || !bytes.Equal(old.Leaf.Raw, loaded.Leaf.Raw), nil
	}
	if old != nil && now.After(old.Leaf.NotBefore) && old.Leaf.NotAfter.Sub(now) > renewWithin {
		return false, nil
	}
	text, err := generate(now)
	if err != nil {
		return false, err
	}
	made, err := tls.X509KeyPair(text, text)
	if err != nil {
		return false, err
	}
	s.current.Store(&made)
	return true, save(s.dir, selfMade, text)
}

// generate returns a certificate and its key, in PEM, of the sort that a browser can pin.
func generate(now time.Time) ([]byte, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: "Sortie"},
		NotBefore:   now.Add(-12 * time.Hour), // for players whose clocks are behind
		NotAfter:    now.Add(lifetime),
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		DNSNames:    []string{"localhost"},
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1), net.IPv6loopback},
	}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	secret, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return nil, err
	}
	return append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: secret})...), nil
}
