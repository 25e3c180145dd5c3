#include "judge/infer/layout/variables.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace gavel::infer {
namespace {

constexpr std::size_t kMostTags = 9;

template <typename Measure>
Interval extremes_of(const std::vector<const Token*>& tokens, Measure measure) {
  Interval range{unbounded().high, unbounded().low};
  for (const Token* token : tokens) {
    const auto value = static_cast<long double>(measure(*token));
    range = {std::min(range.low, value), std::max(range.high, value)};
  }
  return range;
}

/// Digits are a string, and not a number, if a count gives their length too often for that to be chance.
bool has_counted_length(const Variable& variable) {
  if (variable.lengths.empty() || variable.array) return false;
  const Interval lengths = variable.lengths_seen();
  return lengths.high >= 5 || (lengths.high >= 3 && variable.seen.size() >= 2) ||
         (lengths.high >= 2 && lengths.low < lengths.high && variable.seen.size() >= 5);
}

ValueType type_of(const Variable& variable) {
  if (variable.has_any(Token::Kind::text) || variable.has_any(Token::Kind::digits)) return ValueType::text;
  if (variable.has_any(Token::Kind::real)) return ValueType::real;
  const bool bits = std::ranges::all_of(variable.seen, [](const Token* token) {
    return token->text.find_first_not_of("01") == std::string_view::npos;
  });
  const bool binary_string =
      bits && variable.lengths_seen().high >= 4 && std::ranges::any_of(variable.seen, [](const Token* token) {
        return token->text.size() > 2 && token->text.find('1', 1) != std::string_view::npos;
      });
  return has_counted_length(variable) || binary_string ? ValueType::text : ValueType::integer;
}

class SampleReader {
 public:
  explicit SampleReader(const Layout& layout) : steps_(layout.steps), reading_{layout} {
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < steps_.size(); ++at) {
      if (steps_[at].kind == Step::Kind::close) open.pop_back();
      blocks_.push_back(open);
      if (steps_[at].kind == Step::Kind::open) open.push_back(at);
    }
  }

  void read(const Sample& sample) {
    std::string& input = reading_.inputs.emplace_back();
    Cursor cursor{&sample};
    follow(steps_, 0, cursor, [&](std::size_t step, const SampleLine& line, const Cursor& at) {
      take(step, line, at);
      if (steps_[step].kind == Step::Kind::text) {
        input += line.whole.text;
      } else {
        for (const Token& token : line.tokens)
          (input += &token == line.tokens.data() ? "" : " ") += token.text;
      }
      input += '\n';
    });
  }

  std::optional<Reading> finish() && {
    if (!sound_) return std::nullopt;
    for (auto& [place, variable] : found_) {
      variable.type = type_of(variable);
      const bool numbers = variable.has_any(Token::Kind::integer) || variable.has_any(Token::Kind::real);
      if (numbers && variable.has_any(Token::Kind::text)) reading_.layout.cost += 1;
      if (variable.type == ValueType::text && has_counted_length(variable)) reading_.layout.cost -= 0.7;
      reading_.variables.push_back(std::move(variable));
    }
    return std::move(reading_);
  }

 private:
  void take(std::size_t index, const SampleLine& line, const Cursor& cursor) {
    const Step& step = steps_[index];
    if (step.kind == Step::Kind::text) return note(index, "", 0, line.whole, cursor, cursor.row == 1);
    std::string tag;
    if (step.kind == Step::Kind::choice) {
      const Token& first = line.tokens[0];
      tag = first.text;
      auto& widths = widths_[index];
      sound_ &= widths.emplace(tag, line.tokens.size()).first->second == line.tokens.size() &&
                widths.size() <= kMostTags && (first.kind == Token::Kind::text || tag.size() == 1);
      if (!sound_) return;
    }
    const std::size_t singles = step.kind == Step::Kind::choice ? line.tokens.size() : step.singles;
    for (std::size_t at = 0; at < line.tokens.size(); ++at) {
      const bool starts = at < singles ? cursor.row == 1 : at == singles;
      note(index, at == 0 ? "" : tag, std::min(at, singles), line.tokens[at], cursor, starts);
    }
  }

  void note(std::size_t index, const std::string& tag, std::size_t position, const Token& token,
            const Cursor& cursor, bool starts) {
    const auto [entry, is_new] = found_.try_emplace({index, tag, position});
    Variable& variable = entry->second;
    if (is_new) {
      const Step& step = steps_[index];
      variable = {.step = index,
                  .position = position,
                  .array = position == step.singles ? step.array : std::nullopt,
                  .rows = step.rows,
                  .blocks = blocks_[index],
                  .is_tag = step.kind == Step::Kind::choice && position == 0,
                  .tag = tag,
                  .lengths = counts_before(index, position)};
    }
    if (starts || is_new) variable.starts.push_back(variable.seen.size());
    variable.seen.push_back(&token);
    std::erase_if(variable.lengths,
                  [&](const Count& count) { return cursor.value(count) != std::ssize(token.text); });
  }

