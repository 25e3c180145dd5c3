#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "judge/infer/rules/alphabet.hpp"
#include "judge/infer/rules/bounds.hpp"
#include "judge/infer/rules/regularities.hpp"

namespace gavel::infer {
namespace {

/// Where there are no more letters than this, each has a meaning of its own.
constexpr std::size_t kMostMeaningfulLetters = 7;
constexpr std::size_t kLongestForm = 12;
constexpr std::size_t kMostWords = 8;
constexpr std::size_t kMostTexts = 8;

constexpr std::string_view kHintOfAmount = R"((?i)\b(?:exactly|only (?:one|once)|a single)\b)";
constexpr std::string_view kHintOfDifferentText =
    R"((?i)\b(?:names|strings|words|lines|titles|handles)\b.*\b(?:distinct|different|unique)\b|\bno two\b.*\bnames?\b)";

/// 0 for a digit, 1 for a letter, and otherwise the sign itself.
int class_of_character(unsigned char letter) {
  return std::isdigit(letter) != 0 ? 0 : std::isalpha(letter) != 0 ? 1 : letter;
}

class TextRegularities {
 public:
  explicit TextRegularities(const Draft& draft)
      : draft_(draft), variables_(draft.variables()), bounds_(bounds_of(draft).of) {}

  std::vector<Regularity> list() && {
    std::vector<std::size_t> texts;
    for (std::size_t at = 0; at < variables_.size() && texts.size() < kMostTexts; ++at) {
      const Traits& traits = draft_.rules().traits[at];
      if (!draft_.is_text(at) || variables_[at].is_tag || !traits.words.empty() || !traits.form.empty())
        continue;
      add_at_guesses(at);
      add_form(at);
      add_of_whole_strings(at);
      add_of_letters(at);
      for (const std::size_t earlier : texts) add_of_pair(earlier, at);
      texts.push_back(at);
    }
    return std::move(all_);
  }

 private:
  const std::string& name(std::size_t at) const { return variables_[at].identifier; }
  std::size_t values(std::size_t at) const { return variables_[at].seen.size(); }
  std::size_t runs(std::size_t at) const {
    return variables_[at].is_many() ? variables_[at].starts.size() : values(at);
  }

  void add(std::size_t at, std::string note, Odds odds, std::function<void(Rules&)> change,
           std::string_view hint = {}) {
    all_.push_back({std::move(note), {at}, odds, std::move(change), hint});
  }

  void add_at_guesses(std::size_t at) {
    const Variable& own = variables_[at];
    const Traits& traits = draft_.rules().traits[at];
    if (traits.alphabet.empty() && !traits.is_big_integer) {
      add(at, name(at) + " has only the samples' characters", {kPriorAtGuess},
          [at, seen = alphabet_seen(own)](Rules& rules) { rules.traits[at].alphabet = seen; });
    }
    const Interval lengths = own.lengths_seen();
    if (!bounds_[at].upper && !traits.asked) {
      const Formula most = number_formula(lengths.high);
      add(at, "len(" + name(at) + ") <= " + text_of(most), {kPriorAtGuess, 1.5, 1},
          requiring(binary(draft_.measure_of(at), "<=", most)));
    }
    std::set<std::string> words;
    for (const Token* token : own.seen) words.emplace(token->text);
    if (words.size() > kMostWords || lengths.high == 1 || words.size() == values(at)) return;
    add(at, name(at) + " is one of the samples' words", {0.1, 0.5, values(at) - words.size()},
        [=](Rules& rules) {
          rules.traits[at].words.assign(words.begin(), words.end());
          forget_rules_on(rules, at);
        });
  }

  /// Each place of a short string may have characters of its own, as a card has a value and a suit.
  void add_form(std::size_t at) {
    const Variable& own = variables_[at];
    const Interval lengths = own.lengths_seen();
    if (lengths.low != lengths.high || lengths.high < 2 || lengths.high > kLongestForm ||
        !own.lengths.empty())
      return;
    std::vector<std::string> places(static_cast<std::size_t>(lengths.high));
    for (const Token* token : own.seen) {
      for (std::size_t place = 0; place < places.size(); ++place)
        places[place] = alphabet_of(places[place] + token->text[place]);
    }
    const auto are_apart = [&](const std::string& one, const std::string& next) {
      return one.find_first_of(next) == std::string::npos &&
             (values(at) > 4 || class_of_character(one[0]) != class_of_character(next[0]));
    };
    if (std::ranges::adjacent_find(places, are_apart) == places.end()) return;
    std::string form;
    for (std::size_t place = 0; place < places.size(); ++place)
      form += fmt::format("{}char {}_{} {}", place == 0 ? "" : ", ", name(at), place + 1,
                          alphabet_text(places[place]));
    add(at, "each place of " + name(at) + " has characters of its own", {0.2, 0.5, values(at)},
        [=](Rules& rules) {
          rules.traits[at] = {.type = ValueType::text, .form = "joined { " + form + " }"};
          forget_rules_on(rules, at);
        });
  }

