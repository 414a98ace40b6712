// Package token mints and checks join tokens: JWTs signed with HS256.
package token

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

const (
	// leeway is how far ahead the clock of a token's maker may be. A token
	// from such a clock expires late, so its expiry needs none.
	leeway = time.Minute
	// milliseconds is a time that is 1985 in those, and well past the year 9999 in seconds.
	milliseconds = 5e11
)

// A Grant is what a token allows.
type Grant struct {
	Subject  string // whom it is for, which other players never see; Mint uses Name by default
	Name     string // the player's, or "" if the token does not say
	Room     string // the only room that they may join, or "" for any
	Audience string // the service that it is for; only Mint reads it
}

// Mint returns a token that is good until expiry.
func Mint(key []byte, g Grant, expiry time.Time) (string, error) {
	if err := CheckKey(key); err != nil {
		return "", err
	}
	claims := jwt.MapClaims{"sub": cmp.Or(g.Subject, g.Name), "exp": expiry.Unix()}
	for name, value := range map[string]string{"name": g.Name, "room": g.Room, "aud": g.Audience} {
		if value != "" {
			claims[name] = value
		}
	}
	return jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString(key)
}

// Check returns what a token grants. It must name the audience, or name none
// if that is empty. The errors quote nothing of the token.
func Check(key []byte, audience, token string) (Grant, error) {
	claims, err := verify(key, strings.TrimSpace(token))
	if err != nil {
		return Grant{}, err
	}
	var g Grant
	var roomIsValid bool
	g.Name, _ = claims["name"].(string)
	g.Subject, _ = text(claims["sub"])
	g.Room, roomIsValid = text(claims["room"])
	switch {
	case g.Subject == "" || claims["exp"] == nil:
		err = errors.New("the join token needs the claims sub and exp")
	case !roomIsValid:
		err = errors.New("the join token's room must be a text or a number")
	default:
		err = cmp.Or(checkTimes(claims), checkAudience(claims, audience))
	}
	if err != nil {
		return Grant{}, err
	}
	return g, nil
}

// verify checks the signature alone, so that a bad claim is never reported as a wrong key.
func verify(key []byte, token string) (jwt.MapClaims, error) {
	if token == "" {
		return nil, errors.New("this server needs a join token")
	}
	claims, method := jwt.MapClaims{}, jwt.SigningMethodHS256
	parsed, err := jwt.ParseWithClaims(token, claims, func(*jwt.Token) (any, error) { return key, nil },
		jwt.WithValidMethods([]string{method.Alg()}), jwt.WithJSONNumber(), jwt.WithoutClaimsValidation())
	switch {
	case err == nil:
		return claims, nil
	case parsed == nil || errors.Is(err, jwt.ErrTokenMalformed):
		return nil, errors.New("the join token is not valid: it is not a whole JWT")
	case parsed.Method != method:
		return nil, errors.New("the join token is not valid: it must be signed with HS256")
	}
	return nil, errors.New("the join token is not valid for this server")
}

// text returns a claim that is absent, a text or a number, as back ends give ids in either form.
func text(claim any) (value string, ok bool) {
	switch claim := claim.(type) {
	case string:
		return claim, true
	case json.Number:
		return claim.String(), true
	}
	return "", claim == nil
}

// seconds returns a claim that is a time, or 0 if it is absent.
func seconds(claim any) (value float64, ok bool) {
	digits, _ := text(claim)
	err := json.Unmarshal([]byte(digits), &value)
	return value, err == nil || claim == nil
}

func checkTimes(claims jwt.MapClaims) error {
	expires, expIsValid := seconds(claims["exp"])
	starts, nbfIsValid := seconds(claims["nbf"])
	switch now := float64(time.Now().Unix()); {
	case !expIsValid || !nbfIsValid:
		return errors.New("the join token's exp or nbf is not valid; it must be in seconds since 1970")
	case max(expires, starts) >= milliseconds:
		return errors.New("the join token's exp or nbf seems to be in milliseconds; it must be in seconds since 1970")
	case now >= expires:
		return errors.New("the join token has expired")
	case now+leeway.Seconds() < starts:
		return errors.New("the join token is not good yet; the clock of its maker, or of this server, may be wrong")
	}
	return nil
}

// checkAudience follows RFC 7519: a service refuses a token whose aud does not name it.
func checkAudience(claims jwt.MapClaims, audience string) error {
	named, isList := claims["aud"].([]any)
	if !isList && claims["aud"] != nil && claims["aud"] != "" {
		named = []any{claims["aud"]}
	}
	ours := func(claim any) bool { name, _ := text(claim); return name == audience }
	switch {
	case audience == "" && len(named) > 0:
		return errors.New("the join token is for another service: it has an aud, and this server was given no --token-audience")
	case audience != "" && !slices.ContainsFunc(named, ours):
		return errors.New("the join token is for another service: its aud does not name this one")
	}
	return nil
}
