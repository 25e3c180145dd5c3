#include "judge/infer/text/mentions.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "judge/infer/text/formula_parser.hpp"
#include "judge/infer/text/matching.hpp"

namespace gavel::infer {
namespace {

constexpr std::size_t kMostMentions = 80;

/// What the words just before a name make of it.
enum class Introduction : std::uint8_t { none, plain, number, text, family };

Introduction introduction_by(std::string_view before) {
  before.remove_prefix(before.size() - std::min<std::size_t>(before.size(), 60));
  if (has(before,
          R"((?i)\b(?:of|in) (?:the |a |this )?(?:\w+ )?(?:strings?|arrays?|sequences?|permutations?|words?) $)"))
    return Introduction::none;
  const auto noun = search(
      before,
      R"((?i)\b(?:(integers?|numbers?|reals?)|(strings?|words?|letters?|characters?|name)|(arrays?|sequences?|permutation|matrix)|values?|line|contains?|containing|cases|tests|sets|given|digits?|coordinates|parameters?|order)(?:[:,]| --| -)? \(?"?$)");
  if (!noun) return Introduction::none;
  return !(*noun)[1].empty()   ? Introduction::number
         : !(*noun)[2].empty() ? Introduction::text
         : !(*noun)[3].empty() ? Introduction::family
                               : Introduction::plain;
}

class ProseReader {
 public:
  ProseReader(const Statement& statement, Mentions& mentions)
      : mentions_(mentions), values_(mentions.values), has_format_(!values_.empty()) {
    for (const Sentence& sentence : statement.sentences) {
      // A query is shown as its tag and its names, such as "1 l r".
      const std::string& text = texts_.emplace_back(replaced(
          sentence.text, R"([`"]+(?:\d|[a-zA-Z]{3,}|[A-Z]|[-+?!*])`? ((?:[a-z]\w{0,3} ?){1,6})[`"]+)",
          "query, integers $1"));
      for (const Match& match :
           search_all(text, R"(\b([A-Za-z]+)_(?:\w+|\{[^{}]*\})[ ,<=+]*\.\.\.|\.\.\.[ ,<=+]*([A-Za-z]+)_)"))
        families_.insert(match[1] + match[2]);
      for (const Chain& chain : chains_.emplace_back(chains_in(text))) {
        for (const NameAt& name : names_in(text.substr(chain.begin, chain.end - chain.begin)))
          compared_.insert(name.base);
      }
    }
  }

  void read() {
    for (sentence_ = 0; sentence_ < texts_.size() && values_.size() < kMostMentions; ++sentence_) {
      const std::size_t known = values_.size();
      read_names();
      read_counts(known);
    }
    for (sentence_ = 0; sentence_ < texts_.size(); ++sentence_) {
      for (const Chain& chain : chains_[sentence_]) note_bounds(chain);
      for (
          const Match& match : search_all(
              texts_[sentence_],
              R"(\b(\w{1,3}?)(?:_\w)?(?: and (\w{1,3}?)(?:_\w)?)? (?:(?:is|are) (?:a )?(?:\S+ )?strings?|consists? (?:only )?of (?!\S+ (?:\S+ )?(?:integers|numbers))))")) {
        for (Mention& mention : values_)
          mention.is_text |= !mention.base.empty() && (mention.base == match[1] || mention.base == match[2]);
      }
    }
  }

 private:
  Mention* find(const std::string& base, const std::string& index, bool many) {
    const auto found = std::ranges::find_if(values_.rbegin(), values_.rend(), [&](const Mention& known) {
      return known.base == base && known.index == index && (known.is_family || known.is_text) == many;
    });
    return found == values_.rend() ? nullptr : &*found;
  }

  bool is_compared_at(std::size_t offset) const {
    return std::ranges::any_of(
        chains_[sentence_], [&](const Chain& chain) { return chain.begin <= offset && offset < chain.end; });
  }

  /// Whether a word is a product of known names, such as "nm".
  bool is_product(const std::string& word) {
    return word.size() > 1 &&
           std::ranges::all_of(word, [&](char letter) { return find({letter}, "", false) != nullptr; });
  }

