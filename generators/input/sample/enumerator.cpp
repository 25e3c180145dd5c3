#include "generators/input/sample/enumerator.hpp"

#include <algorithm>
#include <vector>

#include "checkers/counting.hpp"
#include "checkers/word_list.hpp"
#include "generators/input/sample/field_roles.hpp"
#include "generators/input/sample/sampling_plan.hpp"
#include "generators/input/sample/writing_walker.hpp"

namespace gavel::input {
namespace {

/// The enumeration ends at the first input that has more values than this.
constexpr std::size_t kMostValues = 1000;
/// It also ends at an input with more rows than this in all its loops, since rows need not have values.
constexpr std::size_t kMostRowsInAll = 100'000;
constexpr std::size_t kStepsInOneCall = 20'000;
/// After this many steps without an input, the conditions are taken to be too tight for enumeration.
constexpr std::size_t kMostStepsWithoutInput = 20'000'000;

std::string listed(const std::vector<std::string>& parts) {
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i)
    text += (i == 0 ? "" : i + 1 == parts.size() ? " and " : ", ") + parts[i];
  return text;
}

}  // namespace

/// Counts through inputs as through the numbers of a mixed-radix system, with one digit for each value. Each
/// walk repeats the digits of the last one, but raises the last digit that can rise and resets those after
/// it. Each field is limited to a window of values, and each round has wider windows than the one before. An
/// input is listed in the first round whose windows hold all its values.
struct Enumerator::Impl final : WritingWalker {
  explicit Impl(Description given)
      : WritingWalker(given.grammar()),
        description(std::move(given)),
        roles(grammar_),
        windows(grammar_.nodes.size()) {
    const std::vector<Range> small = hulls_with_sizes_in(3);
    for (const Field* field : grammar_.fields) {
      // A position needs no window, since small sizes keep it small. A window would only leave out some of
      // the trees or permutations of a size.
      const bool follows_size = roles.is_position(*field) && small[field->id].span() < 8;
      const bool few = field->type == Field::Type::kWord ||
                       (field->type == Field::Type::kLetter && field->words.size() <= 4);
      const bool follows_others = field->computed && !roles.is_size(*field);
      if (!follows_size && !follows_others && !field->vertex && !few) windowed.push_back(field);
    }
    texts.reset(0);
    widen();
  }

  struct Window {
    Range now = kEverything;
    Range before = kEverything;
  };

  struct Digit {
    Int value;
    Int last;
  };

  /// The window of a size when windows are `values` wide.
  Range size_window(const Field& size, Int values) const {
    const Range& hull = roles.hull(size);
    return hull.within({hull.low, std::max<Int>(hull.low, 1) + values - 1});
  }

  /// For each node, a range that holds its values while the sizes stay in windows that are `values` wide.
  std::vector<Range> hulls_with_sizes_in(Int values) const {
    SamplingHints limits(grammar_);
    ExprPool pool;
    for (const Field* size : roles.sizes()) {
      limits[*size].low = pool.constant(-kHuge);
      limits[*size].high = pool.constant(size_window(*size, values).high);
    }
    IntervalAnalysis intervals(grammar_, state_, limits);
    std::vector<Range> hulls(grammar_.nodes.size());
    for (const Field* field : grammar_.fields) hulls[field->id] = intervals.range(*field);
    return hulls;
  }

  void widen() {
    width += width < 10 ? 1 : width / 2;
    for (const Field* field : windowed) {
      Window& window = windows[field->id];
      window.before = window.now;
      window.now = roles.is_size(*field) ? size_window(*field, width) : roles.hull(*field).window(width);
    }
    clipped = false;
  }

  bool value(const Field& field, const Range& allowed, Int& result) override {
    const Window window = is_fixed(field) ? Window() : windows[field.id];
    ++steps;
    if (depth == digits.size()) {
      if (depth >= kMostValues) too_large = true;
      const Range range = allowed.within(window.now);
      clipped |= !allowed.empty() && (allowed.low < window.now.low || allowed.high > window.now.high);
      if (range.empty() || too_large) return false;
      digits.push_back({range.low, range.high});
    }
    Digit& digit = digits[depth++];
    while (depth == digits.size() && digit.value < digit.last && is_taken(field, digit.value)) ++digit.value;
    result = digit.value;
    is_new |= !window.before.contains(result);
    if (field.least_decimals == field.decimals) return write(field, result);
    // 0.5 and 0.50 are different inputs, so the number of decimals is a digit of its own.
    if (depth == digits.size()) digits.push_back({shortest_spelling(field, result).decimals, field.decimals});
    return write(field, result, static_cast<int>(digits[depth++].value));
  }

  bool enter(const Loop& loop) override {
    steps += state_[loop].count;
    rows += state_[loop].count;
    too_large |= state_[loop].count > kMostValues || rows > kMostRowsInAll;
    if (loop.geometry && loop.geometry->kind == Geometry::Kind::kPolygon && state_[loop].count < 3)
      return false;
    if (too_large || !loop.graph) return !too_large;
    const Int vertices = state_.evaluate(loop.graph->vertices);
    return graph_fits(*loop.graph, {vertices, vertices}, {state_[loop].count, state_[loop].count});
  }

