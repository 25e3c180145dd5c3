#include "judge/run/streamed_run.hpp"

#include <poll.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "checkers/text.hpp"
#include "judge/run/completion.hpp"
#include "judge/run/dialogue_clock.hpp"
#include "judge/run/machine_faults.hpp"
#include "judge/run/pipe.hpp"
#include "judge/run/supervisor_link.hpp"

namespace gavel {
namespace {

/// Enough of the end of standard error for a sanitizer's report with long names of templates in it.
constexpr std::size_t kErrorsKept = 128 << 10;
/// A callback that takes longer than this was held up by whoever reads Gavel's output.
constexpr Duration kHeldUp = std::chrono::milliseconds(20);

/// What a descriptor has ready; empty at its end, or if it does not block and has nothing.
std::string read_some(int descriptor) {
  std::array<char, 65536> buffer;
  const ssize_t got = uninterrupted([&] { return ::read(descriptor, buffer.data(), buffer.size()); });
  if (got < 0 && errno == EAGAIN) return {};
  return {buffer.data(), static_cast<std::size_t>(checked(got, "reading a stream"))};
}

/// Passes Gavel's standard input on to a pipe. It keeps the reading end open, so that a program that leaves
/// early causes no SIGPIPE.
class InputRelay {
 public:
  explicit InputRelay(bool cleans) : cleans_(cleans) {
    checked(::fcntl(pipe_.writer.get(), F_SETFL, O_NONBLOCK), "fcntl");
  }

  const Descriptor& reader() const { return pipe_.reader; }
  /// Whether the program has no reason to wait for more input.
  bool is_ahead() const { return ended_ || !pending_.empty(); }

  pollfd awaited_event() const {
    if (!pending_.empty()) return {pipe_.writer.get(), POLLOUT, 0};
    return {ended_ ? -1 : STDIN_FILENO, POLLIN, 0};
  }

  /// Does what `awaited_event` was waiting for.
  void transfer() {
    if (pending_.empty()) take();
    if (!pending_.empty())
      pending_.erase(0, std::max<ssize_t>(0, ::write(pipe_.writer.get(), pending_.data(), pending_.size())));
    if (ended_ && pending_.empty()) pipe_.writer = {};
  }

 private:
  void take() {
    const std::string bytes = read_some(STDIN_FILENO);
    ended_ = bytes.empty();
    if (!cleans_) {
      pending_ = bytes;
      return;
    }
    if (!last_ && is_utf16(bytes)) throw UserError({"standard input"}, "this is UTF-16", "save it as UTF-8");
    // A CR is held back until the next byte shows whether it ends a line.
    for (const char byte : last_ ? std::string_view(bytes) : without_bom(bytes)) {
      if (last_ == '\r' && byte != '\n') pending_ += '\r';
      if (byte != '\r') pending_ += byte;
      last_ = byte;
    }
    if (ended_ && last_.value_or('\n') != '\n') pending_ += '\n';
  }

  bool cleans_;
  Pipe pipe_;
  std::string pending_;
  std::optional<char> last_;
  bool ended_ = false;
};

class StreamedRun {
 public:
  StreamedRun(Runner& runner, const RunRequest& request, const Streams& streams, Duration cap)
      : request_(request), streams_(streams), cap_(cap), link_(runner.lease(request.command)) {
    if (streams.relays_input) relay_.emplace(streams.cleans_input);
    input_ = relay_ ? copy_of(relay_->reader()) : request.input.sealed_copy();
    for (const Pipe* pipe : {&output_, &errors_})
      checked(::fcntl(pipe->reader.get(), F_SETFL, O_NONBLOCK), "fcntl");
  }

