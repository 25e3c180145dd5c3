#include "judge/search/minimise.hpp"

#include "generators/input/shrink.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

/// Shrinking stops after this long, and keeps what it has.
constexpr Duration kShortestPatience = 4s;
constexpr Duration kPatiencePerMegabyte = 4s;
constexpr Duration kLongestPatience = 25s;

/// Each candidate that hangs costs the whole limit. But on a small input, a program that has run this long is
/// almost surely in an endless loop, and the result is confirmed under the real limit anyway.
constexpr Duration kHangsAfter = 50ms;
constexpr std::size_t kSmallInput = 2000;

class Shrinking {
 public:
  Shrinking(Arena& arena, Finding finding) : arena_(arena), duel_(arena), best_(std::move(finding)) {}

  Finding run() {
    const auto megabytes = static_cast<double>(best_.input.size()) / 1e6;
    const auto deadline =
        Clock::now() +
        std::min(kLongestPatience, kShortestPatience + scaled(kPatiencePerMegabyte, megabytes));
    const input::Description& description = *arena_.bench.problem.input;
    // First on trust, which is quick. If that ends on an input that does not really fail, once more with each
    // step confirmed.
    for (const bool careful : {false, true}) {
      const auto oracle = [&](std::span<const std::string> candidates) {
        return first_failing(candidates, careful);
      };
      const std::string smallest = input::shrink(description, std::string(best_.input), oracle,
                                                 deadline + (careful ? kShortestPatience : 0s))
                                       .input;
      if (smallest == best_.input || adopt(arena_.confirm(smallest))) break;
    }
    return std::move(best_);
  }

 private:
  bool adopt(std::optional<Finding> finding) {
    if (!finding || finding->fault != best_.fault) return false;
    best_ = std::move(*finding);
    return true;
  }

  std::optional<std::size_t> first_failing(std::span<const std::string> candidates, bool careful) {
    const std::vector<std::string_view> inputs(candidates.begin(), candidates.end());
    for (std::size_t at = 0; at < inputs.size();) {
      const bool hasty = !careful && inputs[at].size() < kSmallInput;
      const Bout bout = duel_.run(std::span(inputs).subspan(at),
                                  hasty ? std::max(kHangsAfter, 20 * usual_) : Duration::max());
      at += bout.used;
      if (!bout.fault && !bout.too_slow) usual_ = bout.slowest;
      // A reference that is slow on every input needs its time.
      if (bout.too_slow && usual_ == Duration()) usual_ = arena_.bench.problem.limits.cpu;
      if (bout.fault == best_.fault && (!careful || adopt(duel_.confirm(inputs[at - 1])))) return at - 1;
    }
    return std::nullopt;
  }

  Arena& arena_;
  Duel duel_;
  Finding best_;
  Duration usual_{};  ///< What a run that ends takes.
};

}  // namespace

Finding minimise(Arena& arena, Finding finding) {
  const auto& description = arena.bench.problem.input;
  if (!description || input::validate(*description, finding.input, "")) return finding;
  return Shrinking(arena, std::move(finding)).run();
}

}  // namespace gavel
