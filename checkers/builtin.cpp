#include "checkers/builtin.hpp"

#include "checkers/compare.hpp"
#include "checkers/diagnostic.hpp"
#include "checkers/suggestion.hpp"

namespace gavel {
namespace {

using Spacing = Comparison::Spacing;

struct Builtin {
  std::string_view name;
  Comparison rules;

  bool takes_tolerance() const { return rules.absolute_tolerance || rules.relative_tolerance; }
};

constexpr double usual_tolerance = 1e-6;

const Builtin builtins[] = {
    {"tokens", {}},
    {"lines", {.spacing = Spacing::lines}},
    {"exact", {.spacing = Spacing::exact}},
    {"float", {.absolute_tolerance = usual_tolerance, .relative_tolerance = usual_tolerance}},
    {"float-abs", {.absolute_tolerance = usual_tolerance}},
    {"float-rel", {.relative_tolerance = usual_tolerance}},
    {"tokens-nocase", {.ignore_case = true}},
    {"lines-nocase", {.spacing = Spacing::lines, .ignore_case = true}},
    {"tokens-unordered", {.unordered = true}},
    {"lines-unordered", {.spacing = Spacing::lines, .unordered = true}},
    {"tokens-unordered-nocase", {.ignore_case = true, .unordered = true}},
    {"lines-unordered-nocase", {.spacing = Spacing::lines, .ignore_case = true, .unordered = true}},
    {"first-line", {.first_line = true}},
    {"first-line-nocase", {.ignore_case = true, .first_line = true}},
};

Comparison with_tolerance(const Builtin& builtin, std::string_view text) {
  const std::string name(builtin.name);
  if (!builtin.takes_tolerance()) {
    throw UserError({}, "the checker '" + name + "' takes no tolerance",
                    "write '" + name + "' alone, or 'float:1e-6' to compare reals");
  }
  const std::optional<double> tolerance = parse_real(text);
  if (!tolerance || *tolerance < 0) {
    throw UserError({}, "the tolerance " + detail::quote(text) + " is not a number of at least 0",
                    "write it as in '" + name + ":1e-6'");
  }
  Comparison rules = builtin.rules;
  if (rules.absolute_tolerance) rules.absolute_tolerance = tolerance;
  if (rules.relative_tolerance) rules.relative_tolerance = tolerance;
  return rules;
}

/// Gives it the ordinary rules that come nearest, which word its messages.
std::optional<Comparison> other_judges_comparison(std::string_view written) {
  const detail::OtherChecker* checker = detail::other_checker(written);
  if (checker == nullptr) return std::nullopt;
  const std::string name(checker->name);
  const std::optional<detail::Settings> settings = detail::settings_of(written);
  if (!settings || settings->size() < checker->fewest_settings || settings->size() > checker->most_settings)
    throw UserError({}, "the checker '" + name + "' cannot have the settings " + detail::quote(written));
  Comparison rules{.other_judge = std::string(written)};
  rules.unordered = name == "dmoj-sorted" || name == "dmoj-unordered";
  if (name == "dmoj-sorted") rules.spacing = Spacing::lines;
  if (name.starts_with("dmoj-floats")) {
    rules.exact_integers = false;
    if (name != "dmoj-floatsrel") rules.absolute_tolerance = detail::epsilon_of(*settings);
    if (name != "dmoj-floatsabs") rules.relative_tolerance = detail::epsilon_of(*settings);
  }
  return rules;
}

}  // namespace

std::optional<Comparison> parse_comparison(std::string_view name) {
  const std::size_t colon = name.find(':');
  if (name.substr(0, colon) == "kattis") {
    TokenReader reader(colon == std::string_view::npos ? "" : name.substr(colon + 1));
    std::vector<std::string> flags;
    while (reader.skip_space()) flags.emplace_back(reader.next());
    return kattis_comparison(flags);
  }
  for (const Builtin& builtin : builtins) {
    if (builtin.name != name.substr(0, colon)) continue;
    return colon == std::string_view::npos ? builtin.rules : with_tolerance(builtin, name.substr(colon + 1));
  }
  return other_judges_comparison(name);
}

Comparison kattis_comparison(const std::vector<std::string>& flags) {
  const std::vector<std::string> known{"case_sensitive", "space_change_sensitive", "float_tolerance",
                                       "float_absolute_tolerance", "float_relative_tolerance"};
  Comparison rules{.ignore_case = true,
                   .exact_integers = false,
                   .clean_output = false,
                   .clean_answer = false,
                   .c_tokens = true};
  for (std::size_t at = 0; at < flags.size(); ++at) {
    const std::string& flag = flags[at];
    if (std::ranges::count(known, flag) == 0)
      throw UserError({}, "the default output validator has no flag '" + flag + "'", suggestion(flag, known));
    if (flag == "case_sensitive") rules.ignore_case = false;
    if (flag == "space_change_sensitive") rules.spacing = Spacing::exact;
    if (!flag.starts_with("float")) continue;
    const std::optional<double> tolerance = ++at < flags.size() ? parse_real(flags[at]) : std::nullopt;
    if (!tolerance || *tolerance < 0)
      throw UserError({}, "'" + flag + "' must be followed by a number of at least 0");
    if (flag != "float_relative_tolerance") rules.absolute_tolerance = tolerance;
    if (flag != "float_absolute_tolerance") rules.relative_tolerance = tolerance;
  }
  return rules;
}

std::optional<std::vector<std::string>> kattis_flags(const Comparison& rules) {
  const bool tolerant = rules.absolute_tolerance || rules.relative_tolerance;
  if (!rules.other_judge.empty() || rules.unordered || rules.first_line || rules.spacing == Spacing::lines ||
      (tolerant && rules.exact_integers) || (rules.spacing == Spacing::exact && rules.clean_output))
    return std::nullopt;
  std::vector<std::string> flags;
  if (!rules.ignore_case) flags.emplace_back("case_sensitive");
  if (rules.spacing == Spacing::exact) flags.emplace_back("space_change_sensitive");
  if (rules.absolute_tolerance)
    flags.insert(flags.end(), {"float_absolute_tolerance", real_text(*rules.absolute_tolerance)});
  if (rules.relative_tolerance)
    flags.insert(flags.end(), {"float_relative_tolerance", real_text(*rules.relative_tolerance)});
  return flags;
}

std::vector<std::string> comparison_names() {
  std::vector<std::string> names;
  for (const Builtin& builtin : builtins) {
    names.push_back(std::string(builtin.name) + (builtin.takes_tolerance() ? ":1e-6" : ""));
  }
  return names;
}

CheckResult compare(const Comparison& rules, std::string_view output, std::string_view answer) {
  return apply_comparison(rules, output, answer);
}

}  // namespace gavel
