#include <fmt/core.h>

#include <algorithm>

#include "judge/infer/rules/alphabet.hpp"
#include "judge/infer/rules/bounds.hpp"
#include "judge/infer/rules/rules.hpp"
#include "judge/infer/text/matching.hpp"

namespace gavel::infer {
namespace {

/// The numbers that one sign parts a variable's text into, for each time that it was seen.
struct NumberedText {
  std::string sign;
  std::vector<std::vector<std::string>> seen;

  /// The least and the greatest of the numbers at one place or, with no place, of all.
  std::pair<long, long> range(std::optional<std::size_t> place = {}) const {
    std::vector<long> values;
    for (const std::vector<std::string>& parts : seen) {
      for (std::size_t at = 0; at < parts.size(); ++at) {
        if (place.value_or(at) == at) values.push_back(std::stol(parts[at]));
      }
    }
    return {std::ranges::min(values), std::ranges::max(values)};
  }
};

std::optional<NumberedText> numbered_text(const Variable& variable) {
  NumberedText text;
  for (const Token* token : variable.seen) {
    const auto form = search(token->text, R"(^\d{1,9}(?:([-+:/.])\d{1,9}(?:\1\d{1,9})*+)?$)");
    if (!form || (!text.sign.empty() && !(*form)[1].empty() && text.sign != (*form)[1])) return std::nullopt;
    if (text.sign.empty()) text.sign = (*form)[1];
    std::vector<std::string>& parts = text.seen.emplace_back();
    for (const Match& part : search_all(token->text, R"(\d+)")) parts.push_back(part[0]);
  }
  return text.sign.empty() ? std::nullopt : std::optional(text);
}

/// The digits of each part, such as "4 2 2 " for a date, if they are the same every time.
std::string widths_of(const NumberedText& text) {
  std::set<std::string> all;
  for (const std::vector<std::string>& parts : text.seen) {
    std::string widths;
    for (const std::string& part : parts) widths += std::to_string(part.size()) + " ";
    all.insert(widths);
  }
  return all.size() == 1 ? *all.begin() : "";
}

/// What may stand in a `joined` block for such numbers, the most particular first. @ is the variable's name.
std::vector<std::string> forms_of(const NumberedText& text, long longest) {
  const std::string widths = widths_of(text);
  std::vector<std::string> forms;
  const std::string time = "int @_h 0..23 digits 2, @_m 0..59 digits 2";
  if (text.sign == ":") forms = {time, time + ", @_s 0..59 digits 2"};
  if (widths == "4 2 2 " || widths == "2 2 4 ") {
    const auto [first, last] = text.range(widths[0] == '4' ? 0 : 2);
    const std::string year = fmt::format("@_y {}..{}", first, last);
    const std::string leap = "@_y%4 == 0 && (@_y%100 != 0 || @_y%400 == 0)";
    const std::string exists = ", require @_d <= (@_m != 2 ? 30+(@_m+@_m/8)%2 : " + leap + " ? 29 : 28)";
    forms.push_back("int " + year + ", @_m 1..12 digits 2, @_d 1..31 digits 2" + exists);
    forms.push_back("int @_d 1..31 digits 2, @_m 1..12 digits 2, " + year + exists);
  }
  if (!widths.empty() && text.seen[0].size() <= 4) {
    std::string parts;
    for (std::size_t at = 0; at < text.seen[0].size(); ++at) {
      const std::size_t digits = text.seen[0][at].size();
      parts += fmt::format("{}@_{} 0..{}{}", at == 0 ? "int " : ", ", at + 1, std::string(digits, '9'),
                           digits > 1 ? fmt::format(" digits {}", digits) : "");
    }
    if (text.seen.size() > 1 && text.sign != "+") forms.push_back(parts);
  }
  const auto [least, most] = text.range();
  const long terms = std::max(1L, (longest + 1) / (std::ssize(std::to_string(most)) + 1));
  if (text.sign == "+")
    forms.push_back(fmt::format("repeat 1..{} until eol {{ int @ {}..{} }}", terms, least, most));
  return forms;
}

bool guess_form(Draft& draft, std::size_t variable, const std::string& form) {
  const std::string& name = draft.variables()[variable].identifier;
  return draft.guess(variable, "the form of " + name, [&](Rules& rules) {
    rules.traits[variable] = {.type = ValueType::text, .form = replaced(form, "@", name)};
    forget_rules_on(rules, variable);
  });
}

}  // namespace

void add_fixed_text(Draft& draft) {
  for (std::size_t at = 0; at < draft.variables().size(); ++at) {
    const Variable& variable = draft.variables()[at];
    if (!draft.is_text(at) || variable.is_tag || !draft.rules().traits[at].words.empty()) continue;
    if (std::ranges::all_of(variable.seen,
                            [](const Token* token) { return has(token->text, "^[a-h][1-8]$"); }))
      guess_form(draft, at, "joined { char @_file a-h, int @_rank 1..8 }");
    const std::optional<NumberedText> text = numbered_text(variable);
    if (!text) continue;
    const std::optional<Formula> stated = bounds_of(draft).of[at].upper;
    const long double longest =
        value_of(stated && stated->is_constant() ? *stated : *guessed_bounds(draft, at).upper);
    for (const std::string& form : forms_of(*text, static_cast<long>(std::clamp(longest, 1.0L, 1e9L)))) {
      if (guess_form(draft, at, "joined " + quoted_text(text->sign) + " { " + form + " }")) break;
    }
  }
}

}  // namespace gavel::infer
