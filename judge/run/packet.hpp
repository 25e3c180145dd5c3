// Packets of bytes and descriptors on a local socket. The fork server's library uses this too, so nothing
// here throws or allocates.

#pragma once

#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace gavel::messages {

constexpr std::size_t kLargestPacket = 128 << 10;
constexpr std::size_t kMostDescriptors = 64;

struct Envelope {
  Envelope(char* bytes, std::size_t size) : part{bytes, size} {
    header.msg_iov = &part;
    header.msg_iovlen = 1;
    header.msg_control = control.data();
  }
  iovec part;
  msghdr header{};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(kMostDescriptors * sizeof(int))> control{};
};

/// Returns a negative number, and sets `errno`, if it fails. A supervisor passes the key of its filter.
inline long send_packet(int socket, std::string_view bytes, std::span<const int> descriptors,
                        std::uint64_t filter_key) {
  if (bytes.size() > kLargestPacket || descriptors.size() > kMostDescriptors) {
    errno = EMSGSIZE;
    return -1;
  }
  Envelope envelope(const_cast<char*>(bytes.data()), bytes.size());
  if (!descriptors.empty()) {
    envelope.header.msg_controllen = CMSG_SPACE(descriptors.size_bytes());
    cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header);
    rights->cmsg_len = CMSG_LEN(descriptors.size_bytes());
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(rights), descriptors.data(), descriptors.size_bytes());
  }
  return TEMP_FAILURE_RETRY(::syscall(SYS_sendmsg, socket, &envelope.header, MSG_NOSIGNAL, filter_key));
}

struct ReceivedPacket {
  ssize_t size = 0;  ///< Not positive if the other side has gone.
  std::array<int, kMostDescriptors> descriptors{};
  std::size_t descriptor_count = 0;
  bool lost_descriptors = false;  ///< This process had no room for some.
};

inline ReceivedPacket receive_packet(int socket, std::span<char> buffer) {
  Envelope envelope(buffer.data(), buffer.size());
  envelope.header.msg_controllen = envelope.control.size();
  ReceivedPacket packet;
  packet.size = TEMP_FAILURE_RETRY(::recvmsg(socket, &envelope.header, MSG_CMSG_CLOEXEC));
  if (packet.size <= 0) return packet;
  if (const cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header)) {
    packet.descriptor_count = (rights->cmsg_len - CMSG_LEN(0)) / sizeof(int);
    std::memcpy(packet.descriptors.data(), CMSG_DATA(rights), packet.descriptor_count * sizeof(int));
  }
  packet.lost_descriptors = (envelope.header.msg_flags & MSG_CTRUNC) != 0;
  return packet;
}

}  // namespace gavel::messages
