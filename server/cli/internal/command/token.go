package command

import (
	"fmt"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/server/internal/front/token"
)

type tokenCommand struct {
	JoinKey       string        `required:"" placeholder:"FILE" help:"The file that the server was given with --join-key."`
	Name          string        `required:"" help:"The player's name."`
	Room          string        `placeholder:"CODE" help:"The only room that the token is good for."`
	Sub           string        `placeholder:"ID" help:"The player's account, which has one seat. By default, their name."`
	TokenAudience string        `placeholder:"NAME" help:"The service that it is for, as the server was told."`
	TTL           time.Duration `default:"1h" help:"How long it is good for."`
	JSON          bool          `help:"Print the token and its expiry as one JSON object."`
}

func (*tokenCommand) Help() string {
	return `A join token is a JWT signed with HS256, with the claims sub and exp, and name, room and aud if wanted.

Example:

  sortie token --join-key join.key --name Ace --room FINALS --ttl 10m`
}

func (c *tokenCommand) Run(e *env) error {
	if err := proto.CheckText(c.Name, 1024); err != nil {
		return usagef("--name %v", err)
	}
	if c.Room != "" {
		if _, err := proto.RoomCode(c.Room); err != nil {
			return usagef("--room: %v", err)
		}
	}
	if c.TTL < time.Second {
		return usagef("--ttl must be a second or more")
	}
	key, err := readJoinKey(c.JoinKey)
	if err != nil {
		return err
	}
	expiry := time.Now().Add(c.TTL)
	minted, err := token.Mint(key, token.Grant{Subject: c.Sub, Name: c.Name, Room: c.Room, Audience: c.TokenAudience}, expiry)
	if err != nil {
		return err
	}
	if c.JSON {
		return e.printJSON(map[string]string{"token": minted, "expires": expiry.UTC().Format(time.RFC3339)})
	}
	_, err = fmt.Fprintln(e.stdout, minted)
	return err
}
