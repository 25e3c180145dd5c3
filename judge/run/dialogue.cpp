#include "judge/run/dialogue.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>

#include <array>

#include "judge/run/completion.hpp"
#include "judge/run/dialogue_clock.hpp"
#include "judge/run/machine_faults.hpp"
#include "judge/run/pipe.hpp"
#include "judge/run/side.hpp"
#include "judge/run/transcript.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;
using Decider = DialogueResult::Decider;

std::size_t unread(const Descriptor& pipe) {
  int count = 0;
  checked(::ioctl(pipe.get(), FIONREAD, &count), "looking into a pipe");
  return count;
}

/// Carries what one program writes to the other. It is one pipe or, for a transcript, two with Gavel between.
/// Gavel keeps the reading ends open, so no program ever gets SIGPIPE.
class Channel {
 public:
  Channel(Transcript* transcript, char mark) : transcript_(transcript), mark_(mark) {
    if (transcript == nullptr) return;
    writer_pipe_.emplace();
    checked(::fcntl(reader_pipe_.writer.get(), F_SETFL, O_NONBLOCK), "fcntl");
  }

  const Descriptor& writer() const { return writer_pipe_ ? writer_pipe_->writer : reader_pipe_.writer; }
  const Descriptor& reader() const { return reader_pipe_.reader; }

  /// Whether the reader has taken all that was written.
  bool empty() const {
    return pending_.empty() && unread(reader_pipe_.reader) == 0 &&
           (!writer_pipe_ || unread(writer_pipe_->reader) == 0);
  }

  /// Lets the reader see the end of its input once the writer has closed its own end.
  void close_writer() { (writer_pipe_ ? writer_pipe_->writer : reader_pipe_.writer) = {}; }
  /// Gives the reader one byte that the writer did not write.
  void send_probe() const { reader_pipe_.writer.write_all("\n", "writing to a pipe"); }
  /// The reader has ended, and from now on what is written is thrown away.
  void discard() {
    discarding_ = true;
    pending_.clear();
  }

  pollfd awaited_event() const {
    if (!pending_.empty()) return {reader_pipe_.writer.get(), POLLOUT, 0};
    return {!ended_ && (writer_pipe_ || discarding_) ? source().get() : -1, POLLIN, 0};
  }

  /// Does what `awaited_event` was waiting for.
  void transfer() {
    if (pending_.empty()) take();
    if (discarding_) pending_.clear();
    if (pending_.empty()) return;
    pending_.erase(
        0, std::max<ssize_t>(0, ::write(reader_pipe_.writer.get(), pending_.data(), pending_.size())));
  }

 private:
  const Descriptor& source() const { return writer_pipe_ ? writer_pipe_->reader : reader_pipe_.reader; }

  void take() {
    std::array<char, 65536> buffer;
    const ssize_t got =
        checked(uninterrupted([&] { return ::read(source().get(), buffer.data(), buffer.size()); }), "read");
    pending_.assign(buffer.data(), got);
    if (transcript_ != nullptr) transcript_->add(mark_, pending_);
    ended_ = got == 0;
    if (ended_) reader_pipe_.writer = {};
  }

  Transcript* transcript_;
  char mark_;
  Pipe reader_pipe_;
  std::optional<Pipe> writer_pipe_;
  std::string pending_;
  bool discarding_ = false;
  bool ended_ = false;
};

/// The interactor sees the end of the solution's output only after the solution has ended well. So when it
/// objects before that, it objects to what was written. If the solution fails, the interactor still gets all
/// that was written and then one byte more, the probe. If it reads that byte, it had found no fault.
class Conversation {
 public:
  Conversation(Runner& runner, const Dialogue& dialogue, Duration cap)
      : dialogue_(dialogue),
        transcript_(dialogue.in_full),
        questions_(dialogue.recorded ? &transcript_ : nullptr, '>'),
        replies_(dialogue.recorded ? &transcript_ : nullptr, '<'),
        solution_(runner, dialogue.solution),
        interactor_(runner, dialogue.interactor),
        clock_(replies_.reader(), questions_.reader(), cap) {}

