#include <algorithm>
#include <cctype>
#include <map>
#include <utility>

#include "judge/infer/layout/naming.hpp"
#include "judge/infer/rules/alphabet.hpp"
#include "judge/infer/rules/bounds.hpp"
#include "judge/infer/rules/rules.hpp"
#include "judge/infer/text/formula_parser.hpp"
#include "judge/infer/text/matching.hpp"

namespace gavel::infer {
namespace {

/// The texts that a sentence quotes, or lists as in "is AB, AC, or BC".
std::vector<std::string> literals_in(const std::string& sentence) {
  std::vector<std::string> literals;
  for (const Match& match :
       search_all(sentence,
                  R"x(["']*`["']?([^`]+?)["']?`["']*|(?<!\w)"([^" ]{1,20})"|(?<!\w)'([^' ]{1,20})'(?!\w))x"))
    literals.push_back(match[1] + match[2] + match[3]);
  if (!literals.empty()) return literals;
  const auto list = search(
      sentence,
      R"(\b(?:is|are|be|either|of|only|characters?|letters?|symbols?|digits?):? (?:the )?((?:(?:[A-Z]\w*|\S)(?:'?s)?, )*(?:[A-Z]\w*|\S)(?:'?s)?,? (?:and/or|or|and) (?:[A-Z]\w*|\S)(?:'?s)?)(?=[ ,.]|$))");
  if (!list) return literals;
  for (const Match& item :
       search_all(replaced((*list)[1], R"(,? (?:and/or|or|and) |, )", " "), R"((\d)'?s|\S+)"))
    literals.push_back(item[1].empty() ? item[0] : item[1]);
  return literals;
}

/// The characters that a sentence lists, by ranges or one by one.
std::string listed_characters(const std::string& sentence) {
  std::string listed;
  const bool spelled_together = has(sentence, R"(\b(?:characters|letters|symbols|set|alphabet):? ["'{]*`)");
  for (const std::string& literal : literals_in(sentence)) {
    if (literal.size() == 1 ||
        (spelled_together && alphabet_of(literal).size() == literal.size() && !has(literal, R"(\w-\w| )")))
      listed += literal;
  }
  const std::string bare = replaced(replaced(sentence, R"(["'`]+(\w)["'`]+)", "$1"),
                                    R"(\b(\w), (?:\w, )*\.\.\.,? (?:or |and )?(\w)\b)", "$1 to $2");
  for (
      const Match& range : search_all(
          bare,
          R"((?<![\w^_])(?:([a-z]) ?(?:to|through|-|\.{2,3}) ?([a-z])|([A-Z]) ?(?:to|through|-|\.{2,3}) ?([A-Z])|(\d) (?:to|through) (\d)|([01])-(9)|between (\w) and (\w))(?![\w^]))")) {
    std::string ends;
    for (std::size_t group = 1; group < range.groups.size(); ++group) ends += range[group];
    const bool of_length =
        search(bare, R"(\G,? (?:\w+ ){0,3}(?:characters|letters|digits|symbols))", range.end) ||
        has(bare.substr(0, range.begin), R"(length[\w ]*$)");
    if (!of_length && has(ends, R"(^(?:a[b-z]|A[B-Z]|\d\d)$)")) listed += alphabet_between(ends[0], ends[1]);
  }
  if (const auto codes =
          search(sentence, R"(\b(?:from|between|range) \[?(\d\d)\b.{1,40}?\b(1[0-2]\d|9\d)\b)");
      codes && has(sentence, "ASCII|code"))
    listed += alphabet_between(static_cast<char>(std::max(32, std::stoi((*codes)[1]))),
                               static_cast<char>(std::min(126, std::stoi((*codes)[2]))));
  return listed;
}

/// The characters that a sentence allows in a string.
std::string alphabet_in(const std::string& sentence) {
  std::string alphabet = listed_characters(sentence);
  const std::string listed = alphabet;
  const auto add_class = [&](char first, char last) {
    // In "lowercase letters 'a' and 'b'", the list narrows the class.
    const std::string whole = alphabet_between(first, last);
    if (std::ranges::count_if(alphabet_of(listed),
                              [&](char letter) { return whole.find(letter) != std::string::npos; }) < 2)
      alphabet += whole;
  };
  const bool of_letters = has(sentence, R"((?i)letter|alphabet|character|case\b|symbol|文字)");
  const bool lower = of_letters && has(sentence, R"((?i)\blower|\bsmall\b|小文字)");
  const bool upper =
      of_letters &&
      has(sentence,
          R"((?i)\bupper|\bcapital|\b(?:large|big) (?:and |or |Latin|English|letter)|(?:and|or) (?:large|big)\b|大文字)");
  const bool any_case = !lower && !upper &&
                        has(sentence, R"((?i)(?:Latin|English) (?:letter|alphabet|character))") &&
                        !has(listed, "[A-Za-z]");
  if (lower || any_case) add_class('a', 'z');
  if (upper || any_case) add_class('A', 'Z');
  if (has(sentence,
          R"((?i)\bbinary (?:string|number|matrix|representation|sequence|notation)|zeroe?s (?:and|or) ones|ones (?:and|or) zeroe?s|\bbits\b)")) {
    alphabet += "01";
  } else if (has(sentence, R"((?i)\b(?:digits?|numerals|alphanumeric)\b)") ||
             ((lower || upper) && has(sentence, R"(\b(?:and|or|,) numbers\b)"))) {
    add_class('0', '9');
  }
  static const std::map<std::string_view, std::string_view> kSigns{{"\\bdots?\\b|periods?|full stop", "."},
                                                                   {"commas?\\b", ","},
                                                                   {"question mark", "?"},
                                                                   {"exclamation", "!"},
                                                                   {"underscore", "_"},
                                                                   {"hyphen|\\bdash", "-"},
                                                                   {"parenthes|bracket", "()"},
                                                                   {"asterisk|\\bstars?\\b", "*"}};
  for (const auto& [name, signs] : kSigns) {
    if (has(sentence, name) && !has(listed, R"(\W)")) alphabet += signs;
  }
  if (!alphabet.empty() && has(sentence, R"((?:and|or|,) (?:\w+ )?(?:spaces?|whitespaces?)\b)"))
    alphabet += ' ';
  std::erase_if(alphabet, [](char letter) { return letter < ' ' || letter > '~'; });
  return alphabet_of(alphabet);
}

class TextReader {
 public:
  explicit TextReader(Draft& draft)
      : draft_(draft), variables_(draft.variables()), gathered_(variables_.size()) {}

  bool lacks_alphabet(std::size_t at) const {
    const Traits& traits = draft_.rules().traits[at];
    return draft_.is_text(at) && !variables_[at].is_tag && traits.alphabet.empty() && traits.words.empty() &&
           !traits.is_big_integer;
  }

  /// The characters of a grid may be explained in a sentence each, so they are gathered until they cover the
  /// samples.
  bool offer(std::size_t variable, const std::string& sentence) {
    std::string alphabet = alphabet_in(sentence);
    const Variable& own = variables_[variable];
    if (!has(alphabet_seen(own), " ")) std::erase(alphabet, ' ');
    if (alphabet.size() < 10 && set_words(variable, literals_in(sentence))) return true;
    gathered_[variable] = alphabet_of(gathered_[variable] + alphabet);
    return set_alphabet(variable, alphabet) || set_alphabet(variable, gathered_[variable]);
  }

  void offer_alone(std::size_t variable, const std::string& sentence) {
    const std::string before = std::exchange(gathered_[variable], "");
    offer(variable, sentence);
    gathered_[variable] = before;
  }

  void add_guarantees(const Subjects& sentence) {
    const std::string& text = sentence.text();
    const auto is_string = [&](std::size_t at) {
      return draft_.is_text(at) && draft_.rules().traits[at].words.empty() && !variables_[at].is_tag;
    };
    const auto each = [&](const std::function<bool(std::size_t)>& rule) {
      for (const std::size_t variable : sentence.nearest(is_string))
        draft_.record(sentence.number, rule(variable));
    };
    if (has(text,
            R"((?i)(?:without|\bno|not (?:\w+ ){1,2}|n't (?:\w+ ){1,2}) ?(?:any |extra )?leading zero|first digit.*\bnot\b.*(?:zero|0))")) {
      for (const std::size_t variable : sentence.meant(is_string)) {
        if (draft_.attempt([&](Rules& rules) { rules.traits[variable].is_big_integer = true; }))
          draft_.record(sentence.number, true);
      }
    }
    if (has(text, R"((?i)no two (?:neighbou?ring|adjacent|consecutive) \w+ .*(?:equal|same))"))
      each([&](std::size_t variable) {
        return draft_.attempt([&](Rules& rules) { make_neighbours_differ(rules, variable); });
      });
    if (has(text, R"((?i)\b(?:not necessarily|may|can|if)\b(?! assume| always))")) return;
    if (has(text,
            R"((?i)\b(?:is|contains|forming|forms?) (?:an?|the) (?:\S+ )?(?:regular|correct|balanced|valid) (?:bracket|parenthes))"))
      each([&](std::size_t variable) { return draft_.modify(variable, "balanced"); });
    if (has(text,
            R"((?i)(?:same|equal) lengths?|lengths? (?:[\w ]{1,24} )?(?:is|are) (?:the )?(?:same|equal)\b(?! to))"))
      add_equal_lengths(sentence);
    add_fixed_letters(sentence);
    const auto outer = search(
        text,
        R"((?i)\b(?:(first)(?: and (?:the )?(last))?|(last)) (?:character|symbol|letter)s?\b[\w ]{0,30} (?:is|are|be)(?: always)? ["'`]+(\S)["'`])");
    for (std::size_t group = 1; outer && group <= 3; ++group) {
      if ((*outer)[group].empty()) continue;
      each([&](std::size_t variable) {
        Formula letter = variable_formula(variable);
        letter.index = group == 1 ? "1" : "len(" + variables_[variable].identifier + ")";
        return draft_.require(binary(letter, "==", {.text = quoted_text((*outer)[4])}));
      });
    }
    if (has(text, R"((?i)\bis a palindrome)"))
      each([&](std::size_t variable) { return draft_.modify(variable, "palindrome"); });
    if (has(text,
            R"((?i)\b(?:of|contains) (?:pairwise )?(?:distinct|different) (?:\w+ ){0,2}(?:letters|characters|digits))"))
      each([&](std::size_t variable) { return draft_.modify(variable, "distinct"); });
    const auto amount =
        search(text, R"((?i)\b(exactly|only|at least|at most|no more than) (once|one|two|three|four)\b)");
    std::string listed =
        amount ? alphabet_of(listed_characters(text.substr(has(text, R"(\bonce\b)") ? 0 : amount->end))) : "";
    if (const auto colour = search(text, R"(\bone (?:(white|empty|free)|black) (?:square|cell))");
        amount && colour && listed.empty())
      listed = (*colour)[1].empty() ? "#" : ".";
    if (listed.size() > 2 || has(text, R"((?i)\b(?:each|every) (?:row|line|column))")) return;
    for (const char letter : listed) {
      each([&](std::size_t variable) {
        const Formula count =
            call("count", {binary(variable_formula(variable), "==", {.text = quoted_text({&letter, 1})})});
        return draft_.require(binary(count,
                                     has((*amount)[1], "(?i)least")       ? ">="
                                     : has((*amount)[1], "(?i)most|more") ? "<="
                                                                          : "==",
                                     number_formula(number_word((*amount)[2]).value_or(1))));
      });
    }
  }

  /// Takes a count that gives the length in every sample, best one that the statement gives too.
  void add_length(std::size_t variable, const std::set<CountKey>& counts) {
    const Variable& own = variables_[variable];
    if (!draft_.rules().traits[variable].words.empty() || own.is_tag) return;
    const auto is_stated = [&](const Count& count) {
      const std::optional<CountKey> key = key_of_count(draft_.reading(), count);
      return key && counts.contains(*key);
    };
    const auto rank = [&](const Count& count) {
      const bool counts_more = std::ranges::any_of(variables_, [&](const Variable& other) {
        return other.rows == count || (&other < &own && other.type == ValueType::text &&
                                       other.lengths.size() > 1 && other.lengths[0] == count);
      });
      return (is_stated(count) ? 0 : 2) + (counts_more ? 1 : 0);
    };
    const auto best = std::ranges::min_element(own.lengths, {}, rank);
    const Bounds known = bounds_of(draft_).of[variable];
    const Interval seen = own.lengths_seen();
    if (!known.upper && seen.low == seen.high && counts.contains(seen.high) &&
        (best == own.lengths.end() || !is_stated(*best))) {
      draft_.require(binary(draft_.measure_of(variable), "==", number_formula(seen.high)));
      return;
    }
    if (best == own.lengths.end() || (known.upper && (!known.upper->is_constant() || !is_stated(*best))))
      return;
    const Formula condition = binary(draft_.measure_of(variable), "==", draft_.reading().formula_of(*best));
    const bool plain = best->scale == 1 && best->offset == 0;
    if (is_stated(*best) && seen.high > 1) {
      draft_.require(condition);
    } else if (seen.high > 1 && (plain || seen.low < seen.high)) {
      draft_.guess(variable, "the length of " + own.identifier,
                   [&](Rules& rules) { rules.conditions.push_back({condition}); });
    }
  }

 private:
  /// "s_{1,1} and s_{H,W} are `.`"
  void add_fixed_letters(const Subjects& sentence) {
    const auto fixed =
        search(sentence.text(),
               R"(^(?:It is guaranteed that )?(.*\w_.*?) ?(?:=|is|are)(?: both)? ?["'`]+(\S)["'`]+\.?$)");
    if (!fixed) return;
    for (const NameAt& name : names_in((*fixed)[1])) {
      const std::optional<Formula> letter = sentence.resolve({Formula::Kind::name, name.base, name.index});
      if (letter && !letter->index.empty())
        draft_.record(sentence.number,
                      draft_.require(binary(*letter, "==", {.text = quoted_text((*fixed)[2])})));
    }
  }

  void add_equal_lengths(const Subjects& sentence) {
    std::optional<std::size_t> first;
    for (std::size_t at = 0; at < variables_.size(); ++at) {
      if (!draft_.is_text(at) || variables_[at].is_many()) continue;
      if (first)
        draft_.record(sentence.number,
                      draft_.require(binary(draft_.measure_of(at), "==", draft_.measure_of(*first))));
      first = first.value_or(at);
    }
  }

  bool set_alphabet(std::size_t variable, const std::string& alphabet) {
    return alphabet.size() > 1 && std::ranges::includes(alphabet, alphabet_seen(variables_[variable])) &&
           draft_.attempt([&](Rules& rules) { rules.traits[variable].alphabet = alphabet; });
  }

  bool set_words(std::size_t variable, const std::vector<std::string>& literals) {
    std::vector<std::string> words;
    for (const std::string& literal : literals) {
      if (literal.find(' ') == std::string::npos && std::ranges::count(words, literal) == 0)
        words.push_back(literal);
    }
    const auto is_listed = [&](const Token* token) { return std::ranges::count(words, token->text) > 0; };
    return words.size() > 1 && variables_[variable].lengths_seen().high > 1 &&
           std::ranges::all_of(variables_[variable].seen, is_listed) &&
           draft_.attempt([&](Rules& rules) { rules.traits[variable].words = words; });
  }

  Draft& draft_;
  const std::vector<Variable>& variables_;
  std::vector<std::string> gathered_;
};

}  // namespace

void add_text_rules(Draft& draft, const std::vector<Subjects>& sentences, const Statement& statement,
                    const std::set<CountKey>& counts) {
  TextReader reader(draft);
  for (const Subjects& sentence : sentences) {
    for (const std::size_t variable :
         sentence.meant([&](std::size_t at) { return reader.lacks_alphabet(at); })) {
      // A guarantee may name the letters only to say something else of them.
      if (reader.offer(variable, sentence.text()) &&
          (!has(sentence.text(), "(?i)guarantee") || has(sentence.text(), "(?i)consist|only|one of|either")))
        draft.record(sentence.number, true);
    }
  }
  for (std::size_t variable = 0; variable < draft.variables().size(); ++variable) {
    for (const Subjects& sentence : sentences) {
      if (reader.lacks_alphabet(variable)) reader.offer_alone(variable, sentence.text());
    }
    for (const std::string& sentence : statement.legend) {
      if (reader.lacks_alphabet(variable)) reader.offer_alone(variable, sentence);
    }
    for (const std::string& sentence : statement.legend) {
      if (reader.lacks_alphabet(variable)) reader.offer(variable, sentence);
    }
    if (draft.is_text(variable)) reader.add_length(variable, counts);
  }
  for (const Subjects& sentence : sentences) reader.add_guarantees(sentence);
}

}  // namespace gavel::infer
