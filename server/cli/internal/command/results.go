package command

import (
	"errors"

	"github.com/sortie-engine/sortie/server"
)

// resultFlags say where the results of matches are sent.
type resultFlags struct {
	ResultsURL    *string `name:"results-url" placeholder:"URL" help:"Post the result of each match here, signed as Standard Webhooks specifies. It is tried again for three days."`
	ResultsSecret *string `placeholder:"FILE" help:"Sign results with the secret in this file: 24 bytes or more in base64, with or without whsec_ before them."`
	NoBestScores  bool    `help:"Neither keep nor show the game's best scores."`
	PublicScores  bool    `help:"With --join-key, let anyone read the best scores and the names in them, and not only those who have a token."`
}

// config refuses an empty value, which is a setting that failed to arrive and must not lose results.
func (f *resultFlags) config() (c server.Results, err error) {
	c.NoBestScores, c.PublicScores = f.NoBestScores, f.PublicScores
	if c.URL = orZero(f.ResultsURL); f.ResultsURL != nil && c.URL == "" {
		return c, usagef("--results-url, or SORTIE_RESULTS_URL, is empty; give it an address, or leave it out to send no results")
	}
	if f.ResultsSecret == nil {
		return c, nil
	}
	secret, err := readFile(*f.ResultsSecret, 4096)
	if err != nil {
		// Not quoted, in case the secret itself was given where its file should be.
		return c, errors.New("--results-secret must name a readable file of up to 4096 bytes that holds the secret")
	}
	c.Secret = string(secret)
	return c, nil
}
