// A cheapest-first search. A partial layout grows by one step at a time. Inside a block only the first
// repetition is read, and the others are tested when the block is closed.

#include "judge/infer/layout/layout_search.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "judge/infer/layout/counts.hpp"

namespace gavel::infer {
namespace {

constexpr std::size_t kMostLayouts = 40;
/// The steps that one search may try: as a rule, and while no layout at all is known.
constexpr std::size_t kUsualTries = 2500;
constexpr std::size_t kMostTries = 80000;
constexpr std::size_t kMostAtOnePlace = 10;
constexpr std::size_t kMostAtOnePlaceInCase = 40;
constexpr std::size_t kMostSingles = 12;
constexpr std::size_t kMostSlots = 10;
constexpr std::size_t kMostNesting = 2;
constexpr double kMostAboveBest = 6;
constexpr double kLikely = 8;

/// The first words of some lines.
struct LineStarts {
  std::map<std::string_view, std::size_t> widths;  ///< Of the lines that start with each.
  std::size_t lines = 0;
  bool has_words = false;
  bool has_numbers = false;
  bool tell_widths = true;
  bool are_counts = true;

  void add(const SampleLine& line) {
    ++lines;
    tell_widths &= !line.tokens.empty();
    if (line.tokens.empty()) return;
    const Token& first = line.tokens[0];
    (first.kind == Token::Kind::text ? has_words : has_numbers) = true;
    are_counts &= first.value + 1 == line.tokens.size();
    tell_widths = tell_widths && (first.kind == Token::Kind::text || first.text.size() == 1) &&
                  widths.emplace(first.text, line.tokens.size()).first->second == line.tokens.size();
  }

  /// Tags such as 1 and 2 may happen to be the number of values after them, but larger ones hardly.
  bool could_be_tags() const { return tell_widths && !(are_counts && widths.rbegin()->second > 4); }
};

/// Whether the last line starts with its own count, so that the next may well do so too.
bool follows_counted_line(const PartialLayout& state) {
  return !state.steps.empty() && state.steps.back().array && state.steps.back().singles > 0;
}

/// The least number of lines that the steps after `open` take.
long lines_of_block(const std::vector<Step>& steps, std::size_t open) {
  return std::count_if(steps.begin() + static_cast<std::ptrdiff_t>(open) + 1, steps.end(),
                       [](const Step& step) { return !step.rows && step.singles > 0; });
}

double cost_of_singles(std::size_t count) { return 0.35 * count + (count > 4 ? 0.25 * (count - 4) : 0); }

class LayoutSearch {
 public:
  explicit LayoutSearch(bool has_statement) : caution_(has_statement ? 0.3 : 1) {}

  /// With `of_cases`, it looks only at layouts whose first value counts a block, and otherwise at all others.
  std::vector<Layout> run(const std::vector<Sample>& samples, bool of_cases, std::size_t most_tries) {
    PartialLayout start;
    for (const Sample& sample : samples) start.cursors.push_back({&sample});
    of_cases_ = of_cases;
    queue_.emplace(0, std::move(start));
    std::vector<Layout> found;
    while (!queue_.empty() && found.size() < kMostLayouts &&
           tries_ < (found.empty() ? most_tries : kUsualTries)) {
      const PartialLayout state = std::move(queue_.extract(queue_.begin()).mapped());
      if (!found.empty() && state.cost > found[0].cost + kMostAboveBest) break;
      if (is_complete(state)) {
        found.push_back({state.steps, state.cost});
      } else if (++visits_[place_of(state)] <= (of_cases ? kMostAtOnePlaceInCase : kMostAtOnePlace)) {
        expand(state);
      }
    }
    // What is left may lack only the end of its block.
    while (!queue_.empty() && found.size() < kMostLayouts) {
      const PartialLayout state = std::move(queue_.extract(queue_.begin()).mapped());
      if (is_complete(state)) found.push_back({state.steps, state.cost});
      if (!state.open.empty()) close_block(state);
    }
    return found;
  }