  /// Raises the last digit that the last walk used and that can still rise. Returns false at the end of a
  /// round.
  bool advance() {
    digits.resize(depth);
    while (!digits.empty() && digits.back().value == digits.back().last) digits.pop_back();
    if (!digits.empty()) ++digits.back().value;
    return !digits.empty();
  }

  Step next(std::string& out) {
    for (steps = 0; !done && steps < kStepsInOneCall; ++steps) {
      rewind();
      depth = rows = 0;
      is_new = width == 1;
      const bool found = walk() && is_new && (!grammar_.has_hidden || texts.insert(KeyTable::key_of(text())));
      if (found) {
        out += text();
        ++inputs;
      }
      done = too_large;
      if (!done && !advance()) {
        // A stop in the middle of this would lose the input or repeat the round.
        const StopScope uninterrupted;
        end_round();
      }
      if (!found) continue;
      steps_without_input = 0;
      return Step::kInput;
    }
    steps_without_input += steps;
    done |= steps_without_input > kMostStepsWithoutInput;
    return done ? Step::kDone : Step::kBusy;
  }

  void end_round() {
    done = !clipped;
    if (inputs > 0) rounds.push_back({inputs, sentence(), done});
    if (!done) widen();
  }

  std::string window_text(const Field& field) const {
    const Range& window = windows[field.id].now;
    if (field.words.empty())
      return number_text(window.low, field.decimals) + ".." + number_text(window.high, field.decimals);
    std::string letters;
    for (Int i = window.low; i <= window.high; ++i) letters += field.words[static_cast<std::size_t>(i)];
    return in_quotes(letters);
  }

  /// Whether the numbers or letters that have no window stay within that of `example`. Only then may a
  /// sentence speak of "values" or "letters" without naming them.
  bool window_holds_the_rest(const Field& example) const {
    const std::vector<Range> hulls = hulls_with_sizes_in(width);
    const Range& window = windows[example.id].now;
    return std::ranges::all_of(grammar_.fields, [&](const Field* field) {
      if (field->diagonal != nullptr) return false;
      if (field->vertex || field->type != example.type || std::ranges::count(windowed, field) != 0)
        return true;
      const Range& hull = hulls[field->id];
      return field->words.empty() && example.decimals == 0 && window.contains(hull.low) &&
             window.contains(hull.high);
    });
  }

  std::string sentence() const {
    const std::string count = inputs == 1 ? "the 1 input" : "all " + with_commas(inputs) + " inputs";
    if (!clipped)
      return inputs == 1 ? "the only possible input" : "all " + with_commas(inputs) + " possible inputs";
    std::vector<std::string> parts;
    std::vector<const Field*> values;
    const auto add = [&](const std::string& part) {
      if (!is_one_of(part, parts)) parts.push_back(part);
    };
    bool alike = true;
    for (const Field* field : windowed) {
      const Range& window = windows[field->id].now;
      const bool whole = window.span() == roles.hull(*field).span();
      if (roles.is_size(*field) && !whole)
        add(field->text + " ≤ " + number_text(window.high, field->decimals));
      if (roles.is_size(*field)) continue;
      if (!whole) values.push_back(field);
      alike &= !whole && window_text(*field) == window_text(*values[0]);
    }
    if (alike && !values.empty() && window_holds_the_rest(*values[0])) {
      add((values[0]->words.empty() ? "values in " : "letters in ") + window_text(*values[0]));
    } else {
      for (const Field* field : values) add(field->text + " in " + window_text(*field));
    }
    return count + " with " + listed(parts);
  }

  Description description;
  FieldRoles roles;
  std::vector<const Field*> windowed;
  std::vector<Window> windows;
  Int width = 0;
  std::vector<Digit> digits;
  std::size_t depth = 0;
  std::size_t rows = 0;
  bool is_new = false;   ///< This walk has a value that no earlier round allowed.
  bool clipped = false;  ///< A window has excluded a value in this round.
  bool too_large = false;
  bool done = false;
  std::size_t steps = 0;
  std::size_t steps_without_input = 0;
  std::uint64_t inputs = 0;
  std::vector<Round> rounds;
  KeyTable texts;  ///< The inputs so far, if different hidden values can give the same one.
};

Enumerator::Enumerator(const Description& description) : state_(std::make_unique<Impl>(description)) {}
Enumerator::Enumerator(Enumerator&&) noexcept = default;
Enumerator& Enumerator::operator=(Enumerator&&) noexcept = default;
Enumerator::~Enumerator() = default;

Enumerator::Step Enumerator::next(std::string& out, const StopCondition& stop) {
  try {
    const StopScope scope(stop);
    return state_->next(out);
  } catch (const Stopped&) {
    // The digits have not advanced, so the next call walks the same input again.
    return Step::kBusy;
  }
}

Enumerator::Round Enumerator::finished(std::uint64_t checked) const {
  const auto after = std::ranges::upper_bound(state_->rounds, checked, {}, &Round::inputs);
  return after == state_->rounds.begin() ? Round{} : *std::prev(after);
}

}  // namespace gavel::input
