#include "generators/input/shrink/shrink.hpp"

#include <algorithm>
#include <chrono>
#include <utility>
#include <vector>

#include "generators/input/sample/enumerator.hpp"
#include "generators/input/sample/sampler.hpp"
#include "generators/input/shrink/cut.hpp"
#include "generators/input/shrink/graph_normalising.hpp"
#include "generators/input/shrink/lowering.hpp"
#include "generators/input/shrink/random_reducer.hpp"
#include "generators/random.hpp"

namespace gavel::input {
namespace {

using Clock = std::chrono::steady_clock;

/// An input with more values than this is too long for a random search to improve.
constexpr std::size_t kMostForSearch = 400;
constexpr int kSearchRounds = 64;
constexpr std::size_t kSearchBatch = 64;
/// Sizes up to this are cut at every position, a few positions at a time.
constexpr Int kMostForSliding = 64;

class Shrinker {
 public:
  Shrinker(const Description& description, std::string& best, const Oracle& oracle, const StopCondition& stop,
           Clock::duration search_time)
      : description_(description),
        stop_(stop),
        search_time_(search_time),
        grammar_(description.grammar()),
        roles_(grammar_),
        tester_(grammar_, best, oracle, stop),
        reducer_(grammar_, roles_),
        enumerator_(description) {}

  /// Runs all passes until none makes progress. Throws Stopped.
  void run() {
    each_outer_size(&Shrinker::keep_one_end);
    descend();
    normalise();
    while (search()) descend();
    normalise();
  }

 private:
  const Complexity& complexity() const { return tester_.table().complexity; }
  const std::vector<Int>& values_of(const Field& field) const { return tester_.table().values[field.id]; }

  bool is_long() const { return complexity().values > kMostForSearch; }
  Int extent(const Field& size, std::size_t row) const {
    return extent_of(roles_, tester_.table(), size, row);
  }

  /// Runs a pass on each value of each size. Outer sizes come first, since cutting them removes the most.
  template <class Pass>
  bool each_size(const Pass& pass) {
    bool shrunk = false;
    for (const Field* size : roles_.sizes()) {
      for (std::size_t row = 0; row < values_of(*size).size(); ++row) {
        gen_detail::count_work(1);
        if (extent(*size, row) > 0) shrunk |= pass(*size, row);
      }
    }
    return shrunk;
  }

  /// The same for the sizes that have few values.
  void each_outer_size(bool (Shrinker::*pass)(const Field&, std::size_t)) {
    each_size([&](const Field& size, std::size_t row) {
      return values_of(size).size() <= 8 && (this->*pass)(size, row);
    });
  }

  bool cut(const Field& size, std::size_t row, Int from, Int count, Cut::Style style,
           TableEdits& edited) const {
    return apply_cut(grammar_, roles_, tester_.table(), {&size, row, from, count, style}, edited);
  }

  /// Tries short prefixes and suffixes first: they cost little even if a program is quadratic.
  bool keep_one_end(const Field& size, std::size_t row) {
    const Int all = extent(size, row);
    std::size_t steps = 0;
    while (steps < 60 && (Int{4} << 2 * steps) < all) ++steps;
    const auto edit = [&](std::size_t number, TableEdits& edited) {
      const Int kept = Int{1} << (number / 2 * 2);
      return cut(size, row, number % 2 == 0 ? kept : 0, all - kept, Cut::Style::kPlain, edited);
    };
    return tester_.edits(0, 2 * steps, edit).has_value();
  }

  /// A binary search for the shortest prefix that fails, for a fault that needs a long input.
  bool cut_tail(const Field& size, std::size_t row) {
    const auto bits = static_cast<std::size_t>(gen_detail::bit_length(extent(size, row)));
    const auto edit = [&](std::size_t number, TableEdits& edited) {
      const Int count = Int{1} << (bits - 1 - number);
      return count < extent(size, row) &&
             cut(size, row, extent(size, row) - count, count, Cut::Style::kPlain, edited);
    };
    bool shrunk = false;
    for (auto found = tester_.edits(0, bits, edit); found; found = tester_.edits(*found + 1, bits, edit))
      shrunk = true;
    return shrunk;
  }

  /// Cuts `width` positions at each multiple of `stride`, in each style in turn.
  bool cut_across(const Field& size, std::size_t row, Int width, Int stride) {
    bool shrunk = false;
    for (const Cut::Style style : cut_styles(grammar_, roles_, size)) {
      // On a long input, the styles that change values are worth their cost only when the others are stuck.
      if (shrunk && is_long()) break;
      const CandidateTester::Edit edit = [&](std::size_t piece, TableEdits& edited) {
        return cut(size, row, stride * piece, width, style, edited);
      };
      const auto pieces = [&] { return static_cast<std::size_t>((extent(size, row) + stride - 1) / stride); };
      for (auto found = tester_.edits(0, pieces(), edit); found;
           found = tester_.edits(*found, pieces(), edit))
        shrunk = true;
    }
    return shrunk;
  }

