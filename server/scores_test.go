package server_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/results/scores"
	"github.com/sortie-engine/sortie/server/result"
	"github.com/sortie-engine/sortie/systems/choice"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/stage"
)

// wantScores expects each table's rows, by the name of each one's best player.
func wantScores(l *lab, tables ...string) (view scores.View) {
	l.T.Helper()
	time.Sleep(time.Second)
	text := must(l.Scores())
	if err := json.Unmarshal(text, &view); err != nil {
		l.T.Fatal(err)
	}
	if !slices.EqualFunc(view.Tables, tables, func(table scores.Table, want string) bool {
		return slices.EqualFunc(table.Rows, strings.Fields(want), func(row scores.Row, name string) bool { return row.Players[0].Name == name })
	}) {
		l.T.Fatalf("the best scores are %s, want %q", text, tables)
	}
	return view
}

// compete plays a contest alone. A higher skin scores more.
func compete(l *lab, name string, skin int, level string) {
	p := l.Join(good, client.Options{Room: name, Name: name, Skin: skin})
	_ = p.PrepareChoice("difficulty", level)
	finish(l, p)
	_ = p.Close()
}

func TestBestScoresAreKeptForEachDifficultyAcrossRestarts(t *testing.T) {
	config, _ := contest(t)
	withLab(t, config, func(t *testing.T, l *lab) {
		if view := wantScores(l, "", "", ""); view.Tables[view.Default].Choices["difficulty"] != "Normal" {
			t.Errorf("%+v", view)
		}
		compete(l, "Ada", 2, "Normal")
		compete(l, "Bo", 1, "Hard")
		compete(l, "Cy", 2, "Normal")
		wantScores(l, "", "Ada Cy", "Bo")
		l.Restart()
		compete(l, "Dee", 3, "Normal")
		compete(l, "Eli", 1, "Normal")
		handOver(l)

		declaring := l.Config
		l.Config.Rules = rules(t, "", &game.Design{Name: "contest"})
		l.Restart()
		wantScores(l)
		handOver(l)
		l.Config, l.Config.Results.NoBestScores = declaring, true
		l.Restart()
		compete(l, "Fay", 6, "Normal")
		wantScores(l)
		handOver(l)
		l.Config, l.Config.JoinKey = declaring, joinKey
		l.Restart()
		best := wantScores(l, "", "Dee Ada", "Bo").Tables[1].Rows[0]

		for _, want := range []int{http.StatusNoContent, http.StatusNotFound} {
			w := httptest.NewRecorder()
			if l.AdminHandler().ServeHTTP(w, httptest.NewRequest(http.MethodDelete, "/scores/"+best.ID, nil)); w.Code != want {
				t.Errorf("removing a row gave %d, want %d", w.Code, want)
			}
		}
		wantScores(l, "", "Ada", "Bo")
	})
}

func TestCheatsAndDevelopersFlagsSetNoBestScore(t *testing.T) {
	start := &choice.Option{Name: "start", Values: []string{"One", "Two"}}
	wait := script.Wait(60 * fixed.Second)
	campaign := &stage.Campaign{Name: "trip", Start: start, Stages: []script.Step{wait, wait}}
	for _, c := range []struct {
		word   string
		change func(*server.Config)
	}{
		{"", func(*server.Config) {}},
		{"invulnerable", func(c *server.Config) { c.Game.Invulnerable = true }},
		{"seed", func(c *server.Config) { c.Game.Seed = 7 }},
		{"stage", func(c *server.Config) { c.Game.Wave = 2 }},
		{"stage", func(c *server.Config) { c.Game.Choices = "start=Two" }},
		{"spawn", func(c *server.Config) { c.Game.Spawn = "basic" }},
		{"develop", func(c *server.Config) { c.Develop = &server.Develop{} }},
		{"develop", func(c *server.Config) { c.BadLink.Latency = time.Millisecond }},
		{"slow", func(*server.Config) {}},
		{"lockstep", func(*server.Config) {}},
	} {
		config, in := contest(t, append(enemy.Builtin(), campaign)...)
		c.change(&config)
		withLab(t, config, func(t *testing.T, l *lab) {
			ada := l.Join(good, client.Options{Room: "test", Name: "Ada", Lockstep: c.word == "lockstep"})
			l.Play(ada)
			if c.word == "slow" { // for a moment, which a crash does not wipe out
				ada.PrepareSpeed(95)
				time.Sleep(200 * time.Millisecond)
				ada.PrepareSpeed(100)
				time.Sleep(time.Second)
				l.Restart()
			}
			l.Until("the match is over", func() bool {
				if c.word == "lockstep" {
					_, _ = ada.Step(t.Context())
				}
				return ada.Mode() == wire.GameOver
			})
			if r := in.want(l, result.Won)[0]; strings.Join(r.Unranked, " ") != c.word {
				t.Errorf("it is unranked for %q, want %q", r.Unranked, c.word)
			}
			wantScores(l, "", map[bool]string{true: "Ada"}[c.word == ""], "")
		})
	}
}

func TestWhoCanGetTheScores(t *testing.T) {
	for _, c := range []struct {
		key           []byte
		public        bool
		method, token string
		want          int
	}{
		{nil, false, http.MethodGet, "", http.StatusOK},
		{nil, false, http.MethodDelete, "", http.StatusMethodNotAllowed},
		{joinKey, false, http.MethodGet, "", http.StatusUnauthorized},
		{joinKey, false, http.MethodGet, signed(jwt.MapClaims{"exp": 1}), http.StatusUnauthorized},
		{joinKey, false, http.MethodGet, signed(nil), http.StatusOK},
		{joinKey, false, http.MethodOptions, "", http.StatusOK},
		{joinKey, true, http.MethodGet, "", http.StatusOK},
	} {
		config, _ := contest(t)
		config.AllowOrigins, config.JoinKey, config.Results.PublicScores = []string{"https://example.com"}, c.key, c.public
		s := must(server.Start(config))
		request := must(http.NewRequest(c.method, "http://"+s.Addr()+"/scores", nil))
		request.Header.Set("Origin", config.AllowOrigins[0])
		request.Header.Set("Authorization", "Bearer "+c.token)
		request.Close = true
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		body := string(must(io.ReadAll(response.Body)))
		_, _ = response.Body.Close(), s.Close()
		given := strings.Contains(body, `{"choices":{"difficulty":"Hard"},"rows":[]}`)
		if response.StatusCode != c.want || given != (c.want == http.StatusOK && c.method == http.MethodGet) || response.Header.Get("Access-Control-Allow-Origin") == "" {
			t.Errorf("%+v gave %s: %s", c, response.Status, body)
		}
	}
}