  RunResult run() {
    std::vector<Descriptor> descriptors;
    for (const Descriptor* one :
         {&input_, &output_.writer, streams_.merged ? &output_.writer : &errors_.writer})
      descriptors.push_back(copy_of(*one));
    link_->start(request_, descriptors);
    while (!stopped_for_ && wait()) keep_wall_clock();
    if (stopped_for_) link_->stop();
    RunResult result = link_->finish();
    while (pass_errors() || pass_output()) {
    }
    if (stopped_for_) result.ending = *stopped_for_;
    result.errors = std::move(last_errors_);

    // Some endings depend on whether there was any output, so one byte stands in for what was handed over.
    const Blob stand_in = Blob::borrowed(written_ > 0 && !streams_.merged ? "." : "");
    result.output = stand_in;
    complete(request_, *link_, result);
    blame_machine_for_silent_crash(request_, link_->symptoms(), result);
    if (result.output.view().data() == stand_in.view().data()) result.output = {};
    if (written_ > 0) result.stray_file.clear();
    return result;
  }

 private:
  /// Waits for something to pass on. Returns false once the program has ended.
  bool wait() {
    std::array<pollfd, 4> events{{{link_->finished(), POLLIN, 0},
                                  {errors_.reader.get(), POLLIN, 0},
                                  {output_.reader.get(), POLLIN, 0},
                                  relay_ ? relay_->awaited_event() : pollfd{-1, 0, 0}}};
    checked(uninterrupted([&] { return ::poll(events.data(), events.size(), 50); }), "poll");
    if (events[1].revents != 0) pass_errors();
    if (events[2].revents != 0) pass_output();
    if (events[0].revents != 0) return false;
    if (events[3].revents != 0 && relay_) {
      relay_->transfer();
      clock_.reset();
    }
    return true;
  }

  void keep_wall_clock() {
    if (relay_ && !relay_->is_ahead()) return;
    if (!clock_) clock_.emplace(input_, output_.reader, cap_);
    if (clock_->check([] { return false; }) != DialogueClock::State::running) stopped_for_ = Ending::idle;
  }

  /// Each of these returns whether the pipe had anything.
  bool pass_output() {
    const std::string bytes = read_some(output_.reader.get());
    if (streams_.merged) keep_as_errors(bytes);
    const Bytes room = request_.limits.output.beyond({written_});
    written_ += bytes.size();
    if (bytes.size() > room.count) stopped_for_ = Ending::too_much_output;
    hand_over(streams_.on_output, std::string_view(bytes).substr(0, room.count));
    return !bytes.empty();
  }

  bool pass_errors() {
    const std::string bytes = read_some(errors_.reader.get());
    keep_as_errors(bytes);
    hand_over(streams_.on_errors, bytes);
    return !bytes.empty();
  }

  void keep_as_errors(std::string_view bytes) {
    last_errors_ += bytes;
    if (last_errors_.size() > 2 * kErrorsKept) last_errors_.erase(0, last_errors_.size() - kErrorsKept);
  }

  void hand_over(const std::function<void(std::string_view)>& callback, std::string_view bytes) {
    if (bytes.empty()) return;
    const Clock::time_point start = Clock::now();
    callback(bytes);
    if (since(start) > kHeldUp) clock_.reset();
  }

  const RunRequest& request_;
  const Streams& streams_;
  Duration cap_;
  Runner::Lease link_;
  std::optional<InputRelay> relay_;
  Descriptor input_;
  Pipe output_;
  Pipe errors_;
  std::optional<DialogueClock> clock_;
  std::optional<Ending> stopped_for_;
  std::uint64_t written_ = 0;
  std::string last_errors_;
};

}  // namespace

RunResult run_streamed(Runner& runner, RunRequest request, const Streams& streams) {
  // A supervisor would count waiting for a person as idling, so its cap is moved out of the way.
  const Duration cap = request.limits.wall();
  request.limits.grace = std::chrono::hours(24 * 365);
  request.own_errors = true;
  // What has been handed over cannot be taken back, so the run cannot be repeated for lack of memory.
  request.command = request.command.made_lean();
  return StreamedRun(runner, request, streams, cap).run();
}

}  // namespace gavel
