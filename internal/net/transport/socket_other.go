//go:build !linux

package transport

import "net"

func fastest(s *portableSocket) net.PacketConn { return s }
