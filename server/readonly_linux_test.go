package server_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/sortie-engine/sortie/server"
)

func TestAReadOnlyDataFolder(t *testing.T) {
	dir, made := t.TempDir(), t.TempDir()
	s, err := server.Start(server.Config{DataDir: made})
	if err != nil {
		t.Fatal(err)
	}
	_ = s.Close()
	cert, replays := filepath.Join(made, "certificate.pem"), filepath.Join(dir, "replays")
	_ = os.Mkdir(replays, 0o700)
	for _, path := range []string{filepath.Dir(dir), dir, replays, made, cert} {
		_ = os.Chmod(path, 0o555)
		defer os.Chmod(path, 0o700) //nolint:errcheck // the clean-up reports it
	}
	if os.Getuid() == 0 { // who may write anywhere
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		_ = syscall.Setfsuid(65534)
		defer syscall.Setfsuid(0) //nolint:errcheck // it reports nothing
	}

	_, err = server.Start(server.Config{DataDir: dir, CertFile: cert, KeyFile: cert, Replays: server.Replays{Record: true}})
	if err == nil || !strings.Contains(err.Error(), "cannot record") || !strings.Contains(err.Error(), "permission denied") {
		t.Errorf("recording: %v", err)
	}
	if _, err = server.Start(server.Config{DataDir: dir}); err == nil || !strings.Contains(err.Error(), "--data") {
		t.Errorf("with nowhere to keep a certificate: %v", err)
	}
	s, err = server.Start(server.Config{DataDir: dir, CertFile: cert, KeyFile: cert})
	if err != nil {
		t.Fatal(err)
	}
	_ = s.Close()
}