  void add_of_whole_strings(std::size_t at) {
    const Variable& own = variables_[at];
    const std::string alphabet = alphabet_seen(own);
    const auto modifying = [at](const std::string& modifier) {
      return [=](Rules& rules) { rules.traits[at].modifiers.insert(modifier); };
    };
    if (own.lengths_seen().high > 1) {
      add(at, "the letters of " + name(at) + " are distinct", {0.03, 0.5, values(at)}, modifying("distinct"),
          R"((?i)\b(?:letters|characters|digits)\b.*\b(?:distinct|different)\b|\b(?:distinct|different) (?:\w+ ){0,2}(?:letters|characters|digits))");
    }
    if (alphabet == "()") add(at, name(at) + " is balanced", {0.2, 0.3, values(at)}, modifying("balanced"));
    if (own.rows && !own.array && alphabet.size() > 3) {
      add(
          at, "no two rows have the same " + name(at), {0.15, 0.9, values(at) - runs(at)},
          [at](Rules& rules) { make_distinct_in_rows(rules, {{at}}); }, kHintOfDifferentText);
    }
    if (alphabet.starts_with(' ') && !own.is_many()) {
      add(at, name(at) + " has no two spaces in a row", {0.25, 0.9, values(at)},
          stating({at},
                  fmt::format(R"(require {0}[i] != " " || {0}[i+1] != " " for all i)", name_in_clause(at))),
          R"((?i)\b(?:single|one) space)");
    }
  }

  /// A rule on the first or the last letter of each string.
  std::function<void(Rules&)> at_end(std::size_t at, bool last, const std::string& rest) const {
    const std::string own = name_in_clause(at);
    const Clause clause{at, variables_[at].is_many() ? Clause::Place::on_line : Clause::Place::after,
                        "require " + own + (last ? "[len(" + own + ")] " : "[1] ") + rest};
    return [clause](Rules& rules) { rules.clauses.push_back(clause); };
  }

