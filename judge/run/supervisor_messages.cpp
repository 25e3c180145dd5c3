#include "judge/run/supervisor_messages.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <memory>
#include <stdexcept>

#include "judge/run/packet.hpp"

namespace gavel::messages {
namespace {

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

}  // namespace

void send(const Descriptor& socket, Kind kind, std::string_view fixed, const std::vector<Texts>& lists,
          std::span<const Descriptor> descriptors, std::uint64_t filter_key) {
  std::string out(1, static_cast<char>(kind));
  put_text(out, fixed);
  for (const Texts& list : lists) {
    put_size(out, list.size());
    for (const std::string& text : list) put_text(out, text);
  }
  if (out.size() > kLargestPacket || descriptors.size() > kMostDescriptors) {
    throw std::length_error("a command line is longer than 128 KiB");
  }
  std::vector<int> numbers;
  std::ranges::transform(descriptors, std::back_inserter(numbers), &Descriptor::get);
  checked(send_packet(socket.get(), out, numbers, filter_key), "talking to the supervisor");
}

bool receive(const Descriptor& socket, Message& message) {
  // It is not on the stack, which `ulimit -s` may make smaller than this.
  thread_local const auto buffer = std::make_unique_for_overwrite<std::array<char, kLargestPacket>>();
  const ReceivedPacket packet = receive_packet(socket.get(), *buffer);
  if (packet.size <= 0) return false;

  message = {};
  for (std::size_t i = 0; i < packet.descriptor_count; ++i)
    message.descriptors.emplace_back(packet.descriptors[i]);
  if (packet.lost_descriptors) throw std::system_error(EMFILE, std::generic_category());
  std::string_view in(buffer->data(), packet.size);
  message.kind = static_cast<Kind>(take(in, 1)[0]);
  message.fixed = take(in, take_size(in));
  while (!in.empty()) {
    for (std::string& text : message.lists.emplace_back(take_size(in))) text = take(in, take_size(in));
  }
  return true;
}

}  // namespace gavel::messages
