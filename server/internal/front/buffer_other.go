//go:build !unix

package front

import "net"

func receiveBuffer(net.PacketConn) int { return 0 }
