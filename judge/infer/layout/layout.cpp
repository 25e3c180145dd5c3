#include "judge/infer/layout/layout.hpp"

#include <algorithm>

namespace gavel::infer {
namespace {

bool follow_line(const Step& step, std::size_t index, Cursor& cursor, const LineVisitor& visit) {
  static const SampleLine kLeftOut{Token(""), {}};
  const SampleLine* line = cursor.lines_left() == 0 ? &kLeftOut : &(*cursor.sample)[cursor.line];
  const std::size_t width = line->tokens.size();
  cursor.line_of[index] = static_cast<std::uint32_t>(cursor.line);
  if (step.kind == Step::Kind::values) {
    if (width < step.singles) return false;
    const bool to_end = step.array && step.array->form == Count::Form::to_end;
    const long elements = to_end ? std::max<long>(1, width) : step.array ? cursor.value(*step.array) : 0;
    if (step.array && step.singles == 0 && elements == 0 && width > 0) line = &kLeftOut;
    if (elements < 0 || line->tokens.size() != step.singles + static_cast<std::size_t>(elements))
      return false;
    if (line == &kLeftOut && !step.array) return false;
  } else if (width == 0) {
    return false;
  }
  if (visit) visit(index, *line, cursor);
  if (line != &kLeftOut) ++cursor.line;
  return true;
}

std::size_t closing_step(const std::vector<Step>& steps, std::size_t open) {
  std::size_t at = open + 1;
  while (steps[at].kind != Step::Kind::close)
    at = (steps[at].kind == Step::Kind::open ? closing_step(steps, at) : at) + 1;
  return at;
}

}  // namespace

long Cursor::value(const Count& count) const {
  constexpr long kLargest = 10'000'000;
  const auto operand = [&](Slot slot) -> long {
    const Token& found = token(slot);
    return found.kind == Token::Kind::integer && found.value >= 0 && found.value <= kLargest
               ? static_cast<long>(found.value)
               : -1;
  };
  using enum Count::Form;
  if (count.form == to_end) return static_cast<long>(lines_left());
  const long a = count.has_slot() ? operand(count.a) : 0;
  const long b = count.has_two_slots() ? operand(count.b) : 0;
  if (a < 0 || b < 0 || (count.form == power && a > 30) || (count.form == quotient && b == 0)) return -1;
  const long form = count.form == product            ? a * b
                    : count.form == difference       ? a - b
                    : count.form == quotient         ? a / b
                    : count.form == power            ? 1L << a
                    : count.form == pairs            ? a * (a - 1) / 2
                    : count.form == Count::Form::row ? this->row
                    : count.form == rest             ? a - this->row
                                                     : a + b;
  return count.scale * form + count.offset;
}

bool follow(const std::vector<Step>& steps, std::size_t first, Cursor& cursor, const LineVisitor& visit) {
  for (std::size_t at = first; at < steps.size() && steps[at].kind != Step::Kind::close; ++at) {
    const Step& step = steps[at];
    const long rows = step.rows ? cursor.value(*step.rows) : 1;
    if (rows < 0 || static_cast<std::size_t>(rows) > cursor.lines_left() + 1) return false;
    const bool block = step.kind == Step::Kind::open;
    for (long row = 1; row <= rows; ++row) {
      cursor.row = row;
      if (!(block ? follow(steps, at + 1, cursor, visit) : follow_line(step, at, cursor, visit)))
        return false;
    }
    if (block) at = closing_step(steps, at);
  }
  return true;
}

}  // namespace gavel::infer
