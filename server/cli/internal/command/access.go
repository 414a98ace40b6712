package command

import (
	"errors"

	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/internal/front/token"
)

// accessFlags say how the server proves who it is, and who gets in.
type accessFlags struct {
	Domain        string   `placeholder:"NAME" help:"Get and renew a certificate for this name from Let's Encrypt, whose terms you thereby accept. The name must lead here, on port 443."`
	ACMEEmail     string   `name:"acme-email" placeholder:"ADDRESS" help:"A contact to give the certificate authority."`
	ACMEURL       string   `name:"acme-url" placeholder:"URL" help:"The ACME directory of another authority."`
	ACMECA        string   `name:"acme-ca" placeholder:"FILE" help:"Verify that URL by the authorities in this PEM file."`
	Cert          string   `placeholder:"FILE" help:"Certificate chain in PEM, in place of a self-made one. Read again every minute, and on SIGHUP."`
	Key           string   `placeholder:"FILE" help:"Its private key in PEM."`
	JoinKey       *string  `placeholder:"FILE" help:"Demand join tokens signed with the key in this file."`
	TokenAudience *string  `placeholder:"NAME" help:"Demand this in each join token's claim aud. Without it, a token that has an aud is refused."`
	OneSeatPerSub bool     `default:"true" negatable:"" help:"Give each join token's claim sub one seat, which a new tab takes over. On by default."`
	AllowOrigin   []string `placeholder:"ORIGIN" help:"Let pages of another origin, such as https://example.com or * for any, connect and frame the page."`
	TrustedProxy  []string `placeholder:"ADDRESS" help:"Believe the X-Forwarded headers of a proxy at this IP address or network."`
}

// apply fills in the configuration. An empty value is a secret that failed to
// arrive, and must not make an open server.
func (f *accessFlags) apply(config *server.Config) (err error) {
	config.ACME = server.ACME{Domain: f.Domain, Email: f.ACMEEmail, URL: f.ACMEURL, CAFile: f.ACMECA}
	config.CertFile, config.KeyFile = f.Cert, f.Key
	config.AllowOrigins, config.TrustedProxies, config.ManySeatsPerSub = f.AllowOrigin, f.TrustedProxy, !f.OneSeatPerSub
	if f.TokenAudience != nil {
		config.TokenAudience = *f.TokenAudience
		if config.TokenAudience == "" {
			return usagef("--token-audience, or SORTIE_TOKEN_AUDIENCE, is empty; give it a value, or leave it out to take tokens that have no aud")
		}
	}
	if f.JoinKey == nil {
		return nil
	}
	if *f.JoinKey == "" {
		return usagef("--join-key, or SORTIE_JOIN_KEY, is empty; name the key's file, or leave it out for a server that anyone may join")
	}
	config.JoinKey, err = readJoinKey(*f.JoinKey)
	return err
}

func readJoinKey(path string) ([]byte, error) {
	file, err := readFile(path, 4096)
	if err != nil {
		// Not quoted, in case the key itself was given where its file should be.
		return nil, errors.New("--join-key must name a readable file of up to 4096 bytes that holds the key")
	}
	return token.ParseKey(file)
}