  DialogueResult run(const std::stop_token& stop) {
    interactor_.start(copy_of(questions_.reader()), copy_of(replies_.writer()));
    solution_.start(copy_of(replies_.reader()), copy_of(questions_.writer()));
    replies_.close_writer();
    std::optional<Decider> decider;
    while (!decider) {
      wait();
      decider = stop.stop_requested() ? give_up(Ending::stopped, Decider::solution) : decide();
    }
    solution_.stop();
    interactor_.stop();
    return {*decider, std::move(*solution_.result), std::move(*interactor_.result), transcript_.text(),
            transcript_.cut()};
  }

 private:
  void wait() {
    std::array events{solution_.awaited_event(), interactor_.awaited_event(), questions_.awaited_event(),
                      replies_.awaited_event()};
    checked(uninterrupted([&] { return ::poll(events.data(), events.size(), solution_.failed() ? 1 : 20); }),
            "poll");
    if (events[2].revents != 0) questions_.transfer();
    if (events[3].revents != 0) replies_.transfer();
    if (events[0].revents != 0) {
      solution_.finish();
      blame_machine_for_silent_crash(solution_.request, solution_.link->symptoms(), *solution_.result);
      replies_.discard();
      if (!solution_.failed()) questions_.close_writer();
    }
    if (events[1].revents != 0) {
      interactor_.finish();
      read_probe_ = probe_sent_ && questions_.empty();
      questions_.discard();
    }
  }

  std::optional<Decider> decide() {
    if (interactor_.result) {
      if (interactor_.result->machine_fault()) return Decider::interactor;
      if (!read_probe_ && !dialogue_.satisfied(*interactor_.result)) return Decider::interactor;
      // As in any run, a thread's death counts only if the work was left undone.
      if (solution_.result && solution_.result->ending == Ending::thread_died && !read_probe_)
        solution_.result->ending = Ending::exited;
      if (solution_.result) return solution_.failed() ? Decider::solution : Decider::interactor;
    } else if (solution_.failed() && questions_.empty()) {
      if (std::exchange(probe_sent_, true)) return Decider::solution;
      questions_.send_probe();
    }
    // After a good ending, only the interactor's own limits apply.
    if (solution_.result && !solution_.failed()) return std::nullopt;
    const DialogueClock::State state = clock_.check([&] { return questions_.empty() && replies_.empty(); });
    if (state == DialogueClock::State::running) return std::nullopt;
    if (solution_.result) return Decider::solution;
    return give_up(Ending::idle,
                   state == DialogueClock::State::deadlock ? Decider::deadlock : Decider::solution);
  }

  Decider give_up(Ending ending, Decider decider) {
    solution_.stop();
    solution_.result->ending = ending;
    // A deadlock would happen on a quiet machine too.
    solution_.result->contended = decider == Decider::solution && clock_.contended();
    return decider;
  }

  const Dialogue& dialogue_;
  Transcript transcript_;
  Channel questions_;
  Channel replies_;
  Side solution_;
  Side interactor_;
  DialogueClock clock_;
  bool probe_sent_ = false;
  bool read_probe_ = false;
};

}  // namespace

DialogueResult run_dialogue(Runner& runner, Dialogue dialogue, const std::stop_token& stop) {
  // A supervisor would count waiting for the other program as idling, so its cap is moved out of the way.
  const Duration cap = dialogue.solution.limits.wall();
  dialogue.interactor.limits.grace = 2 * cap;
  dialogue.solution.limits.grace = dialogue.interactor.limits.wall();
  dialogue.interactor.command = dialogue.interactor.command.made_lean();
  DialogueResult result;
  runner.fairly([&]() -> Usage {
    result = Conversation(runner, dialogue, cap).run(stop);
    if (needs_leaner_run(dialogue.solution, result.solution)) {
      dialogue.solution.command = dialogue.solution.command.made_lean();
      result = Conversation(runner, dialogue, cap).run(stop);
    }
    if (may_lack_stack(dialogue.solution.limits, result.solution)) {
      Dialogue probed = dialogue;
      probed.solution.probe_stack = true;
      DialogueResult again = Conversation(runner, probed, cap).run(stop);
      if (again.solution.ending == Ending::host_limit) result = std::move(again);
    }
    return result.interactor.machine_fault() ? result.interactor : result.solution;
  });
  return result;
}

}  // namespace gavel
