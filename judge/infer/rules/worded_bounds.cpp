#include <algorithm>

#include "judge/infer/rules/bounds.hpp"
#include "judge/infer/rules/rules.hpp"
#include "judge/infer/text/formula_parser.hpp"
#include "judge/infer/text/matching.hpp"

namespace gavel::infer {
namespace {

/// The groups are an upper bound, a lower bound, a range, a strict upper, a strict lower and an exact length.
constexpr std::string_view kBoundPhrase =
    R"((?i)(?:((?:\b(?:not?|never|none|neither|cannot)|n't)\b[\w' ]{0,40}?\b(?:exceed(?:s|ing)?|(?:more|greater|larger|longer|bigger|higher) th[ae]n)|\bat most|\bup to|\b(?:less|smaller) (?:than )?or equal(?: to| than)?|\bmaximum (?:length )?(?:of|is)))"
    R"(|((?:\b(?:not?|never|cannot)|n't)\b[\w' ]{0,20}?\b(?:less|fewer|smaller|shorter) th[ae]n|\bat least|\b(?:greater|larger) than or equal to))"
    R"(|(\b(?:between|from|(?:range|interval|segment)(?: of)?(?! from| between))|\\in(?= \[)))"
    R"(|(\b(?:less|smaller|fewer) than)|(\b(?:greater|larger) than))"
    R"(|(\blengths? (?:of [\w ,{}]{1,24}? )?(?:is|are|equals)(?: both| all)?(?: exactly| equal to| to)?(?! (?:not?|at|between|from|less|in|up)\b)|\bis(?= \d+ (?:char|digit|letter))|\bof length(?! (?:not?|at|between|from|less|up)\b)|\bexactly|\b(?:consist\w* of|contain\w*|with|string of)(?= (?:\d|(?:one|two|three|four|five|six|seven|eight|nine|ten) ))))"
    R"(),? (?:the |value |number )*[\["'`]*)";

struct WordedBound {
  std::optional<Formula> lower;
  std::optional<Formula> upper;
  bool exact = false;
  std::size_t begin = 0;
  std::size_t end = 0;
};

class BoundReader {
 public:
  BoundReader(Draft& draft, const Subjects& sentence)
      : draft_(draft), sentence_(sentence), text_(sentence.text()) {}

  void read() {
    for (const Match& match : search_all(text_, kBoundPhrase)) {
      const std::optional<WordedBound> bound = bound_at(match);
      if (!bound) continue;
      add(*bound);
      clause_start_ = bound->end;
    }
  }

 private:
  std::optional<Formula> amount(std::size_t& at) const {
    if (const auto word = search(text_, R"(\G[a-z]+\b(?! of\b))", at)) {
      const std::optional<int> value = number_word((*word)[0]);
      if (value && search(text_, R"(\G(?: and| to|[.,]|$| (?:\w+ ){0,3}(?:character|letter|symbol|digit)))",
                          word->end)) {
        at = word->end;
        return number_formula(*value);
      }
    }
    const std::optional<Formula> formula = read_formula(text_, at);
    const std::optional<Formula> resolved = formula ? sentence_.resolve(*formula) : std::nullopt;
    const bool article = formula && formula->is(Formula::Kind::name, "a") && search(text_, R"(\G [a-z])", at);
    return resolved && !resolved->contains(Formula::Kind::name) && !article ? resolved : std::nullopt;
  }

