package server_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/internal/servertest"
)

const uuid = "3f2b8c1e-7a4d-4e9b-9c55-0d6f1a2b3c4d"

var joinKey = []byte(strings.Repeat("k", 32))

// signed returns a token for Ace that is good for an hour, but for the claims given.
func signed(claims jwt.MapClaims) string {
	all := jwt.MapClaims{"sub": "user 7", "name": "Ace", "exp": time.Now().Unix() + 3600}
	maps.Copy(all, claims)
	token, _ := jwt.NewWithClaims(jwt.SigningMethodHS256, all).SignedString(joinKey)
	return token
}

func TestTokensFromRealBackEnds(t *testing.T) {
	type claims = jwt.MapClaims
	withLab(t, server.Config{JoinKey: joinKey}, func(t *testing.T, l *lab) {
		now := time.Now().Unix()
		for _, c := range []struct {
			claims
			name, refusal string
		}{
			{claims{"sub": uuid, "name": "Bee"}, "Bee", ""},
			{claims{"sub": "user@example.com", "name": nil}, "Pilot 1", ""},
			{claims{"sub": 90071992547409931}, "Ace", ""},
			{claims{"name": "María de los Ángeles Fernández"}, "María de los Ángeles Fer", ""},
			{claims{"name": claims{"first": "A"}}, "Pilot 1", ""},
			{claims{"name": "a\nb"}, "Pilot 1", ""},
			{claims{"name": ""}, "Pilot 1", ""},
			{claims{"aud": "mail"}, "", "--token-audience"},
			{claims{"aud": []any{"mail", 7}}, "", "--token-audience"},
			{claims{"aud": 7}, "", "--token-audience"},
			{claims{"aud": []any{}, "iss": 7, "iat": "today", "jti": 7}, "Ace", ""},
			{claims{"room": 1234}, "Ace", ""},
			{claims{"room": nil}, "Ace", ""},
			{claims{"room": []string{"den"}}, "", "room must be a text or a number"},
			{claims{"room": 12.5}, "", "room is not valid"},
			{claims{"nbf": now + 5, "iat": now + 5}, "Ace", ""},
			{claims{"exp": float64(now) + 600.5}, "Ace", ""},
			{claims{"exp": 253402300799}, "Ace", ""}, // the end of 9999
			{claims{"nbf": now + 600}, "", "clock"},
			{claims{"exp": now - 1}, "", "expired"},
			{claims{"exp": now * 1e3}, "", "milliseconds"},
			{claims{"exp": now * 1e9}, "", "milliseconds"},
			{claims{"nbf": now * 1e3}, "", "milliseconds"},
			{claims{"exp": "soon"}, "", "not valid"},
		} {
			p, err := l.Dial(l.Network.Host(good), client.Options{Name: "Impostor", Token: signed(c.claims)})
			if err != nil {
				if c.refusal == "" || servertest.Reason(err) != wire.ReasonToken || !strings.Contains(err.Error(), c.refusal) {
					t.Errorf("%v: %v", c.claims, err)
				}
				continue
			}
			l.Until("the room is known", func() bool { return len(p.Room().Seats) > 0 })
			if name := p.Room().Seats[0].Name; name != c.name {
				t.Errorf("%v is admitted as %q", c.claims, name)
			}
			if c.claims["room"] == 1234 && p.Room().Code != "1234" {
				t.Errorf("%v is admitted to room %s", c.claims, p.Room().Code)
			}
			_ = p.Close()
			l.Until("they have left", func() bool { return l.Metric("rooms") == 0 })
		}
	})
}

func TestTheAudienceCanBeDemanded(t *testing.T) {
	withLab(t, server.Config{JoinKey: joinKey, TokenAudience: "game"}, func(_ *testing.T, l *lab) {
		for _, aud := range []any{nil, "billing", []string{"billing"}} {
			refuse(l, client.Options{Token: signed(jwt.MapClaims{"aud": aud})}, wire.ReasonToken)
		}
		for _, aud := range []any{"game", []string{"billing", "game"}} {
			l.Join(good, client.Options{Token: signed(jwt.MapClaims{"aud": aud, "sub": fmt.Sprint(aud)})})
		}
	})
}

func TestANewTabTakesTheSeatOver(t *testing.T) {
	withLab(t, server.Config{JoinKey: joinKey, Rules: rules(t, "", fate()), Game: invulnerable}, func(t *testing.T, l *lab) {
		friend := l.Join(good, client.Options{Room: "test", Token: signed(jwt.MapClaims{"sub": uuid})})
		tab := l.Join(good, client.Options{Room: "test", Token: signed(nil)})
		l.Play(friend, tab)
		l.Join(good, client.Options{Token: signed(nil), Spectate: true, Room: "test"})
		for _, room := range []string{"test", ""} {
			time.Sleep(time.Second)
			before, next := ship(tab, tab), l.Join(good, client.Options{Room: room, Token: signed(nil)})
			time.Sleep(time.Second)
			wantReason(t, tab.Err(), wire.ReasonReplaced)
			if after := ship(next, next); after.ID != before.ID || after.Values[wire.ShipScore] <= before.Values[wire.ShipScore] || l.Metric("players") != 2 {
				t.Errorf("the ship was %+v and is %+v, among %v players", before, after, l.Metric("players"))
			}
			tab = next
		}

		refuse(l, client.Options{Room: "test", Lockstep: true, Token: signed(nil)}, wire.ReasonLockstep)
		if tab.Err() != nil {
			t.Errorf("a refused join cost the seat: %v", tab.Err())
		}
		other := l.Join(good, client.Options{Room: "other", Token: signed(nil)})
		time.Sleep(time.Second)
		wantReason(t, tab.Err(), wire.ReasonReplaced)
		if other.Room().Code != "OTHER" || len(friend.Room().Seats) != 1 || l.Metric("players") != 2 {
			t.Errorf("%v players, in %+v and %+v", l.Metric("players"), friend.Room(), other.Room())
		}
	})
}

func TestASubjectCanBeAllowedManySeats(t *testing.T) {
	withLab(t, server.Config{JoinKey: joinKey, ManySeatsPerSub: true}, func(t *testing.T, l *lab) {
		ace := client.Options{Token: signed(nil)}
		if first, second := l.Join(good, ace), l.Join(good, ace); first.Player() == second.Player() {
			t.Errorf("both are player %d", first.Player())
		}
	})
}

func TestASeatRemembersItsSubjectAcrossARestart(t *testing.T) {
	withLab(t, server.Config{JoinKey: joinKey, DataDir: t.TempDir(), Game: invulnerable}, func(t *testing.T, l *lab) {
		friend := l.Join(good, client.Options{Room: "test", Token: signed(jwt.MapClaims{"sub": uuid})})
		closed := l.Join(good, client.Options{Room: "test", Token: signed(nil)})
		l.Play(friend, closed)
		time.Sleep(time.Second)
		closed.Host.Cut(true, true)
		if err := l.HandOver(t.Context()); err != nil {
			t.Fatal(err)
		}
		_ = l.Close()
		friend.Host.Cut(true, true) // so that nobody has had the room taken up
		l.Restart()
		if again := l.Join(good, client.Options{Room: "test", Token: signed(nil)}); again.Room().Code != "TEST" || again.Player() != 2 {
			t.Errorf("they are player %d of room %s", again.Player(), again.Room().Code)
		}
	})
}
