#include "judge/search/minimise.hpp"

#include "generators/input/shrink/shrink.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

/// Shrinking stops, and keeps what it has, when it has gained nothing for this long.
constexpr Duration kShortestStall = 4s;
constexpr Duration kStallPerMegabyte = 2s;

/// Each candidate that hangs costs the whole limit. But on a small input, a program that has run this long is
/// almost surely in an endless loop, and the result is confirmed under the real limit anyway.
constexpr Duration kHangsAfter = 50ms;
constexpr std::size_t kSmallInput = 2000;

class Shrinking {
 public:
  Shrinking(Arena& arena, Finding finding) : arena_(arena), duel_(arena), best_(std::move(finding)) {}

  Finding run(Duration patience) {
    // First on trust, which is quick. If that ends on an input that does not really fail, once more with each
    // step confirmed.
    for (const bool careful : {false, true}) {
      const std::string smallest = shrink(careful, careful ? std::min(patience, kShortestStall) : patience);
      if (smallest == best_.input || adopt(arena_.confirm(smallest))) break;
    }
    return std::move(best_);
  }

 private:
  struct Stalled {};

  std::string shrink(bool careful, Duration patience) {
    std::string smallest = best_.input;
    Clock::time_point gained = Clock::now();
    const auto oracle = [&](std::span<const std::string> candidates) {
      if (since(gained) >
          kShortestStall + scaled(kStallPerMegabyte, static_cast<double>(smallest.size()) / 1e6))
        throw Stalled();
      const std::optional<std::size_t> failing = first_failing(candidates, careful);
      if (failing) {
        smallest = candidates[*failing];
        gained = Clock::now();
      }
      return failing;
    };
    try {
      return input::shrink(*arena_.prepared.problem.input, std::string(smallest), oracle, gained + patience)
          .input;
    } catch (const Stalled&) {
      return smallest;
    }
  }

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
      if (bout.too_slow && usual_ == Duration()) usual_ = arena_.prepared.problem.limits.cpu;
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

Finding minimise(Arena& arena, Finding finding, Duration patience) {
  const auto& description = arena.prepared.problem.input;
  if (!description || input::validate(*description, finding.input, "")) return finding;
  return Shrinking(arena, std::move(finding)).run(patience);
}

}  // namespace gavel
