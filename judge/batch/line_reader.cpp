#include "judge/batch/line_reader.hpp"

#include <poll.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <array>
#include <utility>

#include "checkers/text.hpp"
#include "checkers/tokens.hpp"

namespace gavel::batch {
namespace {

constexpr std::size_t kReadAtOnce = kib(64).count;

bool is_readable_now(const Descriptor& file) {
  pollfd event{file.get(), POLLIN, 0};
  return ::poll(&event, 1, 0) > 0;
}

}  // namespace

LineReader::LineReader(Descriptor input, Bytes longest_line)
    : input_(std::move(input)),
      stopped_(checked(::eventfd(0, EFD_CLOEXEC), "eventfd")),
      longest_line_(longest_line) {}

bool LineReader::has_input() const { return at_end_ || used_ < buffer_.size() || is_readable_now(input_); }

void LineReader::stop() const { ::eventfd_write(stopped_.get(), 1); }

bool LineReader::refill() {
  buffer_.clear();
  used_ = 0;
  while (!at_end_ && buffer_.empty()) {
    std::array<pollfd, 2> events{{{input_.get(), POLLIN, 0}, {stopped_.get(), POLLIN, 0}}};
    checked(uninterrupted([&] { return ::poll(events.data(), events.size(), -1); }), "waiting for jobs");
    if (events[1].revents != 0) return false;
    buffer_.resize(kReadAtOnce);
    const auto got = ::read(input_.get(), buffer_.data(), buffer_.size());
    buffer_.resize(std::max<ssize_t>(got, 0));
    // Some clients make their pipes non-blocking.
    if (got < 0 && (errno == EAGAIN || errno == EINTR)) continue;
    at_end_ = checked(got, "reading jobs") == 0;
  }
  return !at_end_;
}

std::optional<Line> LineReader::next() {
  for (bool more = true; more;) {
    Line line{++lines_};
    for (bool whole = false; !whole && more;) {
      const std::string_view rest = std::string_view(buffer_).substr(used_);
      const std::string_view part = rest.substr(0, rest.find('\n'));
      if (!line.too_long && line.text.size() + part.size() > longest_line_.count) {
        line.too_long = true;
        line.text = line.text.substr(0, kReadAtOnce);
      }
      if (!line.too_long) line.text += part;
      whole = part.size() < rest.size();
      used_ += part.size() + 1;
      if (!whole) more = refill();
    }
    if (is_readable_now(stopped_)) break;
    if (line.too_long || !without_trailing_space(without_bom(line.text)).empty()) return line;
  }
  return std::nullopt;
}

}  // namespace gavel::batch