  /// Delta debugging: cuts ever smaller pieces. All sizes move to smaller pieces together, so that one that
  /// cannot shrink does not use up the time.
  void cut_ever_finer() {
    for (std::size_t pieces = 2; true;) {
      const std::size_t before = complexity().values;
      bool finest = true;
      const bool shrunk = each_size([&](const Field& size, std::size_t row) {
        // The values of one size share the number of pieces. With thousands of test cases, whole cases are
        // therefore removed before any is cut inside.
        const std::size_t share = 2 * pieces / values_of(size).size();
        // A size that counts no rows, such as the vertices of a sparse graph, can have far more positions
        // than the input has values. Finer cuts of it would gain nothing.
        if (share > 8 * complexity().values) return false;
        const auto parts = static_cast<Int>(std::clamp<std::size_t>(share, 1, pieces));
        const Int width = (extent(size, row) + parts - 1) / parts;
        finest &= share >= 2 && width == 1;
        return share >= 2 && cut_across(size, row, width, width);
      });
      if (!shrunk && finest) break;
      if (!shrunk && pieces == 4 && is_long()) {
        const bool alike = clear_all(grammar_, roles_, tester_);
        each_outer_size(&Shrinker::cut_tail);
        // Where all rows are alike, it does not matter which are cut.
        if (alike && is_long()) return;
      }
      if (!shrunk && pieces >= 8) clear_blocks(grammar_, roles_, tester_, pieces / 8);
      if (shrunk && (finest || 4 * complexity().values <= 3 * before)) {
        pieces = std::max<std::size_t>(2, pieces / 2);
      } else if (!shrunk || complexity().values != before) {
        pieces *= 2;
      }
    }
    // Some elements can only be removed two or three at a time, such as a pair of brackets or a push with its
    // pop.
    for (const Int width : {2, 3}) {
      each_size([&](const Field& size, std::size_t row) {
        return extent(size, row) <= kMostForSliding && cut_across(size, row, width, 1);
      });
    }
  }

  void descend() {
    for (bool lowered = true; lowered;) {
      cut_ever_finer();
      lowered = lower_columns(grammar_, roles_, tester_);
      lowered |= lower_values(grammar_, roles_, tester_);
    }
  }

  /// Normalises graphs, and cuts again if that changed anything. New numbers allow new cuts, since cutting
  /// the root always makes the next vertex the root.
  void normalise() {
    while (true) {
      const std::string before = tester_.text();
      normalise_graphs(grammar_, roles_, tester_);
      if (tester_.text() == before) return;
      const Complexity normalised = complexity();
      cut_ever_finer();
      if (!complexity().is_shorter_than(normalised)) return;
      descend();
    }
  }

  /// Looks for a shorter input that no single step leads to. It tries all tiny inputs, random inputs, and
  /// random reductions of the present one.
  bool search() {
    if (is_long()) return false;
    const Clock::time_point end = Clock::now() + search_time_;
    const auto listed = [&](std::size_t, std::string& text) { return next_listed(text); };
    const auto sampled = [&](std::size_t, std::string& text) {
      const std::size_t size = complexity().values - random_.below(complexity().values / 2 + 1);
      return sampler() != nullptr && sampler()->append(text, random_.bits(), size, stop_);
    };
    const auto mutated = [&](std::size_t, TableEdits& edited) {
      return reducer_.cut_and_change(tester_.table(), edited);
    };
    const auto pruned = [&](std::size_t, std::string& text) {
      return reducer_.cut_several(tester_.table(), text);
    };
    for (int round = 0; round < kSearchRounds && Clock::now() < end; ++round) {
      if (tester_.texts(2 * kSearchBatch, pruned) || tester_.texts(kSearchBatch, listed) ||
          tester_.edits(0, 2 * kSearchBatch, mutated) || tester_.texts(kSearchBatch, sampled))
        return true;
    }
    return false;
  }

  bool next_listed(std::string& text) {
    // Tight conditions make each step slow, and the other searches are then the better use of the time.
    if (listing_stalls_ > 32) return false;
    const Enumerator::Step step = enumerator_.next(text, stop_);
    if (step != Enumerator::Step::kInput) ++listing_stalls_;
    return step == Enumerator::Step::kInput;
  }

  /// Returns null if the description is too hard to sample. That is no error here, since the input at hand
  /// meets it.
  Sampler* sampler() {
    if (!std::exchange(sampler_tried_, true)) {
      try {
        sampler_.emplace(description_, stop_);
      } catch (const UserError&) {
        return nullptr;
      }
    }
    return sampler_ ? &*sampler_ : nullptr;
  }

  const Description& description_;
  const StopCondition& stop_;
  Clock::duration search_time_;
  const Grammar& grammar_;
  FieldRoles roles_;
  CandidateTester tester_;
  RandomReducer reducer_;
  Enumerator enumerator_;
  int listing_stalls_ = 0;
  std::optional<Sampler> sampler_;
  bool sampler_tried_ = false;
  Random random_{0};
};

}  // namespace

Shrunk shrink(const Description& description, std::string_view input, const Oracle& oracle,
              const StopCondition& stop, std::chrono::milliseconds search_time) {
  Shrunk result{std::string(input), count_tokens(input)};
  try {
    const StopScope scope(stop);
    Shrinker(description, result.input, oracle, stop, search_time).run();
    result.finished = !stop.reached();
  } catch (const Stopped&) {
    result.finished = false;
  }
  result.tokens_after = count_tokens(result.input);
  return result;
}

std::size_t count_tokens(std::string_view text) {
  std::size_t tokens = 0;
  bool after_blank = true;
  for (const char c : text) {
    const bool blank = static_cast<unsigned char>(c) <= ' ';
    tokens += static_cast<std::size_t>(after_blank && !blank);
    after_blank = blank;
  }
  return tokens;
}

}  // namespace gavel::input
