package certs

import (
	"crypto/x509"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func open(t *testing.T, certFile, keyFile, dir string) *Source {
	t.Helper()
	s, err := Open(certFile, keyFile, dir)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func write(t *testing.T, path string, content []byte) {
	t.Helper()
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestSelfMadeCertificateIsKeptRenewedAndFitForPinning(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		s, renewals := open(t, "", "", dir), 0
		for range 30 {
			time.Sleep(24 * time.Hour)
			changed, err := s.Refresh()
			if changed {
				renewals++
			}
			leaf := s.Certificate().Leaf
			if err != nil || time.Until(leaf.NotAfter) < 48*time.Hour || leaf.NotAfter.Sub(leaf.NotBefore) >= 14*24*time.Hour ||
				leaf.PublicKeyAlgorithm != x509.ECDSA || leaf.KeyUsage == 0 {
				t.Fatalf("valid from %v to %v at %v: %v", leaf.NotBefore, leaf.NotAfter, time.Now(), err)
			}
			if !open(t, "", "", dir).Certificate().Leaf.Equal(leaf) {
				t.Fatal("a restart changes the certificate")
			}
		}
		if renewals != 3 {
			t.Errorf("%d renewals in 30 days", renewals)
		}
	})
}

func TestOperatorsCertificateIsReadAgainAndOutlastsABadFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "site.pem")
	first, _ := generate(time.Now())
	second, _ := generate(time.Now())
	write(t, path, first)
	s := open(t, path, path, "")
	before := s.Certificate()
	write(t, path, second[:100])
	if changed, err := s.Refresh(); changed || err == nil || s.Certificate() != before {
		t.Errorf("half a file: %v, %v", changed, err)
	}
	write(t, path, second)
	if changed, err := s.Refresh(); !changed || err != nil || s.SelfSigned() {
		t.Errorf("a new file: %v, %v", changed, err)
	}
}

func TestSecretsArePrivateAndResetKeysDifferByAddress(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "data")
	open(t, "", "", dir)
	a, _ := ResetKey(dir, "a")
	again, _ := ResetKey(dir, "a")
	b, err := ResetKey(dir, "b")
	if err != nil || *a != *again || *a == *b {
		t.Errorf("keys %x, %x, %x: %v", a, again, b, err)
	}
	for _, name := range []string{".", selfMade, resetKeyFile} {
		if info, err := os.Stat(filepath.Join(dir, name)); err != nil || runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
}

func TestFailuresSayWhatToDo(t *testing.T) {
	dir := t.TempDir()
	junk := filepath.Join(dir, selfMade)
	write(t, junk, []byte("junk"))
	for want, args := range map[string][3]string{
		"give both":           {junk, "", ""},
		"readable PEM files":  {junk, junk, ""},
		"delete " + junk:      {"", "", dir},
		"another with --data": {"", "", filepath.Join(junk, "below a file")},
	} {
		if _, err := Open(args[0], args[1], args[2]); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
