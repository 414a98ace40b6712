package api_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/server/cli"
)

var (
	commandLine = regexp.MustCompile(`(?m)^  ([a-z]+(?: [a-z]+)?)(?: \(\w+\))?  +[A-Z]`)
	flagLine    = regexp.MustCompile(`(?m)^ {2,6}(--[a-z-]+)`)
)

func help(t *testing.T, command string) string {
	var out strings.Builder
	if status := cli.Run(t.Context(), append(strings.Fields(command), "--help"), &out, &out); status != 0 {
		t.Fatalf("sortie %s --help: status %d: %s", command, status, &out)
	}
	return out.String()
}

func TestCommandsAndFlags(t *testing.T) { check(t, "flags.txt", commandsAndFlags(t)) }

func commandsAndFlags(t *testing.T) (lines []string) {
	for _, command := range commandLine.FindAllStringSubmatch(help(t, ""), -1) {
		name, text := command[1], help(t, command[1])
		if !strings.Contains(text, "Example") || !strings.Contains(text, "  sortie "+name) {
			t.Errorf("the help of %s has no example", name)
		}
		lines = append(lines, "sortie "+name)
		for _, flag := range flagLine.FindAllStringSubmatch(text, -1) {
			lines = append(lines, "sortie "+name+" "+flag[1])
		}
	}
	return lines
}
