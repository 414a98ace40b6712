package transport

import (
	"encoding/binary"
	"net"
	"net/netip"
	"os"
	"strconv"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/net/ipv4"
	"golang.org/x/sys/unix"
)

// batchSize is how many packets quic-go asks for at once.
const batchSize = 8

// A linuxSocket reads several packets in one system call, and makes its calls
// without telling the scheduler, which is safe because they never block.
// Otherwise each can wake the runtime's monitor and hand the processor on.
type linuxSocket struct {
	*portableSocket
	raw    syscall.RawConn
	isIPv6 bool

	// These belong to the reader.
	receive func(fd uintptr) bool // bound once, so that a call allocates nothing
	headers [batchSize]mmsghdr
	vectors [batchSize]unix.Iovec
	senders [batchSize]unix.RawSockaddrInet6
	count   int // of the packets wanted, and then of those that came
	errno   syscall.Errno
}

type mmsghdr struct {
	unix.Msghdr
	length uint32
}

func fastest(portable *portableSocket) net.PacketConn {
	raw, err := portable.SyscallConn()
	if err != nil {
		return portable // whose first use will say what is wrong
	}
	s := &linuxSocket{portableSocket: portable, raw: raw}
	_ = raw.Control(func(fd uintptr) {
		family, _ := unix.GetsockoptInt(int(fd), unix.SOL_SOCKET, unix.SO_DOMAIN)
		s.isIPv6 = family == unix.AF_INET6
	})
	s.receive = s.recvmmsg
	return s
}

func (s *linuxSocket) ReadBatch(messages []ipv4.Message, _ int) (int, error) {
	s.count = min(len(messages), batchSize)
	for i := range s.count {
		s.headers[i].Msghdr = header(&s.senders[i], &s.vectors[i], messages[i].Buffers[0], messages[i].OOB)
	}
	if err := s.raw.Read(s.receive); err != nil {
		return 0, err
	}
	if s.errno != 0 {
		return 0, &net.OpError{Op: "read", Net: "udp", Source: s.LocalAddr(), Err: os.NewSyscallError("recvmmsg", s.errno)}
	}
	for i := range s.count {
		m, h := &messages[i], &s.headers[i]
		m.N, m.NN, m.Flags, m.Addr = int(h.length), int(h.Controllen), int(h.Flags), s.address(decodeAddress(&s.senders[i]))
	}
	return s.count, nil
}

// recvmmsg says whether it is done, or must wait for a packet.
func (s *linuxSocket) recvmmsg(fd uintptr) bool {
	n, _, errno := unix.RawSyscall6(unix.SYS_RECVMMSG, fd, uintptr(unsafe.Pointer(&s.headers)), uintptr(s.count), unix.MSG_DONTWAIT, 0, 0)
	if errno == unix.EAGAIN {
		return false
	}
	s.count, s.errno = int(n), errno
	return true
}

// A sending is one packet's system call.
type sending struct {
	run    func(fd uintptr) // bound once
	header unix.Msghdr
	vector unix.Iovec
	to     unix.RawSockaddrInet6
	errno  syscall.Errno
}

var sendings = sync.Pool{New: func() any {
	s := new(sending)
	s.run = s.send
	return s
}}

// WriteMsgUDP leaves all that is unusual to the portable way, which waits when
// the buffer is full and words errors as quic-go expects them.
func (s *linuxSocket) WriteMsgUDP(packet, oob []byte, to *net.UDPAddr) (n, oobn int, err error) {
	call := sendings.Get().(*sending)
	call.header = header(&call.to, &call.vector, packet, oob)
	sent := encodeAddress(&call.to, to.AddrPort(), s.isIPv6) && s.raw.Control(call.run) == nil && call.errno == 0
	sendings.Put(call)
	if sent {
		return len(packet), len(oob), nil
	}
	return s.portableSocket.WriteMsgUDP(packet, oob, to)
}

// send needs sendmsg only for control data, such as the source address of a
// socket that listens on all of them.
func (s *sending) send(fd uintptr) {
	if s.header.Controllen > 0 {
		_, _, s.errno = unix.RawSyscall(unix.SYS_SENDMSG, fd, uintptr(unsafe.Pointer(&s.header)), unix.MSG_DONTWAIT)
		return
	}
	_, _, s.errno = unix.RawSyscall6(unix.SYS_SENDTO, fd, uintptr(unsafe.Pointer(s.vector.Base)), uintptr(s.vector.Len),
		unix.MSG_DONTWAIT, uintptr(unsafe.Pointer(&s.to)), unix.SizeofSockaddrInet6)
}

// header describes one packet. An IPv6 address has room for an IPv4 one too.
func header(peer *unix.RawSockaddrInet6, vector *unix.Iovec, packet, oob []byte) unix.Msghdr {
	vector.Base = unsafe.SliceData(packet)
	vector.SetLen(len(packet))
	h := unix.Msghdr{Name: (*byte)(unsafe.Pointer(peer)), Namelen: unix.SizeofSockaddrInet6, Iov: vector, Iovlen: 1, Control: unsafe.SliceData(oob)}
	h.SetControllen(len(oob))
	return h
}

func portBytes(a *unix.RawSockaddrInet6) []byte { return (*[2]byte)(unsafe.Pointer(&a.Port))[:] }

func asIPv4(a *unix.RawSockaddrInet6) *unix.RawSockaddrInet4 {
	return (*unix.RawSockaddrInet4)(unsafe.Pointer(a))
}

func decodeAddress(a *unix.RawSockaddrInet6) netip.AddrPort {
	ip := netip.AddrFrom16(a.Addr)
	if a.Family == unix.AF_INET {
		ip = netip.AddrFrom4(asIPv4(a).Addr)
	} else if a.Scope_id != 0 {
		ip = ip.WithZone(strconv.Itoa(int(a.Scope_id)))
	}
	return netip.AddrPortFrom(ip, binary.BigEndian.Uint16(portBytes(a)))
}

// encodeAddress says whether it could: not with a zone, or for the wrong family.
func encodeAddress(a *unix.RawSockaddrInet6, to netip.AddrPort, isIPv6 bool) bool {
	switch ip := to.Addr().Unmap(); {
	case isIPv6 && ip.IsValid() && ip.Zone() == "":
		*a = unix.RawSockaddrInet6{Family: unix.AF_INET6, Addr: ip.As16()}
	case !isIPv6 && ip.Is4():
		*asIPv4(a) = unix.RawSockaddrInet4{Family: unix.AF_INET, Addr: ip.As4()}
	default:
		return false
	}
	binary.BigEndian.PutUint16(portBytes(a), to.Port())
	return true
}
