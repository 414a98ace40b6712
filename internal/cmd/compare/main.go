// Compare times the benchmarks of the working tree against those of a git
// revision. The two take turns at each benchmark, so a busy machine slows both.
// Run it from the root of the repository, with the folders of the packages.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	revision  = flag.String("rev", "HEAD", "the git revision to compare with")
	pattern   = flag.String("bench", "Tick", "the benchmarks to run, as for go test")
	benchtime = flag.String("benchtime", "1s", "the length of one run, as for go test")
	count     = flag.Int("count", 5, "the runs of each, of which the median is shown")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	packages := flag.Args()
	if len(packages) == 0 {
		packages = []string{"./server/game"}
	}
	if err := compare(packages); err != nil {
		log.Fatal(err)
	}
}

func compare(packages []string) error {
	temp, err := os.MkdirTemp("", "sortie-compare")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(temp) }()
	tree := filepath.Join(temp, "tree")
	commit, err := run(".", "git", "rev-parse", "--verify", *revision+"^{commit}")
	if err == nil {
		_, err = run(".", "git", "clone", "--quiet", "--shared", "--no-checkout", ".", tree)
	}
	if err == nil {
		_, err = run(tree, "git", "checkout", "--quiet", strings.TrimSpace(commit))
	}
	if err != nil {
		return err
	}
	fmt.Printf("%-44s %14s %14s %s\n", "ns/op", *revision, "now", "times as fast")
	for _, folder := range packages {
		old := suite{filepath.Join(tree, folder), filepath.Join(temp, "old.exe")}
		now := suite{folder, filepath.Join(temp, "now.exe")}
		if err := comparePackage(old, now); err != nil {
			return err
		}
	}
	return nil
}

func comparePackage(old, now suite) error {
	for _, s := range []suite{old, now} {
		if _, err := run(s.folder, "go", "test", "-c", "-vet=off", "-o", s.binary); err != nil {
			return err
		}
	}
	all, err := now.measure(*pattern, "1x")
	if err != nil {
		return err
	}
	if len(all) == 0 {
		return fmt.Errorf("no benchmark in %s matches %q", now.folder, *pattern)
	}
	for _, benchmark := range all {
		only := "^" + strings.ReplaceAll(regexp.QuoteMeta(benchmark.name), "/", "$/^") + "$"
		var times [2][]float64
		for range max(*count, 1) {
			for i, s := range []suite{old, now} {
				results, err := s.measure(only, *benchtime)
				if err != nil {
					return err
				}
				for _, r := range results {
					times[i] = append(times[i], r.nanoseconds)
				}
			}
		}
		if len(times[0]) == 0 {
			fmt.Printf("%-44s %14s %14.1f\n", benchmark.name, "none", median(times[1]))
			continue
		}
		before, after := median(times[0]), median(times[1])
		fmt.Printf("%-44s %14.1f %14.1f %.2f\n", benchmark.name, before, after, before/after)
	}
	return nil
}

// A suite is a package, and its test binary.
type suite struct{ folder, binary string }

type result struct {
	name        string
	nanoseconds float64
}

var resultLine = regexp.MustCompile(`(?m)^(Benchmark\S+)\s+\d+\s+([\d.]+) ns/op`)

// measure runs on one core, which also keeps the number of cores out of the names.
func (s suite) measure(pattern, benchtime string) (results []result, err error) {
	out, err := run(s.folder, s.binary, "-test.run=^$", "-test.cpu=1", "-test.bench="+pattern, "-test.benchtime="+benchtime)
	for _, m := range resultLine.FindAllStringSubmatch(out, -1) {
		nanoseconds, _ := strconv.ParseFloat(m[2], 64)
		results = append(results, result{m[1], nanoseconds})
	}
	return results, err
}

func median(times []float64) float64 { return slices.Sorted(slices.Values(times))[len(times)/2] }

func run(folder string, command ...string) (string, error) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Stderr = folder, os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s, in %s: %w\n%s", strings.Join(command, " "), folder, err, out)
	}
	return string(out), nil
}
