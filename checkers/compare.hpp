#pragma once

#include <string>
#include <string_view>

#include "checkers/comparison.hpp"
#include "checkers/ordered.hpp"
#include "checkers/other_judges.hpp"
#include "checkers/text.hpp"
#include "checkers/tokens.hpp"
#include "checkers/unordered.hpp"

namespace gavel {
namespace detail {

/// `text` as `clean_text` gives it. It is copied to `storage` only if it has to change.
inline std::string_view cleaned(std::string_view text, std::string& storage) {
  return is_clean(text) ? text : std::string_view(storage = clean_text(text));
}

inline CheckResult compare_exactly(const Comparison& rules, std::string_view output,
                                   std::string_view answer) {
  std::string output_storage;
  std::string answer_storage;
  // A longer output must differ from the answer within this prefix, even if half of it is CRs. So the rest
  // need not be copied.
  if (rules.clean_output) output = cleaned(output.substr(0, 2 * answer.size() + 1000), output_storage);
  if (rules.clean_answer) answer = cleaned(answer, answer_storage);
  // One empty line that lost its final newline is an empty file.
  if (rules.clean_output && output.size() + answer.size() == 1) return {true, {}};
  return compare_in_order<Spacing::exact>(rules, output, answer);
}

/// `text` up to the end of its first line that is not blank.
inline std::string_view through_first_line(std::string_view text) {
  TokenReader reader(text);
  reader.skip_space();
  reader.next_line();
  return without_trailing_space(text.substr(0, text.size() - reader.rest().size()));
}

inline CheckResult compare_by_rules(const Comparison& rules, std::string_view output,
                                    std::string_view answer) {
  if (rules.clean_output && output == answer) return {true, {}};
  if (rules.spacing == Spacing::exact && !rules.unordered) return compare_exactly(rules, output, answer);
  output = without_trailing_space(rules.clean_output ? without_bom(output) : output);
  answer = without_trailing_space(rules.clean_answer ? without_bom(answer) : answer);
  if (rules.first_line) {
    output = through_first_line(output);
    answer = through_first_line(answer);
  }
  if (rules.unordered) return compare_in_any_order(rules, output, answer);
  if (rules.spacing == Spacing::lines) return compare_in_order<Spacing::lines>(rules, output, answer);
  return compare_in_order<Spacing::free>(rules, output, answer);
}

inline CheckResult compare_as_other_judge(const Comparison& rules, std::string_view output,
                                          std::string_view answer) {
  std::string storage;
  if (rules.clean_answer) answer = cleaned(answer, storage);
  CheckResult result =
      other_checker(rules.other_judge)->check(output, answer, settings_of(rules.other_judge).value());
  if (result.accepted || !result.message.empty()) return result;
  Comparison nearest = rules;
  nearest.clean_output = nearest.clean_answer = false;
  result.message = compare_by_rules(nearest, output, answer).message;
  nearest.spacing = Comparison::Spacing::exact;
  if (result.message.empty()) result.message = compare_by_rules(nearest, output, answer).message;
  if (result.message.empty()) result.message = rules.other_judge + " rejects even the answer's own text";
  return result;
}

}  // namespace detail

/// The comparison behind every built-in checker, in a form that also compiles on other judges.
inline CheckResult apply_comparison(const Comparison& rules, std::string_view output,
                                    std::string_view answer) {
  return rules.other_judge.empty() ? detail::compare_by_rules(rules, output, answer)
                                   : detail::compare_as_other_judge(rules, output, answer);
}

}  // namespace gavel