  void read_names() {
    const std::string& text = texts_[sentence_];
    Introduction list = Introduction::none;
    std::size_t list_end = 0;
    for (const NameAt& name : names_in(text)) {
      const bool compared = is_compared_at(name.begin);
      const bool plausible =
          !name.index.empty() || name.base.size() == 1 || compared_.contains(name.base) ||
          (name.base.size() <= 3 && list == Introduction::number && name.begin == list_end + 2 &&
           text[list_end] == ',' && search(text, R"(\G(?:,| and | \(| --))", name.end));
      if (note_length_name(name)) continue;
      if (!plausible ||
          (has(name.base, "^(?:min|max|abs|gcd|len)$") && search(text, R"(\G ?[({])", name.end)))
        continue;
      if (search(text, R"(\G-?th\b)", name.end)) continue;
      const bool continues = list != Introduction::none && name.begin >= list_end &&
                             has(text.substr(list_end, name.begin - list_end),
                                 R"(^(?: ?\([^()]*\))?(?:,? and |, ?| |[ ,]*\.\.\.[ ,]*)$)");
      Introduction introduction =
          continues ? list : introduction_by(std::string_view(text).substr(0, name.begin));
      // In "contains n integers", n is a count.
      if (name.index.empty() &&
          search(text, R"(\G (?:[-+*] ?\w+ )?(?:[\w-]+ ){0,3}?(?:lines|integers|numbers|characters)\b)",
                 name.end) &&
          find(name.base, "", false) != nullptr)
        introduction = Introduction::none;
      if (!compared || introduction != Introduction::none) {
        list = introduction;
        list_end = name.end;
      }
      if (introduction != Introduction::none || compared || !name.index.empty())
        note(name, introduction, continues);
    }
  }

  /// Whether the name is only that of the length of a string.
  bool note_length_name(const NameAt& name) {
    if (!name.index.empty() || has_format_) return false;
    if (std::ranges::count(values_, name.base, &Mention::length_name) > 0) return true;
    const std::string& text = texts_[sentence_];
    const std::string before = text.substr(0, name.begin);
    const bool is_length = has(before, R"((?i)(?:\bof leng(?:th|ht)|\bits length(?: is)?) \(?$)") ||
                           (has(before, R"(\b(?:string|word)\b.* of $)") &&
                            search(text, R"(\G (?:\S+ ){0,3}(?:characters|letters|digits))", name.end));
    if (!is_length || name.base.size() > 1 || find(name.base, "", false) != nullptr) return false;
    if (values_.empty() || (values_.back().sentence != sentence_ && !has(before, "(?i)its length")))
      values_.push_back({.sentence = sentence_, .weight = 0.7});
    if (values_.back().is_family) return false;
    values_.back().is_text = true;
    values_.back().length_name = name.base;
    return true;
  }

  void note(const NameAt& name, Introduction introduction, bool continues) {
    const bool introduced = introduction != Introduction::none;
    const bool bare = name.index.empty();
    if (bare && (has(name.base, "^[ij]$") ? introduction != Introduction::number
                                          : !introduced && is_product(name.base)))
      return;
    const bool element = !bare && (is_generic_index(name.index) || families_.contains(name.base));
    const bool many =
        element || (bare && (introduction == Introduction::text || introduction == Introduction::family));
    const std::string index = many ? "" : name.index;
    Mention* known = find(name.base, index, many);
    if (known == nullptr && (has_format_ || !introduced) && !(element && !has_format_))
      known = find(name.base, bare ? "" : index, !many);
    if (known == nullptr && !introduced && !bare && !element) known = find(name.base, "", true);
    // Each kind of query may introduce the same names again.
    const bool again = known != nullptr && introduction == Introduction::number && known->sentence &&
                       !has_format_ && (bare || is_generic_index(name.index)) &&
                       has(texts_[sentence_], R"((?i)\b(?:type|query|operation|followed by)\b)");
    if (known == nullptr || again) {
      const bool has_members =
          element && !introduced && std::ranges::any_of(values_, [&](const Mention& other) {
            return other.base == name.base && !other.index.empty();
          });
      double weight = compared_.contains(name.base) ? 1.5 : 0.7;
      if (!introduced && !element) weight = name.base.size() > 2 || !bare ? 0.3 : 0.9;
      // In "the point A_i is integers x_i and y_i", A is no value.
      if (!introduced && element && weight < 1) weight = 0.6;
      if (again || has_members || has_format_) weight = 0.05;
      known = &values_.emplace_back(
          Mention{.base = name.base, .index = index, .sentence = sentence_, .weight = weight});
      if (continues && !has(texts_[sentence_], R"(\blines\b.*\blines\b|per line|separate line|own line)"))
        known->starts_line = false;
      if (element && has(name.index, R"(^\d$)")) known->first_index = name.index[0] - '0';
      known->is_family = many && (element || introduction == Introduction::family);
    }
    known->is_matrix |= has(name.index, "^i,?j$");
    if (introduction == Introduction::number) integers_.insert(name.base);
    known->is_text |= introduction == Introduction::text && (bare || known->sentence == sentence_);
    if (element && !has_format_ && !is_generic_index(name.index) &&
        has(name.index, R"(^[^,]*[a-zA-Z][^,]*$)")) {
      std::size_t at = 0;
      if (const auto last = read_formula(name.index, at))
        mentions_.counts.insert(*(known->count = key_of_count(plus(*last, 1 - known->first_index))));
    }
  }

