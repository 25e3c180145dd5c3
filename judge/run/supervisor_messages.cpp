#include "judge/run/supervisor_messages.hpp"

#include <sys/socket.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>

namespace gavel::messages {
namespace {

constexpr std::size_t kLargestMessage = kib(128).count;
constexpr std::size_t kMostDescriptors = 64;

void put_size(std::string& out, std::size_t size) { out += bytes_of(static_cast<std::uint32_t>(size)); }

void put_text(std::string& out, std::string_view text) {
  put_size(out, text.size());
  out += text;
}

std::string_view take(std::string_view& in, std::size_t size) {
  if (size > in.size()) throw std::runtime_error("a message to or from the supervisor is cut short");
  const std::string_view taken = in.substr(0, size);
  in.remove_prefix(size);
  return taken;
}

std::size_t take_size(std::string_view& in) {
  std::uint32_t size = 0;
  std::memcpy(&size, take(in, sizeof size).data(), sizeof size);
  return size;
}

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

}  // namespace

void send(const Descriptor& socket, Kind kind, std::string_view fixed, const std::vector<Texts>& lists,
          std::span<const Descriptor> descriptors, std::uint64_t filter_key) {
  std::string out(1, static_cast<char>(kind));
  put_text(out, fixed);
  for (const Texts& list : lists) {
    put_size(out, list.size());
    for (const std::string& text : list) put_text(out, text);
  }
  if (out.size() > kLargestMessage || descriptors.size() > kMostDescriptors) {
    throw std::length_error("a command line is longer than 128 KiB");
  }
  Envelope envelope(out.data(), out.size());
  if (!descriptors.empty()) {
    std::array<int, kMostDescriptors> numbers{};
    std::ranges::transform(descriptors, numbers.begin(), &Descriptor::get);
    const std::size_t length = descriptors.size() * sizeof(int);
    envelope.header.msg_controllen = CMSG_SPACE(length);
    cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header);
    rights->cmsg_len = CMSG_LEN(length);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(rights), numbers.data(), length);
  }
  checked(uninterrupted([&] {
            return ::syscall(SYS_sendmsg, socket.get(), &envelope.header, MSG_NOSIGNAL, filter_key);
          }),
          "talking to the supervisor");
}

bool receive(const Descriptor& socket, Message& message) {
  // It is not on the stack, which `ulimit -s` may make smaller than this.
  thread_local const auto buffer = std::make_unique_for_overwrite<std::array<char, kLargestMessage>>();
  Envelope envelope(buffer->data(), buffer->size());
  envelope.header.msg_controllen = envelope.control.size();
  const auto size =
      uninterrupted([&] { return ::recvmsg(socket.get(), &envelope.header, MSG_CMSG_CLOEXEC); });
  if (size <= 0) return false;

  message = {};
  if (const cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header)) {
    std::array<int, kMostDescriptors> numbers{};
    const std::size_t length = rights->cmsg_len - CMSG_LEN(0);
    std::memcpy(numbers.data(), CMSG_DATA(rights), length);
    for (std::size_t i = 0; i < length / sizeof(int); ++i) message.descriptors.emplace_back(numbers[i]);
  }
  if ((envelope.header.msg_flags & MSG_CTRUNC) != 0) throw std::system_error(EMFILE, std::generic_category());
  std::string_view in(buffer->data(), size);
  message.kind = static_cast<Kind>(take(in, 1)[0]);
  message.fixed = take(in, take_size(in));
  while (!in.empty()) {
    for (std::string& text : message.lists.emplace_back(take_size(in))) text = take(in, take_size(in));
  }
  return true;
}

}  // namespace gavel::messages
