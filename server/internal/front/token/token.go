// Package token mints and checks join tokens: JWTs signed with HS256.
package token

import (
	"errors"
	"fmt"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

// MinKey is the length in bytes of the shortest key that is safe.
const MinKey = 32

// A Grant is what a token allows.
type Grant struct {
	Name string // the player's
	Room string // the only room that they may join, or "" for any
}

type claims struct {
	jwt.RegisteredClaims
	Room string `json:"room,omitempty"`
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
	c := claims{jwt.RegisteredClaims{Subject: g.Name, ExpiresAt: jwt.NewNumericDate(expiry)}, g.Room}
	return jwt.NewWithClaims(jwt.SigningMethodHS256, c).SignedString(key)
}

// Check returns what a token grants. Its errors quote nothing of the token.
func Check(key []byte, token string) (Grant, error) {
	if token == "" {
		return Grant{}, errors.New("this server needs a join token")
	}
	var c claims
	_, err := jwt.ParseWithClaims(token, &c, func(*jwt.Token) (any, error) { return key, nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Alg()}), jwt.WithExpirationRequired())
	switch {
	case errors.Is(err, jwt.ErrTokenExpired):
		return Grant{}, errors.New("the join token has expired")
	case errors.Is(err, jwt.ErrTokenRequiredClaimMissing), err == nil && c.Subject == "":
		return Grant{}, errors.New("the join token needs the claims sub and exp")
	case err != nil:
		return Grant{}, errors.New("the join token is not valid for this server")
	}
	return Grant{c.Subject, c.Room}, nil
}
