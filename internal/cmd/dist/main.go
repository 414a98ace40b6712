// Dist builds the release archives, and their checksums, into a folder.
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
)

func main() {
	log.SetFlags(0)
	version := flag.String("version", "unknown", "the build's name")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: dist -version NAME FOLDER, from the root of the checkout")
	}
	if err := release(*version, flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func release(version, dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	var sums []byte
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, cpu := range []string{"amd64", "arm64"} {
			name, content, err := archive(version, system, cpu)
			if err == nil {
				err = os.WriteFile(filepath.Join(dir, name), content, 0o644)
			}
			if err != nil {
				return fmt.Errorf("%s/%s: %w", system, cpu, err)
			}
			sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), name)
			log.Println(filepath.Join(dir, name))
		}
	}
	return os.WriteFile(filepath.Join(dir, "SHA256SUMS"), sums, 0o644)
}

// archive returns one folder, packed: the static binary, the README and the docs.
func archive(version, system, cpu string) (name string, content []byte, err error) {
	stage, err := os.MkdirTemp("", "sortie-dist")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	name = fmt.Sprintf("sortie-%s-%s-%s", version, system, cpu)
	folder := filepath.Join(stage, name)
	build := exec.Command("go", "build", "-trimpath", "-o", folder+string(filepath.Separator),
		"-ldflags", "-s -w -X github.com/sortie-engine/sortie/server/cli.build="+version, "./server/cmd/sortie")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+cpu), os.Stderr
	if err := build.Run(); err != nil {
		return "", nil, err
	}
	readme, err := os.ReadFile("README.md")
	if err := errors.Join(err, os.WriteFile(filepath.Join(folder, "README.md"), readme, 0o644),
		os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs"))); err != nil {
		return "", nil, err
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
