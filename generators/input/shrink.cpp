#include "generators/input/shrink.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "generators/input/cut.hpp"
#include "generators/input/enumerator.hpp"
#include "generators/input/lowering.hpp"
#include "generators/input/sampler.hpp"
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
  Shrinker(const Description& description, std::string_view input, const Oracle& oracle,
           Clock::time_point deadline)
      : description_(description),
        format_(description.format()),
        survey_(format_),
        trials_(format_, input, oracle, deadline),
        enumerator_(description) {
    for (const Field* size : survey_.sizes()) styles_[size] = cut_styles(format_, survey_, *size);
  }

  Shrunk run() {
    const std::size_t tokens = weight().tokens;
    each_size([&](const Field& size, std::size_t row) {
      return values_of(size).size() <= 8 && keep_one_end(size, row);
    });
    do {
      do {
        cut_ever_finer();
      } while (lower() && !trials_.out_of_time());
    } while (search());
    return {trials_.text(), tokens, weight().tokens, !trials_.out_of_time()};
  }

 private:
  const Weight& weight() const { return trials_.table().weight; }
  const std::vector<Int>& values_of(const Field& field) const { return trials_.table().values[field.id]; }

  /// The number of positions that a size has, as far as they can be cut.
  Int extent(const Field& size, std::size_t row) const {
    return row < values_of(size).size() && values_of(size)[row] > survey_.hull(size).low
               ? std::max<Int>(values_of(size)[row], 0)
               : 0;
  }

  /// Runs a pass on each value of each size. Outer sizes come first, as one cut of theirs does most.
  template <class Pass>
  bool each_size(const Pass& pass) {
    bool shrunk = false;
    for (const Field* size : survey_.sizes()) {
      for (std::size_t row = 0; row < values_of(*size).size() && !trials_.out_of_time(); ++row) {
        if (extent(*size, row) > 0) shrunk |= pass(*size, row);
      }
    }
    return shrunk;
  }

  bool cut(const Field& size, std::size_t row, Int from, Int count, Cut::Style style, Draft& draft) const {
    count = std::min({count, extent(size, row) - from, extent(size, row) - survey_.hull(size).low});
    if (count <= 0) return false;
    apply_cut(format_, survey_, trials_.table(), {&size, row, from, count, style}, draft);
    return true;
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

  /// Cuts `width` positions at each multiple of `stride`, in each style in turn.
  bool cut_across(const Field& size, std::size_t row, Int width, Int stride) {
    bool shrunk = false;
    for (const Cut::Style style : styles_[&size]) {
      // On a long input, the styles that change values are worth their cost only when the others are stuck.
      if (shrunk && weight().values > kMostForSearch) break;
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
    for (std::size_t pieces = 2; !trials_.out_of_time();) {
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

  bool lower() {
    const bool columns = lower_columns(format_, survey_, trials_);
    return lower_values(format_, survey_, trials_) || columns;
  }

  /// Looks for a shorter input that no single step leads to: among all tiny inputs, among random ones, and
  /// by changing values at random along with a cut.
  bool search() {
    if (weight().values > kMostForSearch || trials_.out_of_time()) return false;
    const Clock::time_point end = Clock::now() + kSearchTime;
    const auto listed = [&](std::size_t, std::string& text) { return next_listed(text); };
    const auto sampled = [&](std::size_t, std::string& text) {
      const std::size_t size = weight().values - random_.below(weight().values / 2 + 1);
      return sampler() != nullptr && sampler()->append(text, random_.bits(), size);
    };
    const auto mutated = [&](std::size_t, Draft& draft) { return mutate(draft); };
    for (int round = 0; round < kSearchRounds && Clock::now() < end && !trials_.out_of_time(); ++round) {
      if (trials_.texts(kSearchBatch, listed) || trials_.edits(0, 2 * kSearchBatch, mutated) ||
          trials_.texts(kSearchBatch, sampled))
        return true;
    }
    return false;
  }

  bool next_listed(std::string& text) {
    // Tight conditions make each step slow, and the other searches are then the better use of the time.
    if (listing_stalls_ > 32) return false;
    const Enumerator::Step step = enumerator_.next(text);
    if (step != Enumerator::Step::kInput) ++listing_stalls_;
    return step == Enumerator::Step::kInput;
  }

  /// Null if the description is too hard to sample; the input at hand shows that it is not impossible.
  Sampler* sampler() {
    if (!std::exchange(sampler_tried_, true)) {
      try {
        sampler_.emplace(description_);
      } catch (const UserError&) {
        return nullptr;
      }
    }
    return sampler_ ? &*sampler_ : nullptr;
  }

  bool mutate(Draft& draft) {
    if (survey_.sizes().empty()) return false;
    const Field& size = *random_.pick(survey_.sizes());
    const std::size_t row = random_.below(std::max<std::size_t>(values_of(size).size(), 1));
    if (extent(size, row) == 0) return false;
    const Int from = random_.integer(Int{0}, extent(size, row) - 1);
    const Int count = random_.pick({1, 1, 1, 2});
    if (!cut(size, row, from, count, random_.pick(styles_[&size]), draft)) return false;
    for (int changes = random_.integer(1, 4); changes > 0; --changes) {
      const Field& field = *random_.pick(format_.fields);
      std::vector<Int>& column = draft.values[field.id];
      if (column.empty() || &field == &size) continue;
      const std::size_t first = random_.below(column.size());
      const Int value = nudged(field, column[first], random_.pick(values_of(field)));
      const Int old = std::exchange(column[first], value);
      if (random_.chance(1, 4)) std::ranges::replace(column, old, value);
      if (random_.chance(1, 8)) std::swap(column[first], column[random_.below(column.size())]);
    }
    return true;
  }

  Int nudged(const Field& field, Int value, Int other) {
    const Range& hull = survey_.hull(field);
    if (value == Table::kAbsent || other == Table::kAbsent) value = other = 0;
    const Int step = random_.pick({-2, -1, 1, 1, 2, 3});
    if (survey_.is_size(field)) return value + step / 2;
    if (field.vertex || survey_.is_position(field))
      return random_.chance(1, 2) ? random_.integer(0, 8) : saturated(Op::kAdd, value, step);
    return random_.pick({hull.low, hull.high, other, saturated(Op::kAdd, value, step),
                         saturated(Op::kAdd, other, step), saturated(Op::kAdd, value, other),
                         saturated(Op::kMultiply, value, step), Int{random_.integer(0, 9)},
                         random_.integer(hull.low, hull.high)});
  }

  const Description& description_;
  const Format& format_;
  Survey survey_;
  Trials trials_;
  std::map<const Field*, std::vector<Cut::Style>> styles_;
  Enumerator enumerator_;
  int listing_stalls_ = 0;
  std::optional<Sampler> sampler_;
  bool sampler_tried_ = false;
  Random random_{0};
};

}  // namespace

Shrunk shrink(const Description& description, std::string_view input, const Oracle& oracle,
              Clock::time_point deadline) {
  return Shrinker(description, input, oracle, deadline).run();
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
