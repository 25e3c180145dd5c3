#include "generators/input/shrink/shrink.hpp"

#include <algorithm>
#include <chrono>
#include <utility>
#include <vector>

#include "generators/input/sample/enumerator.hpp"
#include "generators/input/sample/sampler.hpp"
#include "generators/input/shrink/cut.hpp"
#include "generators/input/shrink/lowering.hpp"
#include "generators/input/shrink/mutator.hpp"
#include "generators/input/shrink/tidying.hpp"
#include "generators/random.hpp"

namespace gavel::input {
namespace {

using Clock = std::chrono::steady_clock;

/// Past so many values, a random search for a shorter input has no chance.
constexpr std::size_t kMostForSearch = 400;
constexpr int kSearchRounds = 64;
constexpr std::size_t kSearchBatch = 64;
/// A search that finds nothing ends after this long, however slow the programs are.
constexpr std::chrono::milliseconds kSearchTime{1500};
/// Sizes up to this are cut at every position, a few positions at a time.
constexpr Int kMostForSliding = 64;

class Shrinker {
 public:
  Shrinker(const Description& description, std::string& best, const Oracle& oracle, const StopCondition& stop)
      : description_(description),
        stop_(stop),
        format_(description.format()),
        survey_(format_),
        trials_(format_, best, oracle, stop),
        mutator_(format_, survey_),
        enumerator_(description) {}

  /// Throws Stopped.
  void run() {
    each_outer_size(&Shrinker::keep_one_end);
    descend();
    tidy();
    while (search()) descend();
    tidy();
  }

 private:
  const Weight& weight() const { return trials_.table().weight; }
  const std::vector<Int>& values_of(const Field& field) const { return trials_.table().values[field.id]; }

  bool is_long() const { return weight().values > kMostForSearch; }
  Int extent(const Field& size, std::size_t row) const {
    return extent_of(survey_, trials_.table(), size, row);
  }