 private:
  static bool could_count_cases(const PartialLayout& state) {
    return state.steps.size() == 1 && state.steps[0].singles == 1 && !state.steps[0].rows &&
           !state.steps[0].array;
  }

  bool is_complete(const PartialLayout& state) const {
    return state.open.empty() && (!of_cases_ || state.steps.size() > 1) &&
           std::ranges::all_of(state.cursors, [](const Cursor& cursor) { return cursor.lines_left() == 0; });
  }

  static std::vector<std::size_t> place_of(const PartialLayout& state) {
    std::vector<std::size_t> place;
    for (const Cursor& cursor : state.cursors) place.push_back(cursor.line);
    for (const std::size_t open : state.open) place.push_back(state.cursors[0].line_of[open]);
    return place;
  }

  void expand(const PartialLayout& state) {
    tries_ += state.slots.size();
    if (!state.open.empty()) close_block(state);
    if (state.steps.size() + state.open.size() + 2 > kMostSteps) return;
    const std::vector<PricedCount> counts = counts_at(state, state.open.empty() ? caution_ : 0.1);
    if (of_cases_ && state.steps.size() == 1) {
      if (!could_count_cases(state)) return;
      for (const PricedCount& rows : counts) {
        if (fits(state, rows)) open_block(state, rows);
      }
      return;
    }
    add_lines(state, counts, nullptr);
    for (const PricedCount& rows : counts) {
      if (!fits(state, rows)) continue;
      add_lines(state, counts, &rows);
      if (!could_count_cases(state)) open_block(state, rows);
    }
    if (state.steps.empty() && has_different_lengths(state)) {
      const PricedCount rows{{Count::Form::to_end}, 4, lines_left(state)};
      add_lines(state, counts, &rows);
    }
    // A fixed number of rows takes all the lines that are as wide as the first, or all but the last few.
    const Cursor& cursor = state.cursors[0];
    long alike = 0;
    for (std::size_t line = cursor.line; line < cursor.sample->size(); ++line, ++alike) {
      if ((*cursor.sample)[line].tokens.size() != (*cursor.sample)[cursor.line].tokens.size()) break;
    }
    // In a block that has nothing else, each repetition has its share of them.
    if (!state.open.empty() && state.open.back() + 1 == state.steps.size()) {
      const long repetitions = cursor.value(*state.steps.back().rows);
      const PricedCount share{
          {.offset = alike / repetitions}, 1.1, std::vector<long>(state.cursors.size(), alike / repetitions)};
      if (alike % repetitions == 0 && alike / repetitions > 2 && fits(state, share))
        add_lines(state, counts, &share);
    }
    for (long count = alike; count >= std::max(2L, alike - 2); --count) {
      const PricedCount rows{
          {.offset = count}, state.steps.empty() ? 3.4 : 2.2, std::vector<long>(state.cursors.size(), count)};
      if (fits(state, rows)) add_lines(state, counts, &rows);
    }
  }

  static std::vector<long> lines_left(const PartialLayout& state) {
    std::vector<long> lines(state.cursors.size());
    std::ranges::transform(state.cursors, lines.begin(), &Cursor::lines_left);
    return lines;
  }

  static bool has_different_lengths(const PartialLayout& state) {
    const auto [least, most] = std::ranges::minmax(lines_left(state));
    return least < most;
  }

  static bool fits(const PartialLayout& state, const PricedCount& rows) {
    for (std::size_t at = 0; at < rows.values.size(); ++at) {
      if (static_cast<std::size_t>(rows.values[at]) > state.cursors[at].lines_left()) return false;
    }
    return true;
  }

