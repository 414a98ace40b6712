// Package token mints and checks join tokens: JWTs signed with HS256.
package token

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

const (
	// MinKey is the length in bytes of the shortest key that is safe.
	MinKey = 32
	// leeway is how far ahead the clock of a token's maker may be. A token
	// from such a clock expires late, so its expiry needs none.
	leeway = time.Minute
	// milliseconds is a time that is 1985 in those, and well past the year 9999 in seconds.
	milliseconds = 5e11
)

// A Grant is what a token allows.
type Grant struct {
	Subject  string // whom it is for; Name by default
	Name     string // the player's, or "" if the token does not say
	Room     string // the only room that they may join, or "" for any
	Audience string // the service that it is for; only Mint reads it
}

// CheckKey says what is wrong with a key.
func CheckKey(key []byte) error {
	if len(key) < MinKey {
		return fmt.Errorf("the join key has %d bytes and needs %d; make one with: openssl rand -hex 32", len(key), MinKey)
	}
	return nil
}

// Mint returns a token that is good until expiry.
func Mint(key []byte, g Grant, expiry time.Time) (string, error) {
	if err := CheckKey(key); err != nil {
		return "", err
	}
	c := jwt.MapClaims{"sub": g.Name, "exp": expiry.Unix()}
	if g.Subject != "" {
		c["sub"], c["name"] = g.Subject, g.Name
	}
	if g.Room != "" {
		c["room"] = g.Room
	}
	if g.Audience != "" {
		c["aud"] = g.Audience
	}
	return jwt.NewWithClaims(jwt.SigningMethodHS256, c).SignedString(key)
}

type claims struct {
	jwt.RegisteredClaims
	Sub  any         `json:"sub"`  // some back ends give a user's number
	Name any         `json:"name"` // only a text counts
	Room string      `json:"room"`
	Exp  json.Number `json:"exp"`
	Nbf  json.Number `json:"nbf"`
}

// Check returns what a token grants. Unless audience is empty, the token must
// name it. The errors quote nothing of the token.
func Check(key []byte, audience, token string) (Grant, error) {
	if token == "" {
		return Grant{}, errors.New("this server needs a join token")
	}
	var c claims
	_, err := jwt.ParseWithClaims(token, &c, func(*jwt.Token) (any, error) { return key, nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Alg()}), jwt.WithJSONNumber(), jwt.WithoutClaimsValidation())
	if err != nil {
		return Grant{}, errors.New("the join token is not valid for this server")
	}
	g := Grant{Room: c.Room}
	g.Name, _ = c.Name.(string)
	switch sub := c.Sub.(type) {
	case string:
		g.Subject = sub
	case json.Number:
		g.Subject = sub.String()
	}
	expires, _ := c.Exp.Float64()
	starts, _ := c.Nbf.Float64()
	now := float64(time.Now().Unix())
	switch {
	case g.Subject == "" || c.Exp == "":
		err = errors.New("the join token needs the claims sub and exp")
	case max(expires, starts) >= milliseconds:
		err = errors.New("the join token's exp or nbf seems to be in milliseconds; it must be in seconds since 1970")
	case now >= expires:
		err = errors.New("the join token has expired")
	case now+leeway.Seconds() < starts:
		err = errors.New("the join token is not good yet; the clock of its maker, or of this server, may be wrong")
	case audience != "" && !slices.Contains(c.Audience, audience):
		err = errors.New("the join token is for another service: its aud does not name this one")
	default:
		return g, nil
	}
	return Grant{}, err
}
