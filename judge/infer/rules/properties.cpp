#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "judge/infer/rules/bounds.hpp"
#include "judge/infer/rules/rules.hpp"
#include "judge/infer/text/formula_parser.hpp"
#include "judge/infer/text/matching.hpp"

namespace gavel::infer {
namespace {

/// Words that take back what a sentence seems to guarantee.
constexpr std::string_view kNoGuarantee =
    R"((?i)\bnot (?:necessar|guarantee|have to|need)|n't (?:necessar|have to)|\bnot be (?:distinct|different|sorted)|\b(?:may|can|might|could)\b(?! ?(?:not|'t|assume|be assumed))|\bpossibl|\barbitrary order|\bany order)";

class PropertyReader {
 public:
  PropertyReader(Draft& draft, const Subjects& sentence)
      : draft_(draft), variables_(draft.variables()), sentence_(sentence), text_(sentence.text()) {}

  void read() {
    add_few_values();
    add_divisibility();
    if (has(text_, kNoGuarantee)) return;
    if (has(text_, R"((?i)permutation|順列|\b(?:each|every)\b.*\bexactly once)")) add_permutation();
    if (has(text_, R"((?i)\b(?:no|not|none)\b.*(?:\(0[,;] ?0\)|\borigin\b))")) add_not_at_origin();
    if (has(text_,
            R"((?i)\b(?:each|every) (?:of the )?(?:integer|number|value)s? .*\b(?:appears|occurs)\b(?!.*(?:exactly|at most|more than)))"))
      add_each_occurs();
    add_distinct();
    add_order();
    add_some_nonzero();
  }

 private:
  bool is_many_numbers(std::size_t at) const { return variables_[at].is_many() && draft_.is_number(at); }
  void record(bool kept) { draft_.record(sentence_.number, kept); }