  /// Offers each kind of line that the widest of the next lines could be.
  void add_lines(const PartialLayout& state, const std::vector<PricedCount>& counts,
                 const PricedCount* rows) {
    const SampleLine* widest = nullptr;
    LineStarts starts;
    std::size_t sample = 0;
    bool has_words = false;
    bool has_numbers = false;
    bool varies = false;
    for (std::size_t at = 0; at < state.cursors.size(); ++at) {
      const Cursor& cursor = state.cursors[at];
      const std::size_t lines =
          std::min<std::size_t>(rows == nullptr ? 1 : rows->values[at], cursor.lines_left());
      for (std::size_t row = 0; row < lines; ++row) {
        const SampleLine& line = (*cursor.sample)[cursor.line + row];
        starts.add(line);
        varies |= widest != nullptr && line.tokens.size() != widest->tokens.size();
        for (const Token& token : line.tokens)
          (token.kind == Token::Kind::text ? has_words : has_numbers) = true;
        if (widest != nullptr && line.tokens.size() <= widest->tokens.size()) continue;
        widest = &line;
        sample = at;
      }
    }
    if (widest == nullptr) return;
    const std::size_t width = widest->tokens.size();
    // Rows that nothing counts must at least be alike.
    if (rows != nullptr && rows->count.form == Count::Form::to_end && varies) return;
    const auto offer = [&](Step::Kind kind, std::size_t singles, const std::optional<Count>& array,
                           double cost) {
      const std::optional<Count> repeats = rows == nullptr ? std::nullopt : std::optional(rows->count);
      add_step(state, {kind, repeats, singles, array},
               1 + cost + (starts.has_words && starts.has_numbers ? 1.5 : 0) +
                   (rows == nullptr ? 0 : 0.6 + rows->cost));
    };
    using enum Count::Form;
    constexpr Step::Kind kValues = Step::Kind::values;
    if (!varies && width <= kMostSingles) offer(kValues, width, {}, cost_of_singles(width));
    if (!varies && width >= 2) offer(kValues, 0, Count{.offset = static_cast<long>(width)}, 2.2);
    for (const PricedCount& count : counts) {
      const long singles = static_cast<long>(width) - count.values[sample];
      // Rows of two or three values are mostly just that, even if some count is the same.
      const bool narrow = rows != nullptr && !varies && width <= 3;
      if (singles == 0) offer(kValues, 0, count.count, 0.6 + count.cost + (narrow ? caution_ * 0.6 : 0));
      if (singles > 0 && singles <= 2 && count.cost < 1)
        offer(kValues, singles, count.count, 3 + singles * 0.5 + count.cost);
      if (rows == nullptr || !varies || count.count.form != single || count.count.scale != 1 ||
          count.cost > 2)
        continue;
      offer(kValues, 0, Count{rest, count.count.a, {}, 1, count.count.offset}, 2 + count.cost);
    }
    for (const long offset : {0, 1}) {
      if (rows != nullptr && varies) offer(kValues, 0, Count{row, {}, {}, 1, offset}, 2.0 + offset);
    }
    for (std::size_t singles = 1; singles <= 4 && singles < width; ++singles) {
      for (std::size_t position = 0; position < singles; ++position) {
        const Token& size = widest->tokens[position];
        const Slot own{static_cast<std::uint8_t>(state.steps.size()), static_cast<std::uint8_t>(position)};
        for (const long scale : {1, 2}) {
          if (size.value * scale == width - singles)
            offer(kValues, singles, Count{single, own, {}, scale},
                  0.4 * singles + scale +
                      (varies                        ? 0
                       : follows_counted_line(state) ? -0.5
                                                     : 1.5));
        }
      }
    }
    if (rows == nullptr && varies && state.steps.empty() && !has_words) offer(kValues, 0, Count{to_end}, 6);
    if (rows != nullptr && (varies || (has_words && has_numbers && !state.open.empty())) &&
        starts.could_be_tags())
      offer(Step::Kind::choice, 0, {}, starts.lines > starts.widths.size() ? 2.8 : 3.8);
    if (has_words && width > 1) offer(Step::Kind::text, 0, {}, 4 + (has_numbers ? 3 : 0) + (varies ? 0 : 2));
  }

