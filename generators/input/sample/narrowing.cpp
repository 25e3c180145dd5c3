#include "generators/input/sample/narrowing.hpp"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include "generators/input/language/parser.hpp"
#include "generators/input/sample/interval_analysis.hpp"

namespace gavel::input {
namespace {

/// Copies one end of a pin into `pool`, with `min` and `max` replaced by the bounds of the pinned field.
const Expr* with_bounds_filled_in(const Expr* expr, ExprPool& pool) {
  if (expr == nullptr) return nullptr;
  if (expr->is_constant()) return pool.constant(expr->value);
  if (expr->op == Op::kLowest) return expr->node->as<Field>().lower;
  if (expr->op == Op::kHighest) return expr->node->as<Field>().upper;
  if (expr->op == Op::kVariable) return pool.variable(expr->node);
  return pool.make(expr->op, with_bounds_filled_in(expr->a, pool), with_bounds_filled_in(expr->b, pool),
                   with_bounds_filled_in(expr->c, pool));
}

void tighten(Field& field, const SamplingHint& hint, ExprPool& pool) {
  const Expr* low = with_bounds_filled_in(hint.low, pool);
  const Expr* high = with_bounds_filled_in(hint.high, pool);
  field.lower = pool.make(Op::kMax, field.lower, low);
  field.upper = pool.make(Op::kMin, field.upper, high);
  field.narrowed_to = hint.pin->value;
}

void refuse_shapes(const Grammar& grammar, const SamplingHints& hints, const Recipe& pins) {
  for (const auto& node : grammar.nodes) {
    if (hints[*node].shape.index() == 0 && hints[*node].phases.empty()) continue;
    const Pin& pin = *std::ranges::find(pins.pins, node->text, &Pin::key);
    throw UserError(pin.place,
                    in_quotes(pin.value) + " is a shape, which does not narrow " + in_quotes(pin.key),
                    "give a value or a range, such as 1..30");
  }
}

void refuse_empty_ranges(const Grammar& grammar, const SamplingHints& hints) {
  const WalkState state(grammar);
  const SamplingHints none(grammar);
  IntervalAnalysis intervals(grammar, state, none);
  for (const Field* field : grammar.fields) {
    const Pin* pin = hints[*field].pin;
    if (pin == nullptr || intervals.range(field->lower).low <= intervals.range(field->upper).high) continue;
    throw UserError(pin->place, "no value of " + bounds_text(*field) + " is possible",
                    "choose a range that its bounds and the other pins allow");
  }
}

}  // namespace

Description narrowed(const Description& description, const Recipe& pins) {
  if (pins.pins.empty()) return description;
  std::unique_ptr<Grammar> grammar = parse_grammar(description.text(), description.grammar().origin);
  const SamplingHints hints(*grammar, pins);
  refuse_shapes(*grammar, hints, pins);
  for (Field* field : grammar->fields) {
    if (hints[*field].low != nullptr) tighten(*field, hints[*field], grammar->pool);
  }
  refuse_empty_ranges(*grammar, hints);
  GrammarBuilder(*grammar).finish();
  std::string comment = "# narrowed to " + pins.text();
  std::ranges::replace(comment, '\n', ' ');
  grammar->text += "\n" + comment + "\n";
  return Description(std::move(grammar));
}

}  // namespace gavel::input
