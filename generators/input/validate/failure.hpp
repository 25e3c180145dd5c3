#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "generators/input/language/range.hpp"
#include "generators/input/language/scanner.hpp"
#include "generators/input/validate/walk_state.hpp"

namespace gavel::input {

/// Why a walk stopped. Most failures are never shown, so explain() makes the text only on demand.
struct Failure {
  enum class Cause {
    kNoValue,
    kOutside,
    kOrder,
    kRepeat,
    kRepeatedRow,
    kCount,
    kFault,
    kUnmet,
    kEdge,
    kGraph,
    kFixed,
    kStructure,
    kSentinel,
    kRunsTogether
  };

  Cause cause = Cause::kNoValue;
  const Node* node = nullptr;
  const char* detail = nullptr;
  Int value = 0;
  Range bounds = {};
};

/// The most rows in one loop.
inline constexpr Int kMostRows = 200'000'000;

/// A field's name with the indices of its present value: "x[1296]".
inline std::string element_name(const Field& field, const WalkState& state) {
  if (field.scope == nullptr) return field.text;
  const auto index = [&](const Loop& loop) { return "[" + number_text(state[loop].value) + "]"; };
  if (field.type == Field::Type::kLength) return field.text;
  return field.text + index(*field.scope) + (field.scope == field.loop ? "" : index(*field.loop));
}

inline std::string value_text(const Field& field, Int value) {
  if (field.words.empty()) return number_text(value, field.decimals);
  return in_quotes(field.words[static_cast<std::size_t>(value)]);
}

/// Lists the values that decided a condition, as in " (n is 5, sum is 7)".
inline std::string values_in(const Expr* condition, WalkState& state) {
  std::vector<const Node*> named;
  std::string text;
  each_part(condition, [&](const Expr& part) {
    if (part.op != Op::kVariable || std::count(named.begin(), named.end(), part.node) != 0) return;
    named.push_back(part.node);
    const Node& node = *part.node;
    const Int value = state[node].value;
    text += text.empty() ? " (" : ", ";
    if (node.kind == NodeKind::kField) {
      text += element_name(node.as<Field>(), state) + " is " + value_text(node.as<Field>(), value);
    } else if (node.kind == NodeKind::kLoop) {
      text += node.as<Loop>().index_name + " is " + number_text(value);
    } else if (node.kind == NodeKind::kCounter) {
      text += node.text + " is " + number_text(value, node.as<Counter>().decimals);
    } else {
      text += node.text + " is " + number_text(value, node.as<Aggregate>().decimals);
    }
  });
  return text.empty() ? text : text + ")";
}

inline std::string values_in(const Check& check, WalkState& state) {
  if (check.indices.empty()) return values_in(check.condition, state);
  std::string text;
  for (const auto& [name, value] : check.indices)
    text += (text.empty() ? " (" : ", ") + name + " is " + number_text(state.evaluate(value));
  return text + ")";
}

inline std::string explain_field(const Failure& failure, const WalkState& state) {
  const auto& field = failure.node->as<Field>();
  const std::string name = element_name(field, state);
  const auto bounds = [&] {
    return number_text(failure.bounds.low, field.decimals) + ".." +
           number_text(failure.bounds.high, field.decimals);
  };
  if (failure.cause == Failure::Cause::kNoValue) {
    const std::string spelled =
        field.lower_text.empty() ? bounds() : field.lower_text + ".." + field.upper_text;
    return "no value of " + field.text + (field.words.empty() ? " in " + spelled : "") + " fits";
  }
  const std::string is = (field.rows == nullptr ? name : "the number of repetitions") + " is " +
                         value_text(field, failure.value);
  if (failure.cause == Failure::Cause::kFixed) {
    const Int row = state[*field.scope].value;
    const Int column = state[*field.loop].value;
    const std::string other = field.text + "[" + number_text(column) + "][" + number_text(row) + "]";
    return is + ", but " + (row == column ? "the diagonal" : other) + " is " +
           value_text(field, failure.bounds.low) + (row == column ? "" : " and the matrix is symmetric");
  }
  if (failure.cause == Failure::Cause::kOutside && field.computed && field.narrowed_to.empty())
    return is + ", but " + field.lower_text + " is " + number_text(failure.bounds.low);
  if (failure.cause == Failure::Cause::kOutside && !field.words.empty() && !field.narrowed_to.empty())
    return is + ", but " + field.text + " is narrowed to " + field.narrowed_to;
  if (failure.cause == Failure::Cause::kOutside)
    return is + (field.rule.empty() ? ", outside " + bounds() : ", but " + field.rule);
  if (failure.cause == Failure::Cause::kRepeat)
    return is + " again, but the values of " + field.text + " must be distinct";
  const bool rising = field.order == Field::Order::kRising;
  const char* order =
      field.distinct ? (rising ? "increasing" : "decreasing") : (rising ? "sorted" : "sorted in reverse");
  return is + " after " + value_text(field, state[field].value) + ", but " + field.text + " must be " + order;
}

/// Puts a failure into words. `state` must be as the walk left it.
inline std::string explain(const Failure& failure, WalkState& state) {
  const Node& node = *failure.node;
  switch (failure.cause) {
    case Failure::Cause::kRepeatedRow:
      return "row " + number_text(state[node].done + 1) + " of " + in_quotes(node.text) +
             " is the same as row " + number_text(failure.value) + ", but the rows must be distinct";
    case Failure::Cause::kCount:
      return in_quotes(node.text) + " would have " + number_text(failure.value) + " rows or elements" +
             (failure.value < 0 ? "" : ", over the limit of " + number_text(kMostRows));
    case Failure::Cause::kFault:
      return "an expression in " + in_quotes(node.text) + " has no value: " + failure.detail;
    case Failure::Cause::kUnmet:
      return "'" + node.text + "' does not hold" + values_in(node.as<Check>(), state);
    case Failure::Cause::kStructure:
      return failure.detail;
    case Failure::Cause::kSentinel:
      return "a row of " + in_quotes(node.text) + " reads as the end of the rows";
    case Failure::Cause::kRunsTogether:
      return in_quotes(node.text) + " would read as part of the value before it";
    case Failure::Cause::kEdge: {
      const Graph& graph = *node.parent->as<Loop>().graph;
      return "edge " + number_text(state[*node.parent].value) + " of " + node.text + ", " +
             number_text(state[*graph.from].value) + " " + number_text(state[*graph.to].value) + ", " +
             failure.detail;
    }
    case Failure::Cause::kGraph:
      return "the graph " + node.text + " " + failure.detail;
    default:
      return explain_field(failure, state);
  }
}

}  // namespace gavel::input
