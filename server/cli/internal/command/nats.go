package command

import (
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/internal/directory"
)

// natsFlags are shared by serve and nodes.
type natsFlags struct {
	URL   string `name:"nats" placeholder:"URL" help:"The cluster's NATS: nats://[USER:PASSWORD@]HOST[:PORT] or tls://..., or several with commas between. Keep a password in SORTIE_NATS, where ps does not show it."`
	Creds string `name:"nats-creds" placeholder:"FILE" help:"A NATS credentials file."`
	CA    string `name:"nats-ca" placeholder:"FILE" help:"Demand TLS from NATS, and verify it by the authorities in this PEM file."`
	Cert  string `name:"nats-cert" placeholder:"FILE" help:"A client certificate for NATS, in PEM."`
	Key   string `name:"nats-key" placeholder:"FILE" help:"Its private key in PEM."`
}

func (f natsFlags) config() server.NATS {
	return server.NATS{URL: f.URL, CredsFile: f.Creds, CAFile: f.CA, CertFile: f.Cert, KeyFile: f.Key}
}

func (f natsFlags) access() directory.Access {
	return directory.Access{URL: f.URL, CredsFile: f.Creds, CAFile: f.CA, CertFile: f.Cert, KeyFile: f.Key}
}

func (f natsFlags) check() error {
	if err := f.access().Check(); err != nil {
		return usageError{err}
	}
	return nil
}