  /// "is either 90 or 270"
  void add_few_values() {
    const std::string text =
        replaced(replaced(text_, R"(\\in \{(.*), ?(-?\d+) ?\})", "is $1 or $2"), R"([`"'])", " ");
    const auto list = search(
        text,
        R"((?<![\w^=<>.])(?<![=<>] )-?\d{1,18}(?: *, +-?\d{1,18})* *,? +or +-?\d{1,18}\b(?![\^.]\d| *[<=]))");
    if (!list) return;
    std::set<long long> values;
    for (const Match& number : search_all((*list)[0], R"(-?\d+)"))
      values.insert(std::atoll(number[0].c_str()));
    const AllBounds known = bounds_of(draft_);
    for (const std::size_t variable :
         sentence_.meant([&](std::size_t at) { return draft_.is_number(at) && !known.of[at].upper; })) {
      if (restrict_to(draft_, variable, values)) record(true);
    }
  }

  /// The variables of a list of names that ends at `end`.
  std::vector<std::size_t> named_before(std::size_t end) const {
    const auto list =
        search(text_.substr(0, end),
               R"((?:(?:\b\w{1,3}(?:_\w+|_\{[^{}]*\})?|\|\w+\|)(?:,? and |, ?| \([^()]*\) ?|\)? $))+$)");
    return list ? sentence_.named([&](std::size_t at) { return !variables_[at].is_tag; }, list->begin, end)
                : std::vector<std::size_t>();
  }

  void require_of(std::size_t variable, const std::string& property, const std::optional<Formula>& divisor) {
    const Formula measure = draft_.measure_of(variable);
    if (property == "prime") return record(draft_.modify(variable, "prime"));
    record(draft_.require(binary(binary(measure, "%", divisor.value_or(number_formula(2))),
                                 property == "odd" ? "!=" : "==", number_formula(0))));
  }

  void require_of_last_digit(std::size_t variable, bool odd) {
    Formula digit = variable_formula(variable);
    digit.index = "len(" + variables_[variable].identifier + ")";
    record(draft_.require(binary(binary(digit, "%", number_formula(2)), "==", number_formula(odd ? 1 : 0))));
  }

  void require_coprime(const std::vector<std::size_t>& variables) {
    for (std::size_t one = 0; one < variables.size(); ++one) {
      for (std::size_t other = one + 1; other < variables.size(); ++other)
        record(draft_.require(
            binary(call("gcd", {variable_formula(variables[one]), variable_formula(variables[other])}),
                   "==", number_formula(1))));
    }
  }

  void add_divisibility() {
    if (has(text_, R"((?i)\bif\b)")) return;
    for (
        const Match& match : search_all(
            text_,
            R"(\b(?:is|are|will be|must be) (?:always |guaranteed to be |both |all )?(?:an? )?(?:positive )?(even|odd|prime|multiples? of|divisible by|co-?prime|relatively prime)\b ?)")) {
      std::vector<std::size_t> subjects = named_before(match.begin);
      if (subjects.empty() && has(text_.substr(0, match.begin), "(?i)length"))
        subjects = sentence_.nearest([&](std::size_t at) { return draft_.is_text(at); });
      if (match[1].ends_with("prime") && match[1] != "prime") {
        require_coprime(sentence_.named(
            [&](std::size_t at) {
              return draft_.is_number(at) &&
                     (variables_[at].is_many() || std::ranges::none_of(variables_, &Variable::is_many) ||
                      std::ranges::count(subjects, at) > 0);
            },
            0, match.begin));
        continue;
      }
      std::optional<Formula> divisor;
      if (std::size_t at = match.end; match[1].find(' ') != std::string::npos) {
        divisor = read_formula(text_, at);
        if (divisor) divisor = sentence_.resolve(*divisor);
        if (!divisor) continue;
      }
      for (const std::size_t variable : subjects) require_of(variable, match[1], divisor);
    }
    for (const Match& match : search_all(
             text_,
             R"(\b(even|odd|prime) (?:positive )?(?:(?:integer|number)s?(?: number)? \w+|(length)))")) {
      const auto is_apt = [&](std::size_t at) { return draft_.is_text(at) != match[2].empty(); };
      const auto is_long_number = [&](std::size_t at) {
        return draft_.is_text(at) && !variables_[at].is_many();
      };
      for (const std::size_t variable : sentence_.named(is_long_number, match.begin, match.end)) {
        if (match[1] != "prime" && match[2].empty()) require_of_last_digit(variable, match[1] == "odd");
      }
      for (const std::size_t variable :
           match[2].empty() ? sentence_.named(is_apt, match.begin, match.end) : sentence_.nearest(is_apt))
        require_of(variable, match[1], std::nullopt);
    }
  }

  void add_not_at_origin() {
    const std::vector<std::size_t> columns = sentence_.nearest(
        [&](std::size_t at) { return variables_[at].rows && !variables_[at].array && draft_.is_number(at); });
    const auto is_not_zero = [&](std::size_t at) {
      return binary(variable_formula(columns[at]), "!=", number_formula(0));
    };
    if (columns.size() >= 2) record(draft_.require(binary(is_not_zero(0), "||", is_not_zero(1))));
  }

  void add_each_occurs() {
    for (const std::size_t variable : sentence_.nearest([&](std::size_t at) { return is_many_numbers(at); }))
      record(draft_.modify(variable, "each 1.. times"));
  }

  void add_permutation() {
    for (const std::size_t variable :
         sentence_.nearest([&](std::size_t at) { return is_many_numbers(at); })) {
      if (make_permutation(draft_, variable, false)) record(true);
    }
  }

  void require_unequal(const std::vector<std::size_t>& variables) {
    for (std::size_t one = 0; one < variables.size(); ++one) {
      for (std::size_t other = one + 1; other < variables.size(); ++other)
        record(draft_.require(
            binary(variable_formula(variables[one]), "!=", variable_formula(variables[other]))));
    }
  }

  /// "The start and the finish are different cells", of four single values that end a line.
  void add_different_places() {
    if (!has(text_, R"((?i)\b(?:location|position|field|point|cell|square)s?\b)")) return;
    const std::vector<std::size_t> values =
        sentence_.meant([&](std::size_t at) { return draft_.is_number(at) && !variables_[at].is_many(); });
    if (values.size() < 4 || values.size() > 5) return;
    const auto differ = [&](std::size_t from_end) {
      return binary(variable_formula(values[values.size() - from_end - 2]),
                    "!=", variable_formula(values[values.size() - from_end]));
    };
    record(draft_.require(binary(differ(2), "||", differ(1))));
  }

  /// The x of rows that have an x, a y and something more that is no coordinate.
  std::optional<std::size_t> first_of_two_coordinates(std::size_t step) const {
    std::string names;
    for (const Variable& variable : variables_) {
      if (variable.step == step) names += variable.base.size() == 1 ? variable.base : "?";
    }
    const auto pair = search(names, "(?i)^[^x]*(xy)(?![zx])");
    if (!pair || names.size() == 2) return std::nullopt;
    return draft_.reading().variable_at({static_cast<std::uint8_t>(step), 0}) + pair->end - 2;
  }

  void add_distinct() {
    const auto word = search(
        text_,
        R"((?i)(?<!number of |amount of |for |\d )\b(?:distinct|different|unique)\b(?! (?:ways|types|kinds|from (?:zero|0)))|\bno two\b|\b(?:not|never) (?:coincide|repeat)|n't (?:coincide|repeat)|(?:more than|at most) once|\bno \w+ .*\btwice|\bpair.*exactly once|相異)");
    if (!word || has(text_, R"(_\w !?= \w+_|neighbou?ring|adjacent|consecutive)")) return;
    const bool of_rows = has(
        text_,
        R"((?i)\(\w+, ?\w+(?:, ?\w+)?\)|\b(?:points?|pairs?|cells?|edges|roads|segments|positions|locations|coordinates|coincide)\b)");
    const std::vector<std::size_t> singles =
        sentence_.named([&](std::size_t at) { return !variables_[at].is_many() && draft_.is_number(at); });
    const auto is_many = [&](std::size_t at) { return variables_[at].is_many() && !variables_[at].is_tag; };
    const bool introduces = std::ranges::any_of(
        variables_, [&](const Variable& one) { return one.is_many() && one.sentence == sentence_.number; });
    if (sentence_.named(is_many).empty() && !introduces && singles.size() >= 2 && singles.size() <= 5 &&
        !of_rows)
      return require_unequal(singles);
    const std::vector<std::size_t> many = sentence_.nearest(is_many);
    if (many.empty()) return add_different_places();
    const Variable& first = variables_[many[0]];
    if (many.size() >= 2 && first.rows && first.step == variables_[many[1]].step) {
      if (has(text_,
              R"((?i)\b(?:two|three) (?:[\w-]+ )?(?:distinct|different)|pair of (?:distinct|different)|_i and \w+_i are (?:distinct|different))"))
        return require_unequal({many[0], many[1]});
      if (const std::optional<std::size_t> x = first_of_two_coordinates(first.step); of_rows && x)
        return record(draft_.attempt([&](Rules& rules) { make_distinct_in_rows(rules, {{*x, *x + 1}}); }));
      if (of_rows || sentence_.named(is_many).empty()) {
        const bool kept = draft_.attempt([&](Rules& rules) { rules.distinct_rows.insert(first.step); });
        // Rows that differ are only a part of what such a sentence may say.
        if (!kept ||
            (of_rows && many.size() == draft_.reading().layout.steps[first.step].singles && many.size() <= 3))
          record(kept);
        return;
      }
    }
    for (const std::size_t variable : many) {
      const bool whole_rows = draft_.is_text(variable) && variables_[variable].lengths_seen().high > 1;
      record(whole_rows ? variables_[variable].rows && draft_.attempt([&](Rules& rules) {
        rules.distinct_rows.insert(variables_[variable].step);
      })
                        : draft_.modify(variable, "distinct"));
    }
  }

  void add_order() {
    const auto order = search(
        text_,
        R"((?i)\b(non-? ?|not )?(?:(increas|ascend)|(decreas|descend))(?:ing|e)\b|\bsorted\b(?!.*(?:creas|scend))|chronological)");
    if (!order) return;
    const bool weak = !(*order)[1].empty() || ((*order)[2].empty() && (*order)[3].empty());
    const bool falls = !((*order)[1].empty() ? (*order)[3] : (*order)[2]).empty();
    for (const std::size_t variable :
         sentence_.nearest([&](std::size_t at) { return is_many_numbers(at); })) {
      if (!draft_.modify(variable, falls ? "reversed" : "sorted")) continue;
      if (!weak && has(text_, "(?i)strictly|increasing|decreasing")) draft_.modify(variable, "distinct");
      record(true);
      if (variables_[variable].rows) return;
    }
  }

  /// "At least one of the numbers is positive."
  void add_some_nonzero() {
    const auto some = search(
        text_,
        R"((?i)at least one\b.*\b(?:(positive|(?:larger|greater|more) than (?:zero|0))|non-?zero|not (?:equal to )?(?:zero|0)|differs from (?:zero|0))\b)");
    if (!some) return;
    std::optional<Formula> any;
    for (const std::size_t variable :
         sentence_.nearest([&](std::size_t at) { return draft_.is_number(at); })) {
      Formula own = binary(number_formula(0), (*some)[1].empty() ? "!=" : "<", variable_formula(variable));
      if (variables_[variable].array) own = binary(number_formula(0), "<", call("count", {own}));
      any = any ? binary(*any, "||", own) : own;
    }
    if (any) record(draft_.require(*any));
  }

  Draft& draft_;
  const std::vector<Variable>& variables_;
  const Subjects& sentence_;
  const std::string& text_;
};

}  // namespace

bool restrict_to(Draft& draft, std::size_t variable, const std::set<long long>& values) {
  return draft.attempt([&](Rules& rules) {
    if (*values.rbegin() - *values.begin() + 1 == std::ssize(values)) {
      rules.conditions.push_back({binary(number_formula(*values.begin()), "<=", variable_formula(variable))});
      rules.conditions.push_back(
          {binary(variable_formula(variable), "<=", number_formula(*values.rbegin()))});
    } else {
      for (const long long value : values) rules.traits[variable].words.push_back(std::to_string(value));
    }
  });
}

bool make_permutation(Draft& draft, std::size_t variable, bool is_guess) {
  const Variable& own = draft.variables()[variable];
  const Formula count = draft.reading().formula_of(own.array ? *own.array : *own.rows);
  const long first = own.values_seen().low == 0 ? 0 : 1;
  const auto change = [&](Rules& rules) {
    rules.conditions.push_back({binary(number_formula(first), "<=", variable_formula(variable))});
    rules.conditions.push_back({binary(variable_formula(variable), "<=", plus(count, first - 1))});
    rules.traits[variable].modifiers.insert("distinct");
  };
  return is_guess ? draft.guess(variable, own.identifier + " is a permutation", change)
                  : draft.attempt(change);
}

void add_properties(Draft& draft, const std::vector<Subjects>& sentences, const Statement& statement) {
  for (const Subjects& sentence : sentences) PropertyReader(draft, sentence).read();
  // The story may be the only place that calls an array a permutation, or its values distinct.
  for (const std::string& sentence : statement.legend) {
    const auto word = search(
        sentence,
        R"((?i)\b(?:given|have|has|is|are)\b.*\b(?:(permutation)|(?<!number of )distinct|pairwise different)\b)");
    if (!word || has(sentence, kNoGuarantee) ||
        has(sentence, R"((?i)\b(?:find|count|how many|if|number of|such|called)\b)"))
      continue;
    for (const NameAt& name : names_in(sentence)) {
      for (std::size_t at = 0; at < draft.variables().size(); ++at) {
        const Variable& variable = draft.variables()[at];
        if (variable.base != name.base || !variable.array || !draft.is_number(at) ||
            draft.rules().traits[at].modifiers.contains("distinct"))
          continue;
        (*word)[1].empty() ? draft.modify(at, "distinct") : make_permutation(draft, at, false);
      }
    }
  }
}

}  // namespace gavel::infer