  /// The counts that could give the length of a string, those of the nearest line first.
  std::vector<Count> counts_before(std::size_t index, std::size_t position) const {
    std::vector<Count> counts;
    for (const auto& [scale, offset] : {std::pair(1, 0), {1, -1}, {2, 0}}) {
      for (std::size_t at = index + 1; at-- > 0;) {
        const bool visible = blocks_[at].size() <= blocks_[index].size() &&
                             std::equal(blocks_[at].begin(), blocks_[at].end(), blocks_[index].begin());
        if (!visible || (steps_[at].rows && at != index)) continue;
        for (std::size_t single = 0; single < std::min(steps_[at].singles, at == index ? position : SIZE_MAX);
             ++single)
          counts.push_back({Count::Form::single,
                            {static_cast<std::uint8_t>(at), static_cast<std::uint8_t>(single)},
                            {},
                            scale,
                            offset});
      }
    }
    if (const std::optional<Count>& rows = steps_[index].rows) {
      counts.push_back({Count::Form::row});
      if (rows->form == Count::Form::single)
        counts.push_back({Count::Form::rest, rows->a, {}, 1, rows->offset + 1});
    }
    return counts;
  }

  const std::vector<Step>& steps_;
  std::vector<std::vector<std::size_t>> blocks_;
  std::map<std::tuple<std::size_t, std::string, std::size_t>, Variable> found_;
  std::map<std::size_t, std::map<std::string, std::size_t>>
      widths_;  ///< Of each tag's lines, in each choice.
  Reading reading_;
  bool sound_ = true;
};

}  // namespace

bool Variable::has_only(Token::Kind kind) const {
  return std::ranges::all_of(seen, [&](const Token* token) { return token->kind == kind; });
}

bool Variable::has_any(Token::Kind kind) const {
  return std::ranges::any_of(seen, [&](const Token* token) { return token->kind == kind; });
}

Interval Variable::values_seen() const {
  return extremes_of(seen, [](const Token& token) { return token.value; });
}

Interval Variable::lengths_seen() const {
  return extremes_of(seen, [](const Token& token) { return token.text.size(); });
}

std::vector<std::span<const Token* const>> Variable::runs() const {
  std::vector<std::span<const Token* const>> all;
  for (std::size_t at = 0; at < starts.size(); ++at)
    all.push_back(std::span(seen).subspan(
        starts[at], (at + 1 < starts.size() ? starts[at + 1] : seen.size()) - starts[at]));
  return all;
}

std::size_t Reading::variable_at(Slot slot) const {
  return std::ranges::find_if(variables,
                              [&](const Variable& variable) {
                                return variable.step == slot.step && variable.position == slot.position;
                              }) -
         variables.begin();
}

bool Reading::gives_count(std::size_t variable) const {
  const auto names = [&](const std::optional<Count>& count) {
    return count && count->has_slot() && variable_at(count->a) == variable;
  };
  const auto has_as_length = [&](const Variable& other) {
    return other.type == ValueType::text && !other.lengths.empty() && names(other.lengths[0]);
  };
  return std::ranges::any_of(variables, has_as_length) ||
         std::ranges::any_of(layout.steps,
                             [&](const Step& step) { return names(step.rows) || names(step.array); });
}

bool Reading::counts_block(std::size_t variable) const {
  return std::ranges::any_of(layout.steps, [&](const Step& step) {
    return step.kind == Step::Kind::open && variable_at(step.rows->a) == variable;
  });
}

Formula Reading::formula_of(const Count& count) const {
  using enum Count::Form;
  if (count.form == to_end) return {Formula::Kind::name, "rows"};
  if (count.form == constant) return number_formula(count.offset);
  const Formula row_number{Formula::Kind::name, "i"};
  Formula form = count.form == row ? row_number : variable_formula(variable_at(count.a));
  if (count.form == product && count.a == count.b) {
    form = binary(form, "^", number_formula(2));
  } else if (count.has_two_slots()) {
    const char* op = count.form == sum          ? "+"
                     : count.form == difference ? "-"
                     : count.form == product    ? "*"
                                                : "/";
    form = binary(form, op, variable_formula(variable_at(count.b)));
  }
  if (count.form == power) form = binary(number_formula(2), "^", form);
  if (count.form == pairs) form = binary(binary(form, "*", plus(form, -1)), "/", number_formula(2));
  if (count.form == rest) form = binary(form, "-", row_number);
  return plus(count.scale == 1 ? form : binary(number_formula(count.scale), "*", form), count.offset);
}

std::optional<Reading> read_samples(const Layout& layout, const std::vector<Sample>& samples) {
  SampleReader reader(layout);
  for (const Sample& sample : samples) reader.read(sample);
  return std::move(reader).finish();
}

}  // namespace gavel::infer