  /// Runs a pass on each value of each size. Outer sizes come first, as one cut of theirs does most.
  template <class Pass>
  bool each_size(const Pass& pass) {
    bool shrunk = false;
    for (const Field* size : survey_.sizes()) {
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

  bool cut(const Field& size, std::size_t row, Int from, Int count, Cut::Style style, Draft& draft) const {
    return apply_cut(format_, survey_, trials_.table(), {&size, row, from, count, style}, draft);
  }

  /// Tries short prefixes and suffixes first: they cost little even if a program is quadratic.
  bool keep_one_end(const Field& size, std::size_t row) {
    const Int all = extent(size, row);
    std::size_t steps = 0;
    while (steps < 60 && (Int{4} << 2 * steps) < all) ++steps;
    const auto edit = [&](std::size_t number, Draft& draft) {
      const Int kept = Int{1} << (number / 2 * 2);
      return cut(size, row, number % 2 == 0 ? kept : 0, all - kept, Cut::Style::kPlain, draft);
    };
    return trials_.edits(0, 2 * steps, edit).has_value();
  }

  /// A binary search for the shortest prefix that fails, for a fault that needs a long input.
  bool cut_tail(const Field& size, std::size_t row) {
    const auto bits = static_cast<std::size_t>(gen_detail::bit_length(extent(size, row)));
    const auto edit = [&](std::size_t number, Draft& draft) {
      const Int count = Int{1} << (bits - 1 - number);
      return count < extent(size, row) &&
             cut(size, row, extent(size, row) - count, count, Cut::Style::kPlain, draft);
    };
    bool shrunk = false;
    for (auto found = trials_.edits(0, bits, edit); found; found = trials_.edits(*found + 1, bits, edit))
      shrunk = true;
    return shrunk;
  }

  /// Cuts `width` positions at each multiple of `stride`, in each style in turn.
  bool cut_across(const Field& size, std::size_t row, Int width, Int stride) {
    bool shrunk = false;
    for (const Cut::Style style : cut_styles(format_, survey_, size)) {
      // On a long input, the styles that change values are worth their cost only when the others are stuck.
      if (shrunk && is_long()) break;
      const Trials::Edit edit = [&](std::size_t piece, Draft& draft) {
        return cut(size, row, stride * piece, width, style, draft);
      };
      const auto pieces = [&] { return static_cast<std::size_t>((extent(size, row) + stride - 1) / stride); };
      for (auto found = trials_.edits(0, pieces(), edit); found;
           found = trials_.edits(*found, pieces(), edit))
        shrunk = true;
    }
    return shrunk;
  }

  /// Delta debugging over all sizes at once, so that one that cannot shrink does not starve the others.
  void cut_ever_finer() {
    for (std::size_t pieces = 2; true;) {
      const std::size_t before = weight().values;
      bool finest = true;
      const bool shrunk = each_size([&](const Field& size, std::size_t row) {
        // The values of one size share the pieces, so thousands of cases wait until most of them are gone.
        const std::size_t share = 2 * pieces / values_of(size).size();
        // A size that is no count, such as the vertices of a sparse graph, has few positions that matter.
        if (share > 8 * weight().values) return false;
        const auto parts = static_cast<Int>(std::clamp<std::size_t>(share, 1, pieces));
        const Int width = (extent(size, row) + parts - 1) / parts;
        finest &= share >= 2 && width == 1;
        return share >= 2 && cut_across(size, row, width, width);
      });
      if (!shrunk && finest) break;
      if (!shrunk && pieces == 4 && is_long()) {
        const bool alike = clear_all(format_, survey_, trials_);
        each_outer_size(&Shrinker::cut_tail);
        // Where all rows are alike, it does not matter which are cut.
        if (alike && is_long()) return;
      }
      if (!shrunk && pieces >= 8) clear_blocks(format_, survey_, trials_, pieces / 8);
      if (shrunk && (finest || 4 * weight().values <= 3 * before)) {
        pieces = std::max<std::size_t>(2, pieces / 2);
      } else if (!shrunk || weight().values != before) {
        pieces *= 2;
      }
    }
    // Some things only go in twos or threes: brackets, or a push with its pop.
    for (const Int width : {2, 3}) {
      each_size([&](const Field& size, std::size_t row) {
        return extent(size, row) <= kMostForSliding && cut_across(size, row, width, 1);
      });
    }
  }

  void descend() {
    for (bool lowered = true; lowered;) {
      cut_ever_finer();
      lowered = lower_columns(format_, survey_, trials_);
      lowered |= lower_values(format_, survey_, trials_);
    }
  }

  /// New numbers allow new cuts: a root can only give way to the vertex that is numbered next.
  void tidy() {
    while (true) {
      const std::string before = trials_.text();
      tidy_graphs(format_, survey_, trials_);
      if (trials_.text() == before) return;
      const Weight tidied = weight();
      cut_ever_finer();
      if (!weight().is_shorter_than(tidied)) return;
      descend();
    }
  }

  /// Looks for a shorter input that no single step leads to: among all tiny inputs, among random ones, and
  /// among mutants.
  bool search() {
    if (is_long()) return false;
    const Clock::time_point end = Clock::now() + kSearchTime;
    const auto listed = [&](std::size_t, std::string& text) { return next_listed(text); };
    const auto sampled = [&](std::size_t, std::string& text) {
      const std::size_t size = weight().values - random_.below(weight().values / 2 + 1);
      return sampler() != nullptr && sampler()->append(text, random_.bits(), size, stop_);
    };
    const auto mutated = [&](std::size_t, Draft& draft) {
      return mutator_.cut_and_change(trials_.table(), draft);
    };
    const auto pruned = [&](std::size_t, std::string& text) {
      return mutator_.cut_several(trials_.table(), text);
    };
    for (int round = 0; round < kSearchRounds && Clock::now() < end; ++round) {
      if (trials_.texts(2 * kSearchBatch, pruned) || trials_.texts(kSearchBatch, listed) ||
          trials_.edits(0, 2 * kSearchBatch, mutated) || trials_.texts(kSearchBatch, sampled))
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

  /// Null if the description is too hard to sample; the input at hand shows that it is not impossible.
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
  const Format& format_;
  Survey survey_;
  Trials trials_;
  Mutator mutator_;
  Enumerator enumerator_;
  int listing_stalls_ = 0;
  std::optional<Sampler> sampler_;
  bool sampler_tried_ = false;
  Random random_{0};
};

}  // namespace

Shrunk shrink(const Description& description, std::string_view input, const Oracle& oracle,
              const StopCondition& stop) {
  Shrunk result{std::string(input), count_tokens(input)};
  try {
    const StopScope scope(stop);
    Shrinker(description, result.input, oracle, stop).run();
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
