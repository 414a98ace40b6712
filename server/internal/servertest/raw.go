package servertest

import (
	"context"

	"github.com/sortie-engine/sortie/internal/net/nettest"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Raw is a connection that sends only what a test tells it to.
type Raw struct {
	*transport.Conn
	Host *nettest.Host
	lab  *Lab
}

// Connect opens a connection and says nothing.
func (l *Lab) Connect() *Raw {
	l.T.Helper()
	host := l.Network.Host(Good)
	conn, err := transport.Dialer{Pin: l.Pin(), ListenPacket: host.ListenPacket}.Dial(context.Background(), l.Addr())
	if err != nil {
		l.T.Fatal(err)
	}
	l.T.Cleanup(func() { conn.Close("") })
	return &Raw{conn, host, l}
}

// Hello connects, says hello in the current version, and expects to be welcomed.
func (l *Lab) Hello(hello proto.Hello) (*Raw, *proto.Welcome) {
	l.T.Helper()
	r := l.Connect()
	hello.MinVersion, hello.MaxVersion = proto.MinVersion, proto.MaxVersion
	r.Say(&hello)
	return r, Expect[*proto.Welcome](r)
}

// Say sends a message on the stream.
func (r *Raw) Say(m proto.Message) { r.Send(proto.Marshal(m)) }

// Expect reads the stream up to the next message of a type.
func Expect[M proto.Message](r *Raw) M {
	r.lab.T.Helper()
	for {
		data, err := r.ReadMessage(proto.MaxServerMessage)
		var m proto.Message
		if err == nil {
			m, err = proto.NewDecoder().Decode(data)
		}
		want, ok := m.(M)
		if ok {
			return want
		}
		if bye, ended := m.(*proto.Bye); ended {
			err = bye
		}
		if err != nil {
			r.lab.T.Fatalf("waiting for a %T: %v", want, err)
		}
	}
}

// ExpectBye expects the server to end the connection for a reason, and to count it.
func (r *Raw) ExpectBye(reason wire.Reason) {
	r.lab.T.Helper()
	if bye := Expect[*proto.Bye](r); bye.Code != reason || bye.Text == "" {
		r.lab.T.Errorf("bye %q (%s), want %q", bye.Code, bye.Text, reason)
	}
	<-r.Context().Done()
	if r.lab.Metric(`refusals_total{reason="`+string(reason)+`"}`) == 0 {
		r.lab.T.Errorf("the refusal %q was not counted", reason)
	}
}

// Snapshot returns the next snapshot.
func (r *Raw) Snapshot() *proto.Snapshot {
	r.lab.T.Helper()
	for {
		data, err := r.ReadDatagram()
		if err != nil {
			r.lab.T.Fatal(err)
		}
		m, _ := proto.NewDecoder().Decode(data)
		if s, ok := m.(*proto.Snapshot); ok {
			return s
		}
	}
}
