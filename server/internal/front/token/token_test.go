package token_test

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/golang-jwt/jwt/v5"

	"github.com/sortie-engine/sortie/server/internal/front/token"
)

func FuzzClaims(f *testing.F) {
	f.Add(`{"sub":"Ace","exp":9999999999,"aud":["game"],"name":1,"room":"a"}`)
	f.Add(`{"sub":7,"exp":"1e400","nbf":-1e400}`)
	key, encode := []byte(strings.Repeat("k", token.MinKey)), base64.RawURLEncoding.EncodeToString
	f.Fuzz(func(t *testing.T, claims string) {
		text := encode([]byte(`{"alg":"HS256"}`)) + "." + encode([]byte(claims))
		signature, _ := jwt.SigningMethodHS256.Sign(text, key)
		if g, err := token.Check(key, "", text+"."+encode(signature)); (err == nil) != (g.Subject != "") {
			t.Errorf("%+v with error %v", g, err)
		}
		if _, err := token.Check(key, "", text+"."); err == nil {
			t.Error("taken with no signature")
		}
	})
}
