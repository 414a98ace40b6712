// Dist builds the release archives, Starfall's site and their checksums into a folder.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	log.SetFlags(0)
	version := flag.String("version", "unknown", "the build's name")
	platforms := flag.String("platforms", "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64", "what to build for")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: dist -version NAME [-platforms 'OS/CPU ...'] FOLDER, from the root of the checkout")
	}
	if err := release(*version, strings.Fields(*platforms), flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func release(version string, platforms []string, dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	var sums []byte
	add := func(name string, content []byte, err error) error {
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), name)
		log.Println(filepath.Join(dir, name))
		return os.WriteFile(filepath.Join(dir, name), content, 0o644)
	}
	for _, platform := range platforms {
		system, cpu, _ := strings.Cut(platform, "/")
		if err := add(archive(version, system, cpu)); err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
	}
	if err := add(site(version)); err != nil {
		return fmt.Errorf("the site: %w", err)
	}
	return os.WriteFile(filepath.Join(dir, "SHA256SUMS"), sums, 0o644)
}

// site returns Starfall as "sortie export" packs it for a browser.
func site(version string) (name string, content []byte, err error) {
	stage, err := os.MkdirTemp("", "sortie-dist")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	folder := filepath.Join(stage, "site")
	export := exec.Command("go", "-C", filepath.Join("examples", "campaign"), "run", ".", "export", "--out", folder)
	export.Stderr = os.Stderr
	if err := export.Run(); err != nil {
		return "", nil, err
	}
	content, err = os.ReadFile(folder + ".zip")
	return fmt.Sprintf("starfall-%s-web.zip", version), content, err
}

// archive returns one folder, packed: two static programs, and the source that
// "sortie new" builds a game against.
func archive(version, system, cpu string) (name string, content []byte, err error) {
	stage, err := os.MkdirTemp("", "sortie-dist")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	name = fmt.Sprintf("sortie-%s-%s-%s", version, system, cpu)
	folder := filepath.Join(stage, name) + string(filepath.Separator)
	build := func(module, program string) []string {
		return []string{
			"go", "-C", module, "build", "-trimpath", "-o", folder,
			"-ldflags", "-s -w -X github.com/sortie-engine/sortie/server/cli/internal/command.build=" + version, program,
		}
	}
	for _, words := range [][]string{
		{"git", "checkout-index", "--all", "--prefix", folder}, build(".", "./server/cmd/sortie"), build("examples", "./campaign"),
	} {
		command := exec.Command(words[0], words[1:]...)
		command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+cpu), os.Stderr
		if err := command.Run(); err != nil {
			return "", nil, fmt.Errorf("%s: %w", words[0], err)
		}
	}
	extension, content, err := pack(os.DirFS(stage), system)
	return name + extension, content, err
}

func pack(files fs.FS, system string) (extension string, content []byte, err error) {
	var out bytes.Buffer
	if system == "windows" {
		w := zip.NewWriter(&out)
		err = errors.Join(w.AddFS(files), w.Close())
		return ".zip", out.Bytes(), err
	}
	compressed := gzip.NewWriter(&out)
	w := tar.NewWriter(compressed)
	err = errors.Join(w.AddFS(files), w.Close(), compressed.Close())
	return ".tar.gz", out.Bytes(), err
}
