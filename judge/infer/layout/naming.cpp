#include "judge/infer/layout/naming.hpp"

#include <algorithm>
#include <set>

#include "judge/infer/text/matching.hpp"

namespace gavel::infer {
namespace {

/// The largest value that an `int` of the input language surely holds.
constexpr long double kLargestInteger = 1e37L;

bool is_within(const Interval& inner, const Interval& outer) {
  return outer.low <= inner.low && inner.high <= outer.high;
}

/// What the alignment needs to know of a variable, worked out once.
struct Outline {
  const Variable* variable;
  bool has_letters;
  bool has_values;
  Interval values;
  bool may_be_string;
};

double cost_of_pair(const Outline& outline, const Mention& mention) {
  const Variable& variable = *outline.variable;
  const bool may_be_string = outline.may_be_string;
  double cost = 0;
  if (mention.is_family && !variable.is_many() && !may_be_string) cost += variable.blocks.empty() ? 1.6 : 0.3;
  if (!mention.is_family && !mention.is_text && variable.array)
    cost += mention.index.empty() && !variable.rows ? 1.3 : 2;
  if (mention.is_matrix && !(variable.rows && (variable.array || may_be_string))) cost += 1.5;
  if (!mention.is_family && !mention.is_text && variable.rows) cost += 0.3;
  if (mention.is_text && variable.type != ValueType::text)
    cost += variable.array ? 1.5 : may_be_string ? 0 : 0.4;
  if (mention.is_number && !mention.is_text && outline.has_letters) cost += 3;
  // The diagonal of a matrix may be zero whatever its bounds are.
  const Interval bounds{mention.is_matrix ? std::min(mention.bounds.low, 0.0L) : mention.bounds.low,
                        mention.bounds.high};
  if (outline.has_values && !is_within(outline.values, bounds) &&
      !(may_be_string && mention.bounds.high <= 9))
    cost += 3;
  if (mention.starts_line && *mention.starts_line != (variable.position == 0))
    cost += mention.sentence ? 0.4 : 0.9;
  return cost;
}

double cost_of_no_name(const Variable& variable) {
  return variable.is_tag || !variable.tag.empty() ? 0.2 : variable.type == ValueType::text ? 0.5 : 1;
}

void take_name(Variable& variable, const Mention& mention) {
  variable.base = mention.base;
  variable.index = mention.index;
  variable.first_index = mention.first_index;
  variable.length_name = mention.length_name;
  variable.sentence = mention.sentence;
  const bool is_huge = mention.bounds.high > kLargestInteger && mention.bounds.high < unbounded().high;
  if (variable.has_only(Token::Kind::integer) && (variable.values_seen().low >= 0 || is_huge)) {
    const bool fits = mention.is_number && is_within(variable.values_seen(), mention.bounds);
    const bool digits_of_string = mention.is_family && !variable.is_many() && !variable.lengths.empty() &&
                                  variable.lengths_seen().high > 1;
    if (fits && !digits_of_string) variable.type = ValueType::integer;
    const bool run_together =
        !fits && !variable.array && mention.bounds.high <= 9 && variable.lengths_seen().high > 1;
    if (mention.is_number ? run_together || digits_of_string : mention.is_text || digits_of_string)
      variable.type = ValueType::text;
    if (is_huge) variable.type = ValueType::text;
  }
}

/// How far the counts of the layout are from those that the statement gives.
double cost_of_counts(const Reading& reading, const Mentions& mentions,
                      const std::vector<const Mention*>& paired) {
  double cost = 0;
  std::set<CountKey> used;
  const auto weigh = [&](const std::optional<Count>& count, bool of_array) {
    if (!count) return;
    const std::optional<CountKey> key = key_of_count(reading, *count);
    const bool stated = key && mentions.counts.contains(*key);
    // A few values on a line are mostly different things.
    if (of_array && count->form == Count::Form::constant && count->offset <= 4) {
      cost += 1.5;
      return;
    }
    cost += !stated ? 0.9 : used.insert(*key).second ? -1.5 : -0.3;
  };
  for (const Step& step : reading.layout.steps) {
    weigh(step.rows, false);
    weigh(step.array, true);
  }
  for (std::size_t at = 0; at < paired.size(); ++at) {
    const Variable& variable = reading.variables[at];
    // Rows of "three integers" are just that, even if some count is 3 in every sample.
    if (variable.rows && variable.array && variable.array->has_slot() &&
        mentions.widths.contains(static_cast<CountKey>(variable.seen.size()) / variable.starts.size()) &&
        !mentions.widths.contains(key_of_count(reading, *variable.array).value_or(-1)))
      cost += 2.5;
    const std::optional<Count>& own = variable.array ? variable.array : variable.rows;
    if (paired[at] != nullptr && paired[at]->count && own && variable.type != ValueType::text)
      cost += key_of_count(reading, *own) == paired[at]->count ? -0.5 : 1;
    for (const Count& length : variable.lengths) {
      const std::optional<CountKey> key = key_of_count(reading, length);
      if (variable.type == ValueType::text && key && mentions.counts.contains(*key) &&
          used.insert(*key).second)
        cost -= 1.5;
    }
  }
  return cost + static_cast<double>(std::ranges::count_if(mentions.sure_counts,
                                                          [&](CountKey key) { return !used.contains(key); }));
}

/// A line that is "in the same format" has the names of the last one like it, and so gets its rules.
void name_after_earlier_lines(Reading& reading) {
  const std::vector<Step>& steps = reading.layout.steps;
  for (Variable& variable : reading.variables) {
    if (!variable.base.empty()) continue;
    for (const Variable* other = &variable; other != reading.variables.data();) {
      --other;
      if (other->base.empty() || other->position != variable.position || other->type != variable.type ||
          other->array.has_value() != variable.array.has_value() ||
          other->rows.has_value() != variable.rows.has_value() ||
          steps[other->step].singles != steps[variable.step].singles)
        continue;
      variable.base = other->base;
      variable.index = other->index;
      break;
    }
  }
}

/// The letters that people use for such a variable, the most usual first.
std::string_view customary_names(const Reading& reading, std::size_t at) {
  const Variable& variable = reading.variables[at];
  if (variable.is_tag) return "to";
  if (variable.type == ValueType::text)
    return variable.rows && variable.position == 0 && !variable.lengths.empty() ? "gh" : "stw";
  if (reading.counts_block(at)) return "t";
  if (reading.gives_count(at)) return "nmqk";
  const bool alone_on_line = reading.layout.steps[variable.step].singles == 1 && variable.tag.empty();
  if (variable.array || (variable.rows && alone_on_line)) return "abcd";
  if (variable.rows) return "xyzwuv";
  if (reading.variables.size() == 1) return "n";
  return std::ranges::any_of(reading.variables, &Variable::is_many) ? "kxyz" : "abcdefgh";
}

}  // namespace

double name_variables(Reading& reading, const Mentions& mentions) {
  std::vector<Variable>& variables = reading.variables;
  const std::vector<Mention>& values = mentions.values;
  // cost[v][m] is the least cost of pairing the variables from v on with the mentions from m on.
  std::vector<std::vector<double>> cost(variables.size() + 1, std::vector<double>(values.size() + 1));
  std::vector<std::vector<double>> if_paired = cost;
  for (std::size_t m = values.size(); m-- > 0;) cost.back()[m] = cost.back()[m + 1] + values[m].weight;
  for (std::size_t v = variables.size(); v-- > 0;) {
    const Variable& variable = variables[v];
    const bool letters = variable.has_any(Token::Kind::text);
    const Outline outline{
        &variable, letters, !letters && !variable.has_any(Token::Kind::digits), variable.values_seen(),
        variable.type == ValueType::text || (!variable.lengths.empty() && variable.lengths_seen().high > 1)};
    cost[v].back() = cost[v + 1].back() + cost_of_no_name(variable);
    for (std::size_t m = values.size(); m-- > 0;) {
      // A doubtful mention is little better than no name.
      if_paired[v][m] =
          cost[v + 1][m + 1] + cost_of_pair(outline, values[m]) + (values[m].weight < 0.4 ? 0.3 : 0);
      cost[v][m] = std::min(
          {if_paired[v][m], cost[v + 1][m] + cost_of_no_name(variable), cost[v][m + 1] + values[m].weight});
    }
  }
  std::vector<const Mention*> paired(variables.size());
  for (std::size_t v = 0, m = 0; v < variables.size() && m < values.size();) {
    if (if_paired[v][m] <= cost[v][m] + 1e-9) {
      take_name(variables[v], values[m]);
      paired[v++] = &values[m++];
    } else if (cost[v][m + 1] + values[m].weight <= cost[v][m]) {
      ++m;
    } else {
      ++v;
    }
  }
  if (mentions.repeats_format) name_after_earlier_lines(reading);
  return cost[0][0] + cost_of_counts(reading, mentions, paired);
}

std::optional<CountKey> key_of_count(const Reading& reading, const Count& count) {
  Formula formula = reading.formula_of(count);
  bool named = true;
  const std::function<void(Formula&)> spell = [&](Formula& part) {
    for (Formula& inner : part.parts) spell(inner);
    if (part.kind != Formula::Kind::variable) return;
    part = {Formula::Kind::name, reading.variables[part.variable].base};
    named &= !part.text.empty();
  };
  spell(formula);
  return named ? std::optional(key_of_count(formula)) : std::nullopt;
}

void choose_identifiers(Reading& reading) {
  std::vector<Variable>& variables = reading.variables;
  const auto is_free = [&](const Variable& variable, const std::string& name) {
    return !has(name,
                "^(?:[ij]|int|real|char|word|string|grid|perm|tree|graph|line|repeat|if|else|in|from|let|var|"
                "and|or|not|min|max|sum|len|abs|gcd|sqrt|count|prime|choice|require|parents|bigint|sorted|"
                "distinct|text|until|end)$") &&
           std::ranges::none_of(variables, [&](const Variable& other) {
             const bool siblings = other.step == variable.step && !other.tag.empty() &&
                                   !variable.tag.empty() && other.tag != variable.tag;
             return other.identifier == name && !siblings;
           });
  };
  const auto number = [&](Variable& variable, const std::string& stem) {
    std::string name = stem;
    for (int suffix = 2; !is_free(variable, name); ++suffix)
      name = stem + (has(stem, R"(\d$)") ? "_" : "") + std::to_string(suffix);
    variable.identifier = name;
  };
  for (Variable& variable : variables) {
    if (!variable.base.empty()) number(variable, variable.base + replaced(variable.index, R"(\W)", ""));
  }
  for (std::size_t at = 0; at < variables.size(); ++at) {
    if (!variables[at].identifier.empty()) continue;
    const std::string_view names = customary_names(reading, at);
    const auto* const free =
        std::ranges::find_if(names, [&](char name) { return is_free(variables[at], {name}); });
    number(variables[at], {free == names.end() ? names[0] : *free});
  }
}

}  // namespace gavel::infer
