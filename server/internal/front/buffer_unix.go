//go:build unix

package front

import (
	"net"
	"syscall"
)

// receiveBuffer returns the bytes of a socket's receive buffer, or 0 if that is not known.
func receiveBuffer(socket net.PacketConn) (size int) {
	if s, ok := socket.(syscall.Conn); ok {
		if raw, err := s.SyscallConn(); err == nil {
			_ = raw.Control(func(fd uintptr) { size, _ = syscall.GetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_RCVBUF) })
		}
	}
	return max(size, 0)
}