  void add_of_letters(std::size_t at) {
    const Variable& own = variables_[at];
    const std::string alphabet = alphabet_seen(own);
    const bool is_long = own.lengths_seen().high > 1;
    if (is_long &&
        std::ranges::count_if(alphabet, [](char letter) { return class_of_character(letter) == 0; }) > 2) {
      add(at, name(at) + " does not start with 0", {0.2, 0.9, values(at)}, at_end(at, false, R"(!= "0")"),
          R"((?i)(?:start|begin)s? (?:with|from) (?:an? |the )?(?:digit )?["'`]*(?:0|zero)|leading zero)");
    }
    for (const char letter : alphabet) {
      const bool is_sign = class_of_character(letter) > 1;
      if (alphabet.size() > kMostMeaningfulLetters && !is_sign) continue;
      const std::string quoted = quoted_text({&letter, 1});
      add_amounts(at, quoted, letter);
      for (const bool last : {false, true}) {
        const std::string end = last ? "end" : "start";
        if (is_long)
          add(at, name(at) + " " + end + "s with " + quoted, {0.03, 0.4, values(at)},
              at_end(at, last, "== " + quoted));
        if (is_long && is_sign && alphabet.size() > kMostMeaningfulLetters)
          add(at, name(at) + " does not " + end + " with " + quoted, {0.1, 0.9, values(at)},
              at_end(at, last, "!= " + quoted));
      }
      if (own.rows && !own.array && is_long) add_of_grid(at, quoted);
    }
  }

  void add_of_grid(std::size_t at, const std::string& quoted) {
    const Variable& own = variables_[at];
    const auto stated = [&](std::string_view cells) {
      return stating({at}, fmt::format(fmt::runtime(cells), name_in_clause(at), quoted));
    };
    const std::string is = " of " + name(at) + " is " + quoted;
    add(at, "the first cell" + is, {0.03, 0.4, runs(at)}, stated("require {0}[1][1] == {1}"),
        R"((?i)\b(?:top|upper)[- ]left\b|\(1, 1\))");
    add(at, "the first row" + is, {0.02, 0.2, runs(at)}, stated("require {0}[1][j] == {1} for all j"),
        R"((?i)\b(?:first|top|upper) row\b)");
    if (own.lengths.empty()) return;
    const auto count = [&](const Count& of) {
      return text_of(draft_.reading().formula_of(of),
                     [](const Formula& part) { return name_in_clause(part.variable); });
    };
    add(at, "the border" + is, {0.1, 0.1, runs(at)},
        stated("require 1 < i && i < " + count(*own.rows) + " && 1 < j && j < " + count(own.lengths[0]) +
               " || {0}[i][j] == {1} for all i, j"),
        R"((?i)\b(?:border|boundary|surrounded|outer|perimeter))");
    // Two numbers beside a grid are mostly a cell of it.
    for (std::size_t row = 0; row + 1 < variables_.size(); ++row) {
      const auto is_place = [&](std::size_t part) {
        return draft_.is_number(part) && !variables_[part].array && bounds_[part].upper &&
               !bounds_[part].upper->is_constant();
      };
      if (!is_place(row) || !is_place(row + 1) || variables_[row].step != variables_[row + 1].step) continue;
      const Clause clause{std::max(at, row + 1),
                          row > at && variables_[row].rows ? Clause::Place::on_line : Clause::Place::after,
                          fmt::format("require {}[{}][{}] == {}", name_in_clause(at), name_in_clause(row),
                                      name_in_clause(row + 1), quoted)};
      all_.push_back({fmt::format("the cell ({}, {}){}", name(row), name(row + 1), is),
                      {at, row, row + 1},
                      {0.25, 0.6, values(row)},
                      [clause](Rules& rules) { rules.clauses.push_back(clause); },
                      R"((?i)\b(?:is|are) (?:an? )?(?:empty|free|passable|intact))"});
    }
  }

  /// How often a letter occurs: at all, a fixed number of times, or as often as a value says.
  void add_amounts(std::size_t at, const std::string& quoted, char letter) {
    const Variable& own = variables_[at];
    const auto amount = [&](const char* op) {
      return call("count", {binary(variable_formula(at), op, {.text = quoted})});
    };
    add(at, quoted + " occurs in " + name(at), {0.08, 0.8, runs(at)},
        requiring(binary(amount("=="), ">=", number_formula(1))));
    long times = 0;
    for (const Token* token : own.is_many() ? own.runs()[0] : std::span(own.seen).first(1))
      times += std::ranges::count(token->text, letter);
    const Formula fixed = binary(amount("=="), "==", number_formula(times));
    if (times >= 1 && times <= 4 && !draft_.has_condition(fixed)) {
      const bool is_mark = class_of_character(letter) > 1 || !own.lengths.empty();
      add(at, fmt::format("{} has {} of {}", name(at), times, quoted),
          {times == 1 ? 0.1 : 0.02, 0.3, runs(at)}, requiring(fixed), is_mark ? kHintOfAmount : "");
    }
    for (std::size_t single = 0; single < at; ++single) {
      if (variables_[single].is_many() || !draft_.is_number(single) || draft_.reading().gives_count(single))
        continue;
      for (const char* op : {"==", "!="}) {
        all_.push_back({fmt::format("{} counts the letters {} {}", name(single),
                                    op[0] == '=' ? "that are" : "other than", quoted),
                        {single, at},
                        {0.03, 0.15, runs(at)},
                        requiring(binary(amount(op), "==", variable_formula(single))),
                        kHintOfAmount});
      }
    }
  }

  void add_of_pair(std::size_t first, std::size_t second) {
    const Variable& one = variables_[first];
    const Variable& other = variables_[second];
    const std::vector<std::size_t> both{first, second};
    const std::string names = name(first) + " and " + name(second);
    if (one.is_many() && other.step != one.step && !one.array) {
      const std::string set = "all_" + name(first);
      all_.push_back(
          {"each " + name(second) + " is among " + name(first),
           both,
           {0.1, 0.4, values(second)},
           [=](Rules& rules) {
             rules.clauses.push_back({first, Clause::Place::before, "set " + set});
             rules.clauses.push_back(
                 {first, Clause::Place::on_line, set + ".insert(" + name_in_clause(first) + ")"});
             rules.clauses.push_back(
                 {second, Clause::Place::on_line, "require " + name_in_clause(second) + " in " + set});
           },
           R"((?i)\bbelongs? to\b|\bequal to (?:some|one) of\b|\b(?:is|are) (?:present|among|one of the)\b)"});
    }
    if (one.is_many() ? other.step != one.step : other.is_many()) return;
    if (one.lengths_seen().high == 1 || other.lengths_seen().high == 1) return;
    if (one.rows && !other.array) {
      all_.push_back({"no two of " + names + " are the same",
                      both,
                      {0.2, 0.8, 2 * values(second)},
                      [=](Rules& rules) {
                        make_distinct_in_rows(rules, {{first}, {second}});
                      },
                      kHintOfDifferentText});
    }
    const Clause differ{second, other.is_many() ? Clause::Place::on_line : Clause::Place::after,
                        "require " + name_in_clause(first) + " != " + name_in_clause(second)};
    all_.push_back({names + " differ",
                    both,
                    {0.12, 0.85, values(second)},
                    [differ](Rules& rules) { rules.clauses.push_back(differ); },
                    kHintOfDifferentText});
    all_.push_back({names + " have the same length",
                    both,
                    {0.08, 0.4, values(second)},
                    requiring(binary(draft_.measure_of(second), "==", draft_.measure_of(first)))});
    all_.push_back({name(second) + " is no longer than " + name(first),
                    both,
                    {0.03, 0.6, values(second)},
                    requiring(binary(draft_.measure_of(second), "<=", draft_.measure_of(first)))});
  }

  const Draft& draft_;
  const std::vector<Variable>& variables_;
  const std::vector<Bounds> bounds_;
  std::vector<Regularity> all_;
};

}  // namespace

std::vector<Regularity> regularities_of_text(const Draft& draft) { return TextRegularities(draft).list(); }

}  // namespace gavel::infer
