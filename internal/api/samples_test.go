package api_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/server"
)

// sample returns the one block of the manual that is in a language and has a word.
func sample(t *testing.T, language, word string) string {
	t.Helper()
	var found []string
	for _, text := range pages(t) {
		for _, block := range matches("(?s)```"+language+"\n(.*?)```", text) {
			if strings.Contains(block[1], word) {
				found = append(found, block[1])
			}
		}
	}
	if len(found) != 1 {
		t.Fatalf("the manual has %d blocks of %s with %q, want one", len(found), language, word)
	}
	return found[0]
}

func TestTheSystemdSampleAllowsTheFilesThatTheDefaultLimitsNeed(t *testing.T) {
	const ports, connectionsToEach = 3, 2048
	limits := server.DefaultLimits()
	// Everyone may come by WebSocket, and every room may be writing its replay.
	need := limits.Players + limits.Spectators + limits.Rooms + ports*connectionsToEach
	set := matches(`(?m)^LimitNOFILE=(\d+)$`, sample(t, "ini", "[Service]"))
	if len(set) != 1 {
		t.Fatalf("the unit sets %q", set)
	}
	if files, _ := strconv.Atoi(set[0][1]); files < need {
		t.Errorf("the unit allows %d open files, and the server may need %d", files, need)
	}
}

func TestTheKubernetesSampleDeclaresThePortsThatItListensOn(t *testing.T) {
	pod := sample(t, "yaml", "containers:")
	for flag, protocols := range map[string][]string{"listen": {"UDP", "TCP"}, "health": {"TCP"}} {
		port := matches(`--`+flag+`=:(\d+)`, pod)
		if len(port) != 1 {
			t.Fatalf("the pod has --%s as %q", flag, port)
		}
		for _, protocol := range protocols {
			if !strings.Contains(pod, "containerPort: "+port[0][1]+", protocol: "+protocol) {
				t.Errorf("the pod does not declare the %s port of --%s", protocol, flag)
			}
		}
	}
}
