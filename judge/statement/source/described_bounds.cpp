#include "judge/statement/source/described_bounds.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <functional>
#include <utility>
#include <vector>

#include "judge/infer/text/formula_parser.hpp"
#include "judge/infer/text/matching.hpp"

namespace gavel::statement {
namespace {

using FieldValues = std::function<infer::Interval(const input::Field&)>;

/// The range of an expression, given those of the fields. Reals are in their own units.
infer::Interval range_of(const input::Expr* expr, const FieldValues& values) {
  using input::Op;
  if (expr->is_constant())
    return {static_cast<long double>(expr->value), static_cast<long double>(expr->value)};
  if (const input::Field* field = field_in(*expr)) return values(*field);
  if (expr->op == Op::kLengthOf) return range_of(expr->a, values);
  constexpr std::pair<Op, const char*> kOperations[] = {
      {Op::kAdd, "+"},   {Op::kSubtract, "-"}, {Op::kMultiply, "*"}, {Op::kDivide, "/"},
      {Op::kPower, "^"}, {Op::kMin, "min"},    {Op::kMax, "max"}};
  const auto* operation = std::ranges::find(kOperations, expr->op, &std::pair<Op, const char*>::first);
  if (operation == std::end(kOperations)) return infer::unbounded();
  return infer::interval_of(
      infer::binary(infer::variable_formula(0), operation->second, infer::variable_formula(1)),
      [&](const infer::Formula& leaf) { return range_of(leaf.variable == 0 ? expr->a : expr->b, values); });
}

infer::Interval whole_range(const input::Field& field, int depth) {
  if (depth == 0) return infer::unbounded();
  const FieldValues others = [&](const input::Field& other) { return whole_range(other, depth - 1); };
  return {range_of(field.lower, others).low, range_of(field.upper, others).high};
}

/// The `require sum(x) <= …` of a field, or null.
const input::Check* bound_on_sum(const input::Grammar& grammar, const input::Field& field) {
  const input::Check* found = nullptr;
  for (const auto& node : grammar.nodes) {
    if (node->kind != input::NodeKind::kCheck) continue;
    const input::Expr* test = node->as<input::Check>().condition;
    if (test->op != input::Op::kLessEqual || !test->b->is_constant() || test->a->op != input::Op::kVariable ||
        test->a->node->text != "sum(" + field.text + ")")
      continue;
    if (found != nullptr) return nullptr;
    found = &node->as<input::Check>();
  }
  return found;
}

bool is_same_ignoring_case(std::string_view one, std::string_view other) {
  return std::ranges::equal(
      one, other, [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); });
}

/// The operands of the `min` that is an upper bound, or of the `max` that is a lower one.
void add_parts_of_bound(const input::Expr* bound, Side side, std::vector<const input::Expr*>& parts) {
  parts.push_back(bound);
  if (bound->op != (side == Side::upper ? input::Op::kMin : input::Op::kMax)) return;
  add_parts_of_bound(bound->a, side, parts);
  add_parts_of_bound(bound->b, side, parts);
}

/// A comparison of sums and products bounds a value from one side only.
bool may_bound(const input::Check& check, const input::Field& field, Side side) {
  using input::Op;
  // A rule on elements reads the size of their array, and does not bound it.
  if (!infer::has(infer::replaced(check.text, R"(\[[^\]]*\])", ""),
                  "(?<!\\w)\\Q" + field.text + "\\E(?!\\w)"))
    return false;
  const input::Expr* condition = check.condition;
  const bool is_monotone = (condition->op == Op::kLess || condition->op == Op::kLessEqual) &&
                           !any_part(condition, [](const input::Expr& part) {
                             return part.op == Op::kSubtract || part.op == Op::kDivide || part.op == Op::kAbs;
                           });
  return mentions(!is_monotone ? condition : side == Side::upper ? condition->a : condition->b, &field);
}

}  // namespace

std::optional<Quantity> quantity_named(const input::Grammar& grammar, const infer::Formula& term) {
  using Kind = infer::Formula::Kind;
  if (term.is(Kind::call, "sum")) {
    const std::optional<Quantity> inner = quantity_named(grammar, term.parts[0]);
    return inner && !inner->is_sum ? std::optional(Quantity{inner->field, true}) : std::nullopt;
  }
  const bool is_length = term.is(Kind::call, "abs");
  const infer::Formula& name = is_length ? term.parts[0] : term;
  if (name.kind != Kind::name) return std::nullopt;
  const bool is_numbered = !name.index.empty() && !infer::is_generic_index(name.index);
  const std::string wanted = is_length     ? "len(" + name.text + ")"
                             : is_numbered ? name.text + name.index
                                           : name.text;
  std::vector<const input::Field*> exact;
  std::vector<const input::Field*> alike;
  for (const input::Field* field : grammar.fields) {
    const std::string_view own = std::string_view(field->text).substr(field->text.find('.') + 1);
    // An n_i is not the n that stands once.
    if (field->hidden || (!is_length && !is_numbered && !name.index.empty() && field->loop == nullptr))
      continue;
    if (own == wanted) exact.push_back(field);
    // A statement may well have a number R beside an array r.
    if (is_same_ignoring_case(own, wanted) && (field->declaration == field || !name.index.empty()))
      alike.push_back(field);
  }
  const std::vector<const input::Field*>& fields = exact.empty() ? alike : exact;
  if (fields.size() != 1 || !fields[0]->words.empty() || wanted == "i" || wanted == "j") return std::nullopt;
  return Quantity{fields[0]};
}

