package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"time"
)

// storingCode matches the rooms' part of storing, the keeper's and the database's.
const storingCode = `room\.\(\*Room\)\.(store|storeEnding|standByIfCutOff)$|/internal/store|bbolt`

// warmUp passes before the measurement, since rooms have their first regular checkpoints after about as long.
const warmUp = 15 * time.Second

// storing is what keeping rooms in the store costs a server.
type storing struct {
	profile       []byte
	stored, paged float64 // bytes a second: given to the store, and of the pages that it wrote
}

func showStoring(players int, duration time.Duration, binaries ...string) {
	fmt.Println()
	for _, binary := range binaries {
		if binary == "" {
			continue
		}
		r, err := measure(binary, load{players: players, storing: true}, warmUp+duration)
		share, failure := r.storing.share()
		if err = errors.Join(err, failure); err != nil {
			log.Fatal(err)
		}
		fmt.Printf("With %d players of %s at %v snapshots a second, storing takes %s of the server's CPU. It stores %.0f kB a second, in %.0f kB of writes to the disk.\n",
			r.Joined, filepath.Base(binary), r.Snapshots, share, r.storing.stored/1e3, r.storing.paged/1e3)
	}
}

// measureStoring takes a profile, since the share is smaller than the noise between two runs.
func measureStoring(admin string, pid int, duration time.Duration) (s storing, err error) {
	get := func(path string) []byte {
		response, failure := http.Get("http://" + admin + path)
		if failure != nil {
			err = errors.Join(err, failure)
			return nil
		}
		defer response.Body.Close()
		body, failure := io.ReadAll(response.Body)
		err = errors.Join(err, failure)
		return body
	}
	number := func(text []byte, label string) float64 {
		_, rest, _ := bytes.Cut(text, []byte("\n"+label+" "))
		line, _, _ := bytes.Cut(rest, []byte("\n"))
		n, failure := strconv.ParseFloat(string(line), 64)
		err = errors.Join(err, failure)
		return n
	}
	written := func() (stored, paged float64) {
		counts, _ := os.ReadFile(fmt.Sprintf("/proc/%d/io", pid)) // or else the number is missing
		return number(get("/metrics"), "sortie_stored_bytes_total"), number(counts, "write_bytes:")
	}
	time.Sleep(warmUp)
	began := time.Now()
	stored, paged := written()
	s.profile = get(fmt.Sprint("/debug/pprof/profile?seconds=", max(int((duration-warmUp).Seconds()), 1)))
	s.stored, s.paged = written()
	seconds := time.Since(began).Seconds()
	s.stored, s.paged = (s.stored-stored)/seconds, (s.paged-paged)/seconds
	return s, err
}

var accounted = regexp.MustCompile(`accounting for \S+, (\S+%) of`)

// share returns the percentage of the profile's samples that are in storingCode.
func (s storing) share() (string, error) {
	file, err := os.CreateTemp("", "sortie-profile")
	if err != nil {
		return "", err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(s.profile)
	if err = errors.Join(err, file.Close()); err != nil {
		return "", err
	}
	out, _ := exec.Command("go", "tool", "pprof", "-top", "-nodefraction=0", "-focus", storingCode, file.Name()).CombinedOutput()
	if found := accounted.FindSubmatch(out); found != nil {
		return string(found[1]), nil
	}
	return "", fmt.Errorf("cannot read the profile: %s", out)
}
