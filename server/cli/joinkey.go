package cli

import (
	"bytes"
	"errors"

	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/internal/front/token"
)

// access fills in who gets in. An empty value is a secret that failed to
// arrive, and must not make an open server.
func (c *serveCommand) access(config *server.Config) (err error) {
	config.OneSeatPerSub = c.OneSeatPerSub
	if c.TokenAudience != nil {
		config.TokenAudience = *c.TokenAudience
		if config.TokenAudience == "" {
			return usagef("--token-audience, or SORTIE_TOKEN_AUDIENCE, is empty; give it a value, or leave it out to take tokens for any service")
		}
	}
	if c.JoinKey == nil {
		return nil
	}
	if *c.JoinKey == "" {
		return usagef("--join-key, or SORTIE_JOIN_KEY, is empty; name the key's file, or leave it out for a server that anyone may join")
	}
	config.JoinKey, err = readJoinKey(*c.JoinKey)
	if hasUnseenBytes(config.JoinKey) {
		config.Logger.Warn("the join key's file has a byte order mark, or space at an end; that counts as part of the key, so your back end's may differ")
	}
	return err
}

// readJoinKey returns a file's bytes without the line break that ends it.
func readJoinKey(path string) ([]byte, error) {
	key, err := readFile(path, 4096)
	if err != nil {
		// Not quoted, in case the key itself was given where its file should be.
		return nil, errors.New("--join-key must name a readable file of up to 4096 bytes that holds the key")
	}
	key = bytes.TrimRight(key, "\r\n")
	return key, token.CheckKey(key)
}

// hasUnseenBytes says whether an editor or a shell seems to have added to a key.
func hasUnseenBytes(key []byte) bool {
	return len(bytes.TrimSpace(key)) != len(key) || bytes.HasPrefix(key, []byte("\ufeff")) || bytes.HasPrefix(key, []byte{0xff, 0xfe})
}