long double extreme_of(const Quantity& quantity, Side side) {
  const infer::Interval range = whole_range(*quantity.field, 5);
  return (side == Side::lower ? range.low : range.high) / std::pow(10.0L, quantity.field->decimals);
}

std::optional<long double> excess_over_description(const input::Grammar& grammar, const Quantity& quantity,
                                                   Side side, const infer::Formula& limit, bool is_strict) {
  const input::Field& field = *quantity.field;
  const long double outwards = side == Side::upper ? 1 : -1;
  const long double step = std::pow(10.0L, -field.decimals);
  const auto excess = [&](long double typed, long double own) -> std::optional<long double> {
    const long double amount = (typed - own) * outwards - (is_strict ? step : 0);
    if (!std::isfinite(amount)) return std::nullopt;
    // A real's strict bound is often described as a weak one.
    return std::abs(amount) < step * (field.decimals > 0 ? 1.5L : 0.5L) ? 0 : amount;
  };
  if (quantity.is_sum) {
    const input::Check* check =
        side == Side::upper && limit.is_constant() ? bound_on_sum(grammar, field) : nullptr;
    return check == nullptr
               ? std::nullopt
               : excess(infer::value_of(limit), static_cast<long double>(check->condition->b->value) * step);
  }
  const input::Expr* bound = side == Side::upper ? field.upper : field.lower;
  std::vector<const input::Expr*> parts;
  add_parts_of_bound(bound, side, parts);
  if (limit.is_constant()) {
    const long double typed = infer::value_of(limit);
    // The bounds of a prime have been moved inwards, so the bound as it is written counts too.
    std::size_t start = 0;
    const auto written =
        infer::read_formula(side == Side::upper ? field.upper_text : field.lower_text, start);
    if (start == (side == Side::upper ? field.upper_text : field.lower_text).size() && written &&
        written->is_constant() && excess(typed, infer::value_of(*written)) == 0)
      return 0;
    // In `1 <= l <= r`, the 1 bounds r too, although its own bound is l.
    const std::optional<long double> amount = excess(typed, extreme_of(quantity, side));
    return !bound->is_constant() && amount > 0 ? std::nullopt : amount;
  }
  if (field.decimals > 0) return std::nullopt;
  // Two formulas are compared at values that are unlikely to make them agree by chance.
  const FieldValues chosen = [](const input::Field& other) {
    const long double value = 1009 + 202 * static_cast<long double>(other.first);
    return infer::Interval{value, value};
  };
  const infer::Interval typed = infer::interval_of(limit, [&](const infer::Formula& leaf) {
    const std::optional<Quantity> other = quantity_named(grammar, leaf);
    return other && !other->is_sum ? chosen(*other->field) : infer::unbounded();
  });
  for (const input::Expr* part : parts) {
    const infer::Interval own = range_of(part, chosen);
    if (own.low != own.high) return std::nullopt;
    if (excess(typed.low, own.low) == 0) return 0;
  }
  if (typed.low != typed.high) return std::nullopt;
  // A constant bound cannot follow an earlier value, so it lets through what the statement rules out.
  if (bound->is_constant()) return -1;
  // The statement's `l <= r` is true of an r in l+1..n, and its `l <= n` of an l in 1..r, so only like is
  // held against like.
  const bool same_values = !limit.contains([&](const infer::Formula& leaf) {
    const std::optional<Quantity> other = quantity_named(grammar, leaf);
    return other && !mentions(bound, other->field);
  });
  return same_values ? excess(typed.low, range_of(bound, chosen).low) : std::nullopt;
}

bool has_further_rules(const input::Grammar& grammar, const Quantity& quantity, Side side) {
  const input::Field& field = *quantity.field;
  if (quantity.is_sum) return false;
  return field.implied != nullptr || std::ranges::any_of(grammar.nodes, [&](const auto& node) {
           if (node->kind == input::NodeKind::kCheck)
             return may_bound(node->template as<input::Check>(), field, side);
           if (node->kind != input::NodeKind::kLoop) return false;
           const auto& loop = node->template as<input::Loop>();
           return (loop.graph && (field.vertex || (!loop.graph->tree && mentions(loop.count, &field)))) ||
                  (loop.geometry && field.coordinate &&
                   loop.geometry->kind == input::Geometry::Kind::kIntervals);
         });
}

std::string described(const input::Grammar& grammar, const Quantity& quantity) {
  if (quantity.is_sum) return bound_on_sum(grammar, *quantity.field)->text;
  return quantity.field->lower_text.empty() ? "other bounds for " + quantity.field->text
                                            : bounds_text(*quantity.field);
}

}  // namespace gavel::statement