  std::optional<WordedBound> bound_at(const Match& match) const {
    WordedBound bound{.exact = !match[6].empty(), .begin = match.begin, .end = match.end};
    const std::optional<Formula> first = amount(bound.end);
    if (!first) return std::nullopt;
    if (!match[3].empty()) {
      const auto link =
          search(text_, R"(\G["'`]*(?: \(?inclusive\)?)?(?: and| to| through| up to|[,;]| ?\.\.\.?) ?["'`]*)",
                 bound.end);
      if (!link) return std::nullopt;
      bound.end = link->end;
      bound.lower = first;
      bound.upper = amount(bound.end);
      return bound.upper ? std::optional(bound) : std::nullopt;
    }
    if (!match[1].empty() || !match[4].empty() || bound.exact)
      bound.upper = plus(*first, match[4].empty() ? 0 : -1);
    if (!match[2].empty() || !match[5].empty() || bound.exact)
      bound.lower = plus(*first, match[5].empty() ? 0 : 1);
    return bound;
  }

  void add(const WordedBound& bound) {
    const std::string before = text_.substr(0, bound.begin);
    if (has(before, R"((?i)\b(?:if|answer)\b[^,]*$)")) return;
    const auto sum =
        search(before, R"((?i)\b(?:sum|total|summary|overall|combined)\b(?!.*(?:\bsum\b|\) --|;)))");
    if (sum && !bound.exact && !has(before.substr(0, sum->begin), R"(-- (?:the )?$)"))
      return add_sum(bound, before.substr(sum->begin));
    if (search(
            text_,
            R"(\G (?:[\w-]+ ){0,2}(?:digits?|decimals?|places|signs|characters) (?:\w+ ){0,2}(?:after|in the fractional|of precision)|\G decimal places)",
            bound.end))
      return add_decimals(bound);
    const auto unit = search(
        text_,
        R"(\G(?:,? \(?inclusive\)?,?)? (?:(?!of |and |is )[\w-]+,? ){0,5}?(?:characters?|chars|letters?|symbols?|(digits?))\b)",
        bound.end);
    const bool of_length =
        unit || has(text_.substr(0, bound.end),
                    R"((?i)\b(?:length|long|short|number of (?:characters|letters|symbols|digits)))");
    if (of_length && (unit || !bound.exact || has(text_.substr(bound.begin, 9), "length")) &&
        add_length(bound, unit && !(*unit)[1].empty()))
      return;
    if (bound.exact || unit ||
        search(text_,
               R"(\G (?:distinct|different|of|times|lines|queries|tests?|points|pairs|edges?|roads?)\b)",
               bound.end))
      return;
    add_value(bound);
  }

  /// The variables that lack this bound, and those of them that are named in the clause if any are.
  std::vector<std::size_t> lacking(const WordedBound& bound, const Subjects::Test& kind) const {
    const AllBounds known = bounds_of(draft_);
    const Subjects::Test test = [&](std::size_t at) {
      const auto is_own = [&](const Formula& part) {
        return part.kind == Formula::Kind::variable && part.variable >= at;
      };
      return kind(at) && draft_.rules().traits[at].words.empty() &&
             !(bound.upper ? known.of[at].upper : known.of[at].lower) &&
             !(bound.upper ? bound.upper : bound.lower)->contains(is_own);
    };
    std::vector<std::size_t> found = sentence_.named(test, clause_start_, bound.begin);
    return found.empty() || has(text_, R"((?i)\b(?:all|both)\b)") ? sentence_.meant(test) : found;
  }

  bool apply(const Formula& measure, const std::optional<Formula>& lower, const std::optional<Formula>& upper,
             bool whole_file = false) {
    return draft_.attempt([&](Rules& rules) {
      if (lower) rules.conditions.push_back({binary(*lower, "<=", measure), whole_file});
      if (upper) rules.conditions.push_back({binary(measure, "<=", *upper), whole_file});
    });
  }

  void add_value(const WordedBound& bound) {
    const bool absolute =
        has(text_, R"((?i)absolute|\bmodul(?:us|o)\b[ ,.]*$|magnitude)") && bound.upper && !bound.lower;
    for (const std::size_t variable : lacking(bound, [&](std::size_t at) { return draft_.is_number(at); })) {
      const bool signed_too = absolute && !draft_.reading().gives_count(variable) &&
                              !bounds_of(draft_).of[variable].lower &&
                              !has(text_, "(?i)positive|non-?negative");
      if (apply(variable_formula(variable), signed_too ? negated(*bound.upper) : bound.lower, bound.upper))
        draft_.record(sentence_.number, true);
    }
  }

  bool add_length(const WordedBound& bound, bool in_digits) {
    const std::vector<std::size_t> strings =
        lacking(bound, [&](std::size_t at) { return draft_.is_text(at) && !draft_.variables()[at].is_tag; });
    bool any = false;
    for (const std::size_t variable : strings)
      any |= apply(draft_.measure_of(variable), bound.lower, bound.upper);
    // The samples of a number of many digits may all be short.
    const bool of_number =
        in_digits ||
        (strings.empty() &&
         has(text_,
             R"((?i)\bits length|'s length|length of (?:the |each |this )?(?:given )?(?:number|integer|line|string))"));
    if (of_number && bound.upper && bound.upper->is_constant() && !bound.exact) {
      for (const std::size_t variable :
           lacking(bound, [&](std::size_t at) { return draft_.is_number(at); })) {
        any |= draft_.attempt([&](Rules& rules) {
          rules.traits[variable].type = ValueType::text;
          rules.traits[variable].is_big_integer =
              has(text_, "(?i)number|integer") && !has(text_, "may .*leading|line");
          rules.conditions.push_back({binary(draft_.measure_of(variable), "<=", *bound.upper)});
          if (bound.lower)
            rules.conditions.push_back({binary(*bound.lower, "<=", draft_.measure_of(variable))});
        });
      }
    }
    return any && draft_.record(sentence_.number, true);
  }

  void add_decimals(const WordedBound& bound) {
    if (!bound.upper || !bound.upper->is_constant() || value_of(*bound.upper) > 18 ||
        value_of(*bound.upper) < 0)
      return;
    const int most = static_cast<int>(value_of(*bound.upper));
    for (std::size_t at = 0; at < draft_.variables().size(); ++at) {
      if (draft_.rules().traits[at].type != ValueType::real || draft_.rules().traits[at].decimals) continue;
      if (draft_.attempt([&](Rules& rules) { rules.traits[at].decimals = {bound.exact ? most : 0, most}; }))
        draft_.record(sentence_.number, true);
    }
  }

  /// What is summed: the formulas in `subject`, or else the values or lengths that were introduced last.
  std::vector<Formula> summed_terms(const std::string& subject) const {
    const std::vector<Variable>& variables = draft_.variables();
    const std::string part = replaced(
        subject, R"( (?:over|across|for all|for each|in all|among|on all|of all (?:the )?test).*)", "");
    const auto repeats = [&](std::size_t at) {
      return variables[at].is_many() || !variables[at].blocks.empty();
    };
    std::vector<Formula> terms;
    for (std::size_t at = 0; const auto start = search(part, R"((?<![\w'])[\w|(])", at);) {
      at = start->begin;
      const std::optional<Formula> written = read_formula(part, at);
      at = std::max(at, start->end);
      std::optional<Formula> term = written ? sentence_.resolve(*written) : std::nullopt;
      if (!term || !term->contains([&](const Formula& leaf) {
            return leaf.kind == Formula::Kind::variable && repeats(leaf.variable);
          }))
        continue;
      terms.push_back(term->kind == Formula::Kind::variable ? draft_.measure_of(term->variable) : *term);
    }
    if (!terms.empty()) return terms;
    const bool lengths = has(subject, "length|characters|letters");
    std::vector<std::size_t> found =
        sentence_.nearest([&](std::size_t at) { return repeats(at) && lengths && draft_.is_text(at); });
    if (found.empty() && !has(subject, "(?i)test|case"))
      found =
          sentence_.nearest([&](std::size_t at) { return variables[at].is_many() && draft_.is_number(at); });
    if (lengths && !found.empty())
      found = sentence_.meant([&](std::size_t at) { return repeats(at) && draft_.is_text(at); });
    for (const std::size_t variable : found) {
      if (lengths || found.size() == 1) terms.push_back(draft_.measure_of(variable));
    }
    return terms;
  }

  void add_sum(const WordedBound& bound, const std::string& subject) {
    const bool over_cases = has(
        text_,
        R"((?i)\b(?:over|across|among|in|for|of|on) all\b|\ball (?:the )?test|in (?:one|a single|the) (?:test|input)\b(?! case))");
    const std::vector<Formula> terms = summed_terms(subject);
    // "The total length of the strings" is of them all together.
    if (terms.size() > 1 && !over_cases && terms[0].text == "len" && !has(subject, R"(\||\band\b)")) {
      Formula total = call("sum", {terms[0]});
      for (std::size_t at = 1; at < terms.size(); ++at) total = binary(total, "+", call("sum", {terms[at]}));
      if (apply(total, bound.lower, bound.upper)) return void(draft_.record(sentence_.number, true));
    }
    for (const Formula& term : terms) {
      const bool in_block = term.contains([&](const Formula& leaf) {
        if (leaf.kind != Formula::Kind::variable) return false;
        const Variable& variable = draft_.variables()[leaf.variable];
        return !variable.blocks.empty() &&
               (!variable.is_many() || (over_cases && has(text_, "(?i)test|case|set")));
      });
      draft_.record(sentence_.number, apply(call("sum", {term}), bound.lower, bound.upper, in_block));
    }
  }

  Draft& draft_;
  const Subjects& sentence_;
  const std::string& text_;
  std::size_t clause_start_ = 0;
};

/// "Positive" and "non-negative" give lower bounds to the numbers that have none.
void add_signs(Draft& draft, const Subjects& sentence) {
  const auto sign = search(
      sentence.text(), R"((?i)(non-? ?negative|not negative)|(?<!non-|non |not )\b(?:positive|natural)\b)");
  if (!sign) return;
  const AllBounds known = bounds_of(draft);
  for (const std::size_t variable :
       sentence.meant([&](std::size_t at) { return draft.is_number(at) && !known.of[at].lower; })) {
    if (draft.require(binary(number_formula(0), (*sign)[1].empty() ? "<" : "<=", variable_formula(variable))))
      draft.record(sentence.number, true);
  }
}

/// "Contains n digits" bounds values that are parted by spaces.
void add_digit_bounds(Draft& draft, const Subjects& sentence) {
  if (!has(sentence.text(), R"((?<!number of |amount of )\bdigits?\b)")) return;
  const AllBounds known = bounds_of(draft);
  for (const std::size_t variable : sentence.meant([&](std::size_t at) {
         return draft.is_number(at) && draft.variables()[at].is_many() && !known.of[at].upper &&
                draft.rules().traits[at].words.empty() && draft.rules().traits[at].type == ValueType::integer;
       }))
    restrict_to(draft, variable, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9});
}

}  // namespace

void add_worded_bounds(Draft& draft, const std::vector<Subjects>& sentences) {
  for (const Subjects& sentence : sentences) BoundReader(draft, sentence).read();
  for (const Subjects& sentence : sentences) add_signs(draft, sentence);
  for (const Subjects& sentence : sentences) add_digit_bounds(draft, sentence);
}

}  // namespace gavel::infer
