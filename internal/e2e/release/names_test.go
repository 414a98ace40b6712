package release

import (
	"fmt"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// keeps checks that today's JSON or TOML has each key of the old, at any depth, with a value that is alike.
func keeps(t *testing.T, what string, old, today any, alike func(a, b any) bool) {
	t.Helper()
	switch old := old.(type) {
	case object:
		now, _ := today.(object)
		for key, value := range old {
			keeps(t, what+": "+key, value, now[key], alike)
		}
	case []any:
		now, ok := today.([]any)
		if !ok || len(now) != len(old) {
			t.Errorf("%s was %v, and is %v", what, old, today)
			return
		}
		for i := range old {
			keeps(t, fmt.Sprint(what, ": ", i), old[i], now[i], alike)
		}
	default:
		if !alike(old, today) {
			t.Errorf("%s was %v, and is %v", what, old, today)
		}
	}
}

func sameType(a, b any) bool { return reflect.TypeOf(a) == reflect.TypeOf(b) }

// keepsAll checks that today's text has each match of a pattern that the old has, and that those are at least so many.
func keepsAll(t *testing.T, what, pattern string, least int, old, today string) {
	t.Helper()
	names := func(text string) (names []string) {
		for _, match := range regexp.MustCompile("(?m)"+pattern).FindAllStringSubmatch(text, -1) {
			names = append(names, match[1])
		}
		return names
	}
	promised, kept := names(old), names(today)
	if len(promised) < least {
		t.Errorf("%s: only %d were found in release 1: %q", what, len(promised), promised)
	}
	for _, name := range promised {
		if !slices.Contains(kept, name) {
			t.Errorf("%s: this has gone: %s", what, name)
		}
	}
}

func TestTheRecordOfTheAPIHasLostNoLine(t *testing.T) {
	source := oldSource(t)
	for _, file := range []string{"internal/api/go.txt", "internal/api/flags.txt"} {
		keepsAll(t, file, `^([^\r\n]+)`, 100, string(read(t, source, file)), string(read(t, checkout, file)))
	}
}

func TestCommandsKeepTheirFlagsAndVariables(t *testing.T) {
	old, today := versions(t)
	commands := regexp.MustCompile(`(?m)^  ([a-z]+(?: [a-z]+)?)  +[A-Z]`).FindAllStringSubmatch(old.run(t, "--help"), -1)
	if len(commands) != 13 {
		t.Fatalf("release 1 has 13 commands, but these were found: %q", commands)
	}
	for _, command := range commands {
		args := append(strings.Fields(command[1]), "--help")
		was, is := old.run(t, args...), today.run(t, args...)
		keepsAll(t, "the flags of "+command[1], `^ +(?:-\w, )?(--[a-z-]+)`, 1, was, is)
		keepsAll(t, "the variables of "+command[1], `\$(SORTIE_\w+)`, 0, was, is)
	}
}

func TestRoutesMetricsAndReportsKeepTheirNames(t *testing.T) {
	old, today := versions(t)
	observe := func(v version) (reports object, answers map[string]answer) {
		nats := startNATS(t)
		n := v.enter(t, nats, "--spawn=basic")
		reports = object{
			"serve":   decode[object](t, n.stdout.lines()[0]),
			"version": v.report(t, "version"),
			"sim":     v.report(t, "sim", "--ticks=600", "--seed=1"),
			"token":   v.report(t, "token", "--name=Ada", "--join-key", write(t, strings.Repeat("key", 20))),
			"bots":    v.report(t, "bots", "--server", n.Address, "--players=1", "--duration=1s", "--room=DEN"),
			"nodes":   v.report(t, "nodes", "--nats", nats),
		}
		v.join(t, n, "-room=DEN").playsOn()
		answers = map[string]answer{}
		for _, route := range []string{"/", "/info"} {
			answers[route] = get(t, n.Address, route)
		}
		for _, route := range []string{
			"/healthz", "/readyz", "/rooms",
			"/debug/pprof/", "/debug/pprof/heap", "/debug/pprof/symbol", "/debug/pprof/profile?seconds=1", "/debug/pprof/trace?seconds=0.01",
			"/metrics", // last, when every system has had its time counted
		} {
			answers[route] = get(t, n.Admin, route)
		}
		reports["/info"], reports["/rooms"] = decode[object](t, answers["/info"].body), decode[object](t, answers["/rooms"].body)
		return reports, answers
	}
	oldReports, oldAnswers := observe(old)
	reports, answers := observe(today)

	keeps(t, "JSON", oldReports, reports, sameType)
	for route, was := range oldAnswers {
		if is := answers[route]; was.status != http.StatusOK || is.status != was.status || is.mediaType != was.mediaType {
			t.Errorf("%s gave %d %s, and gives %d %s", route, was.status, was.mediaType, is.status, is.mediaType)
		}
	}
	was, is := oldAnswers["/metrics"].body, answers["/metrics"].body
	keepsAll(t, "metrics", `^# TYPE (.+)`, 40, was, is)
	keepsAll(t, "series", `^(sortie_.+) \S+$`, 60, was, is)
}