  /// Notes phrases such as "n - 1 lines". Values that the sentence does not name become nameless mentions.
  void read_counts(std::size_t known) {
    const std::string& text = texts_[sentence_];
    const bool has_names = std::any_of(values_.begin() + known, values_.end(),
                                       [](const Mention& mention) { return mention.weight > 0.5; });
    if (values_.size() == known + 1 && !values_.back().base.empty() &&
        has(text, R"(number of (?:input )?(?:test|cases|sets|data ?sets))")) {
      const CountKey cases = key_of_count({Formula::Kind::name, values_.back().base});
      mentions_.counts.insert(cases);
      mentions_.sure_counts.insert(cases);
    }
    bool has_text = std::any_of(values_.begin() + known, values_.end(),
                                [](const Mention& mention) { return mention.is_text; });
    const bool introduces =
        !has_format_ &&
        has(text,
            R"((?i)\b(?:contains?|containing|consists? of|follows?|given|there (?:is|are)|has|holds)\b)") &&
        has(text, R"((?i)\b(?:lines?|input|rows?|follows?)\b)");
    const auto add = [&](Mention mention) {
      mention.sentence = sentence_;
      mention.weight = 0.25;
      if (introduces) values_.push_back(std::move(mention));
    };
    for (
        const Match& trigger : search_all(
            text,
            R"((?i)(?:\b(?:contains?|containing|gives?|next|following(?: each)?|follows?|then|exactly|of|with|are|by|has|length|size|given|be|go|subsequent|last|in|as),? |^)(?:the (?!next|follow|last|subseq))?)")) {
      std::size_t end = trigger.end;
      const auto word = search(text, R"(\G(?:a (?:single|pair of)|[a-z]+)\b)", end);
      const std::optional<int> spelled = word ? number_word((*word)[0]) : std::nullopt;
      const std::optional<Formula> count = spelled ? number_formula(*spelled) : read_formula(text, end);
      if (spelled) end = word->end;
      if (!count || count->contains([](const Formula& part) {
            return part.kind == Formula::Kind::name && part.text.size() > 3;
          }))
        continue;
      const CountKey key = key_of_count(*count);
      const auto noun = search(
          text,
          R"(\G (?:(?!of |and |is |the )[\w-]+,? ){0,4}?(?:(lines|rows)|(integers?|numbers?)|(characters|letters|symbols|digits))\b)",
          end);
      if (noun || has(trigger[0], "length|size") ||
          (!count->is_constant() && search(text, R"(\G (?:[\w-]+ ){0,2}\w+s\b)", end)))
        mentions_.counts.insert(key);
      if (!noun) continue;
      if (!(*noun)[3].empty()) {
        if (!std::exchange(has_text, true)) add({.is_text = true, .count = key});
        continue;
      }
      if (!count->is_constant()) mentions_.sure_counts.insert(key);
      if (!(*noun)[2].empty()) mentions_.widths.insert(key);
      if ((*noun)[2].empty() || has_names) continue;
      const bool few = count->is_constant() && key <= 4;
      for (int copy = 0; copy < (few ? key : 1); ++copy)
        add({.is_family = !few, .is_number = true, .count = few ? std::nullopt : std::optional(key)});
    }
    if (!has_text &&
        has(text,
            R"((?i)\b(?:contains?|containing|consists? of|given|is) (?:[\w-]+ ){0,4}(?:string|word|name|binary number|sequence of (?:digits|characters|letters))s?\b)") &&
        !has_names)
      add({.is_text = true});
  }