  void add_step(const PartialLayout& state, const Step& step, double cost) {
    ++tries_;
    const std::size_t index = state.steps.size();
    steps_.assign(state.steps.begin(), state.steps.end());
    steps_.push_back(step);
    cursors_.assign(state.cursors.begin(), state.cursors.end());
    for (Cursor& cursor : cursors_) {
      if (!follow(steps_, index, cursor)) return;
      // The other repetitions of a block need lines too.
      if (state.open.empty()) continue;
      const std::size_t open = state.open.back();
      if (static_cast<long>(cursor.lines_left()) <
          (cursor.value(*steps_[open].rows) - 1) * lines_of_block(steps_, open))
        return;
    }
    PartialLayout next{steps_, cursors_, state.open, state.slots, state.cost + cost};
    for (std::size_t position = 0; !step.rows && position < step.singles; ++position) {
      const Slot slot{static_cast<std::uint8_t>(index), static_cast<std::uint8_t>(position)};
      const auto can_count = [&](const Cursor& cursor) {
        return cursor.value({Count::Form::single, slot}) >= 0;
      };
      if (std::ranges::all_of(next.cursors, can_count)) next.slots.push_back(slot);
    }
    if (next.slots.size() > kMostSlots)
      next.slots.erase(next.slots.begin() + kMostSlots / 2, next.slots.end() - kMostSlots / 2);
    push(std::move(next));
  }

  void open_block(const PartialLayout& state, const PricedCount& rows) {
    if (state.open.size() == kMostNesting || std::ranges::min(rows.values) == 0 ||
        rows.count.form != Count::Form::single || rows.count.scale != 1 || rows.count.offset != 0)
      return;
    PartialLayout next = state;
    next.open.push_back(next.steps.size());
    for (Cursor& cursor : next.cursors)
      cursor.line_of[next.steps.size()] = static_cast<std::uint32_t>(cursor.line);

    next.steps.push_back({Step::Kind::open, rows.count});
    next.cost += rows.cost + (could_count_cases(state) ? 0.8 : 2);
    // A block that stands once in every sample fits whatever follows.
    if (std::ranges::max(rows.values) == 1) next.cost += 2;
    push(std::move(next));
  }

  void close_block(const PartialLayout& state) {
    const std::size_t open = state.open.back();
    // A block of one plain line is the same as rows of that line.
    if (state.steps.size() == open + 1 || (state.steps.size() == open + 2 && !state.steps.back().rows))
      return;
    PartialLayout next = state;
    next.open.pop_back();
    next.steps.push_back({Step::Kind::close});
    for (Cursor& cursor : next.cursors) {
      cursor.line = cursor.line_of[open];
      if (!follow(next.steps, open, cursor)) return;
    }
    std::erase_if(next.slots, [&](Slot slot) { return slot.step > open; });
    push(std::move(next));
  }

  void push(PartialLayout state) {
    const double cost = state.cost;
    queue_.emplace(cost, std::move(state));
  }

  bool of_cases_ = false;
  std::size_t tries_ = 0;
  double caution_;  ///< A statement will show which counts fit only by chance.
  std::multimap<double, PartialLayout> queue_;
  std::map<std::vector<std::size_t>, std::size_t> visits_;
  std::vector<Step> steps_;  ///< These two save allocations, since most steps that are tried do not fit.
  std::vector<Cursor> cursors_;
};

}  // namespace

std::vector<Layout> layouts_of(const std::vector<Sample>& samples, bool has_statement) {
  // A block shows whether it fits only at its end. So that other layouts cannot use up the effort before
  // that, those of several cases get a search of their own.
  std::vector<Layout> all = LayoutSearch(has_statement).run(samples, false, kUsualTries);
  const bool has_likely = !all.empty() && all[0].cost < kLikely;
  for (Layout& layout : LayoutSearch(has_statement).run(samples, true, has_likely ? kUsualTries : kMostTries))
    all.push_back(std::move(layout));
  if (all.empty()) return LayoutSearch(has_statement).run(samples, false, kMostTries);
  std::ranges::stable_sort(all, {}, &Layout::cost);
  return all;
}

}  // namespace gavel::infer
