package server_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
)

// packed returns a configuration whose data folder has the first bytes of the room
// that release 2 packed into testdata, and that file.
func packed(t *testing.T, bytes int) (config server.Config, file string) {
	config = storing(t)
	file = filepath.Join(config.DataDir, "rooms", "room-TEST.room")
	data, err := os.ReadFile("testdata/v1.room")
	if err != nil || os.Mkdir(filepath.Dir(file), 0o700) != nil || os.WriteFile(file, data[:min(bytes, len(data))], 0o600) != nil {
		t.Fatal("cannot copy the packed room")
	}
	return config, file
}

func TestARoomThatRelease2PackedIsTakenUp(t *testing.T) {
	config, file := packed(t, 1<<20)
	withLab(t, config, func(t *testing.T, l *lab) {
		l.Restart() // a kill at start-up loses nothing
		bo := l.Join(good, inRoom)
		time.Sleep(time.Second)
		if seats := bo.Room().Seats; len(seats) != 2 || seats[0].Name != "Ada" || !seats[0].Away || bo.View().Tick < 600 {
			t.Errorf("at tick %d the seats are %+v:\n%s", bo.View().Tick, seats, l.Log())
		}
		for _, want := range []wire.PlayerID{1, 3} { // her page has reloaded; and only the first Ada is she
			if ada := l.Join(good, client.Options{Room: "test", Name: "Ada"}); ada.Player() != want {
				t.Errorf("Ada is player %d, want %d", ada.Player(), want)
			}
		}
		wantPlayingOn(l, bo)
		if _, err := os.Stat(file); err == nil {
			t.Error("the file is still there")
		}
	})
}

func TestAPackedRoomThatIsNotTakenUpIsLeftWhereItIs(t *testing.T) {
	damaged, damagedFile := packed(t, 1000)
	foreign, foreignFile := packed(t, 1<<20)
	foreign.Rules = rules(t, "", &game.Design{Name: "other", BuiltinEnemies: true, BuiltinWaves: true})
	for file, config := range map[string]server.Config{damagedFile: damaged, foreignFile: foreign} {
		withLab(t, config, func(t *testing.T, l *lab) {
			_, err := os.Stat(file)
			if bo := l.Join(good, inRoom); err != nil || bo.Player() != 1 || strings.Contains(l.Log(), "it is damaged") != (file == damagedFile) {
				t.Errorf("a newcomer is player %d, and the file gives %v:\n%s", bo.Player(), err, l.Log())
			}
		})
	}
}