  void note_bounds(const Chain& chain) {
    if (!std::ranges::all_of(chain.operators,
                             [](const std::string& op) { return op[0] == '<' || op == "=="; }))
      return;
    const std::string& text = texts_[sentence_];
    if (text.substr(0, chain.begin).ends_with("or ") || search(text, R"(\G,? or )", chain.end)) return;
    const Formula& first = chain.lists.front()[0];
    const Formula& last = chain.lists.back()[0];
    const Interval range{first.is_constant() ? value_of(first) : unbounded().low,
                         last.is_constant() ? value_of(last) : unbounded().high};
    for (const std::vector<Formula>& list : chain.lists) {
      for (const Formula& term : list) {
        const bool barred = term.is(Formula::Kind::call, "abs");
        const Formula& name = barred ? term.parts[0] : term;
        if (name.kind != Formula::Kind::name) continue;
        const bool element = !name.index.empty() && is_generic_index(name.index);
        Mention* mention = find(name.text, element ? "" : name.index, element || barred);
        if (mention == nullptr && !element) mention = find(name.text, name.index, !barred);
        if (mention == nullptr) continue;
        if (barred) {
          mention->is_text |= (range.low > 0 || chain.operators[0] == "==") && !integers_.contains(name.text);
        } else if (chain.operators[0] != "==" && !mention->is_number) {
          mention->is_number = true;
          mention->bounds = range;
        }
      }
    }
  }

  Mentions& mentions_;
  std::vector<Mention>& values_;
  const bool has_format_;
  std::vector<std::string> texts_;
  std::vector<std::vector<Chain>> chains_;
  std::set<std::string> families_;  ///< The names that stand beside dots.
  std::set<std::string> compared_;  ///< The names that stand in a comparison.
  std::set<std::string> integers_;  ///< The names that are called numbers.
  std::size_t sentence_ = 0;
};

}  // namespace

CountKey key_of_count(const Formula& formula) {
  return interval_of(formula,
                     [](const Formula& name) {
                       constexpr std::array kPrimes{101, 103, 107, 109, 113, 127, 131, 137, 139,
                                                    149, 151, 157, 163, 167, 173, 179, 181, 191,
                                                    193, 197, 199, 211, 223, 227, 229, 233};
                       long double value = 1;
                       for (const char letter : name.text)
                         value *= kPrimes[std::tolower(static_cast<unsigned char>(letter)) % kPrimes.size()];
                       return Interval{value, value};
                     })
      .high;
}

std::optional<int> number_word(std::string_view word) {
  constexpr std::array<std::string_view, 13> kWords{"zero", "one",    "two",   "three", "four",
                                                    "five", "six",    "seven", "eight", "nine",
                                                    "ten",  "eleven", "twelve"};
  if (word == "a single") return 1;
  if (word == "a pair of") return 2;
  const auto found = std::ranges::find(kWords, word);
  return found == kWords.end() ? std::nullopt : std::optional(static_cast<int>(found - kWords.begin()));
}

Mentions mentions_in(const Statement& statement) {
  const bool shows_format = std::ranges::any_of(statement.sentences, [](const Sentence& sentence) {
    return sentence.constraint || has(sentence.text, R"((?i)standard input|入力|following (?:format|form))");
  });
  Mentions mentions =
      shows_format || statement.sentences.empty() ? mentions_in_format(statement.format) : Mentions();
  mentions.values.resize(std::min(mentions.values.size(), kMostMentions));
  ProseReader(statement, mentions).read();
  mentions.repeats_format = std::ranges::any_of(statement.sentences, [](const Sentence& sentence) {
    return has(sentence.text, R"((?i)\bsame (?:format|way|manner|form)|\bsimilar|analogous|likewise)");
  });
  return mentions;
}

}  // namespace gavel::infer
