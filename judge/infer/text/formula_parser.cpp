#include "judge/infer/text/formula_parser.hpp"

#include <algorithm>
#include <utility>

#include "checkers/number.hpp"
#include "generators/input/language/scanner.hpp"
#include "judge/infer/text/matching.hpp"

namespace gavel::infer {
namespace {

using detail::is_digit;
using input::is_letter;

bool is_common_word(std::string_view word) {
  return has(
      word,
      R"(^(?i:the|and|or|of|in|is|are|to|for|if|it|its|be|by|on|at|as|an|so|no|not|all|any|has|one|two|th|st|nd|we|you|he|she|his|her|can|may|but|per|do|up|i\.e|let|how|who|was|out|own|each|that|then|where|with|than|when|such|here|also|and|this|holds?|there)$)");
}

class FormulaReader {
 public:
  FormulaReader(std::string_view text, std::size_t start) : at(start), text_(text) {}

  std::optional<Formula> sum() {
    std::optional<Formula> left = product();
    // In "the range - 5 <= x", the dash is a minus sign.
    if (left && left->kind == Formula::Kind::name && left->index.empty() && left->text.size() > 3)
      return left;
    while (left && operand(*left, "+-", &FormulaReader::product)) continue;
    return left;
  }

  bool accept(std::string_view token) {
    std::size_t next = at;
    while (next < text_.size() && text_[next] == ' ') ++next;
    if (!text_.substr(next).starts_with(token)) return false;
    at = next + token.size();
    return true;
  }

  /// Reads a word and its subscript. Digits straight after the word are a subscript too.
  NameAt name() {
    NameAt found{.begin = at};
    found.base = run(is_letter);
    if (peek() == '_' && peek(1) == '{') {
      at += 2;
      for (int depth = 1; peek() != '\0'; ++at) {
        depth += peek() == '{' ? 1 : peek() == '}' ? -1 : 0;
        if (depth == 0) break;
        if (peek() != ' ') found.index += peek();
      }
      if (peek() == '}') ++at;
    } else if (peek() == '_') {
      ++at;
      found.index = is_digit(peek()) ? run(is_digit) : run(is_letter);
    } else {
      found.index = run(is_digit);
    }
    found.end = at;
    return found;
  }

  std::size_t at;

 private:
  static constexpr int kDeepest = 12;
  static constexpr int kMostOperands = 60;

  char peek(std::size_t ahead = 0) const { return at + ahead < text_.size() ? text_[at + ahead] : '\0'; }

  std::string run(bool (*test)(char)) {
    std::string text;
    while (test(peek())) text += text_[at++];
    return text;
  }

  /// Takes one more operator and operand, unless the operator proves to be a dash before a word.
  bool operand(Formula& left, std::string_view operators, std::optional<Formula> (FormulaReader::*read)()) {
    const std::size_t start = at;
    for (const char op : operators) {
      if (!accept({&op, 1}) || peek() == '-') continue;
      const bool spaced = peek() == ' ';
      std::optional<Formula> right = (this->*read)();
      const bool prose =
          right && right->kind == Formula::Kind::name && right->index.empty() && op == '-' &&
          (right->text.size() > 3 || (spaced && right->text == "a" && peek() == ' ' && is_letter(peek(1))));
      if (!right || prose) break;
      left = binary(std::move(left), {op}, std::move(*right));
      return true;
    }
    at = start;
    return false;
  }

  std::optional<Formula> product() {
    std::optional<Formula> left = power();
    while (left) {
      if (operand(*left, "*/", &FormulaReader::power)) continue;
      const std::size_t start = at;
      std::optional<Formula> right = is_letter(peek()) || peek() == '(' ? power() : std::nullopt;
      if (!right) {
        at = start;
        break;
      }
      left = binary(std::move(*left), "*", std::move(*right));
    }
    return left;
  }

  std::optional<Formula> power() {
    if (depth_ >= kDeepest || ++operands_ > kMostOperands) return std::nullopt;
    ++depth_;
    std::optional<Formula> base;
    if (accept("-")) {
      base = peek() == '-' ? std::nullopt : power();
      if (base) base = negated(std::move(*base));
    } else {
      base = primary();
      if (base) operand(*base, "^", &FormulaReader::power);
    }
    --depth_;
    return base;
  }

  std::optional<Formula> closed_by(std::string_view closing) {
    std::optional<Formula> inner = sum();
    return inner && accept(closing) ? inner : std::nullopt;
  }

  std::optional<Formula> primary() {
    if (accept("...")) return Formula{Formula::Kind::dots};
    if (accept("(")) return closed_by(")");
    if (accept("{")) return closed_by("}");
    if (accept("|")) {
      const std::optional<Formula> inner = closed_by("|");
      return inner ? std::optional(call("abs", {*inner})) : std::nullopt;
    }
    if (accept("\\sum")) return summation();
    accept("");
    if (is_digit(peek())) return number();
    if (!is_letter(peek())) return std::nullopt;
    const NameAt found = name();
    if (has(found.base, "^(?:min|max|abs|gcd|len|length)$") && found.index.empty()) {
      const std::size_t start = at;
      if (std::optional<Formula> called = arguments(found.base[0] == 'l' ? "abs" : found.base)) return called;
      at = start;
    }
    if (found.index.empty() && is_common_word(found.base)) return std::nullopt;
    return Formula{Formula::Kind::name, found.base, found.index};
  }

  std::optional<Formula> summation() {
    if (const auto limits = search(text_, R"(\G(?: ?[_^](?:\{[^{}]*\}|\w+))*)", at)) at = limits->end;
    const std::optional<Formula> term = product();
    return term ? std::optional(call("sum", {*term})) : std::nullopt;
  }

  Formula number() {
    std::string digits = run(is_digit);
    digits.erase(0, std::min(digits.find_first_not_of('0'), digits.size() - 1));
    if (peek() == '.' && is_digit(peek(1))) {
      ++at;
      digits += "." + run(is_digit);
    }
    if (peek() != 'e' || !is_digit(peek(1))) return {.text = digits};
    ++at;
    const Formula scale = binary({.text = "10"}, "^", {.text = run(is_digit)});
    return digits == "1" ? scale : binary({.text = digits}, "*", scale);
  }

  std::optional<Formula> arguments(const std::string& function) {
    const bool braces = accept("{");
    if (!braces && !accept("(")) return std::nullopt;
    std::optional<Formula> result = sum();
    if (!result) return std::nullopt;
    bool alone = true;
    while (accept(",")) {
      const std::optional<Formula> next = sum();
      if (!next) return std::nullopt;
      result = call(function, {*result, *next});
      alone = false;
    }
    if (!accept(braces ? "}" : ")")) return std::nullopt;
    return alone ? call(function, {*result}) : result;
  }

  std::string_view text_;
  int depth_ = 0;
  int operands_ = 0;
};

struct ListItem {
  Formula formula;
  std::size_t begin;
  std::size_t end;
};
using ItemList = std::vector<ListItem>;

ItemList read_list(std::string_view text, std::size_t at) {
  ItemList list;
  while (true) {
    const std::size_t begin = at;
    std::optional<Formula> formula = read_formula(text, at);
    if (!formula) return list;
    const bool dots = formula->kind == Formula::Kind::dots;
    list.push_back({std::move(*formula), begin, at});
    const auto comma = search(text, dots ? R"(\G ?,?)" : R"(\G(?: ?,| ?(?=\.\.\.)))", at);
    if (!comma) return list;
    at = comma->end;
  }
}

bool is_word_item(const ListItem& item) {
  return item.formula.kind == Formula::Kind::name && item.formula.index.empty() &&
         item.formula.text.size() > 6;
}

/// The items at the end of a list that open a chain: a constant alone, or all the names after the last one.
std::vector<Formula> opening_items(const ItemList& list, std::size_t first, std::size_t& begin) {
  std::size_t from = list.size() - 1;
  const auto is_named = [&](std::size_t at) {
    return !list[at].formula.is_constant() && !is_word_item(list[at]);
  };
  while (from > first && is_named(from) && is_named(from - 1)) --from;
  begin = list[from].begin;
  std::vector<Formula> formulas;
  for (; from < list.size(); ++from) formulas.push_back(list[from].formula);
  return formulas;
}

/// How many items of a list belong to the chain before it. In `1 <= a, b <= 9` both do, and in
/// `a <= b, c <= d` only the first.
std::size_t continuing_items(const Chain& chain, const ItemList& list) {
  if (chain.lists.size() > 1 || !chain.lists[0][0].is_constant()) return 1;
  std::size_t count = 0;
  while (count < list.size() && !list[count].formula.is_constant() && !is_word_item(list[count])) ++count;
  return std::max<std::size_t>(count, 1);
}

constexpr std::string_view kComparison = R"(\G ?(<=|>=|!=|==|<|>|=) ?)";

/// Reads the chains that commas join, from `list` on. Returns where they end.
std::size_t read_chains(std::string_view text, ItemList list, std::vector<Chain>& chains) {
  Chain chain;
  chain.lists = {opening_items(list, 0, chain.begin)};
  std::size_t end = list.back().end;
  while (const auto op = search(text, kComparison, end)) {
    list = read_list(text, op->end);
    if (list.empty()) break;
    end = list.back().end;
    const auto next = search(text, kComparison, end);
    std::size_t taken = continuing_items(chain, list);
    if (next && chain.lists.size() == 1 && (*next)[1][0] == '<' && taken == 1 && list.size() > 1 &&
        std::ranges::none_of(list, [](const ListItem& item) { return item.formula.is_constant(); })) {
      // In `-n <= a, b <= n`, the list is shared although no constant opens it.
      if (chain.lists[0][0].kind == Formula::Kind::negation) taken = list.size();
    }
    chain.operators.push_back((*op)[1] == "=" ? "==" : (*op)[1]);
    chain.lists.emplace_back();
    for (std::size_t at = 0; at < taken; ++at) chain.lists.back().push_back(list[at].formula);
    chain.end = list[taken - 1].end;
    if (taken == list.size()) continue;
    chains.push_back(std::exchange(chain, {}));
    chain.lists = {opening_items(list, taken, chain.begin)};
  }
  if (!chain.operators.empty()) chains.push_back(std::move(chain));
  return end;
}

}  // namespace

std::optional<Formula> read_formula(std::string_view text, std::size_t& at) {
  FormulaReader reader(text, at);
  std::optional<Formula> formula = reader.sum();
  if (formula) at = reader.at;
  return formula;
}

std::vector<Chain> chains_in(std::string_view text) {
  std::vector<Chain> chains;
  const std::size_t last = text.find_last_of("<>=");
  for (std::size_t at = 0; last != std::string_view::npos && at < last;) {
    const auto start = search(text, R"(`[^`]*`|_\{[^{}]*\}|((?<![\w^])[\w(|\\]|(?<!-)-(?= ?\w)))", at);
    if (!start) break;
    const ItemList list = (*start)[1].empty() ? ItemList() : read_list(text, start->begin);
    const bool compared = !list.empty() && search(text, kComparison, list.back().end);
    at = compared ? read_chains(text, list, chains) : start->end;
  }
  return chains;
}

std::vector<NameAt> names_in(std::string_view text) {
  std::vector<NameAt> names;
  std::size_t at = 0;
  while (const auto start = search(text, R"(`[^`]*`|'.'|\\\w+|(?<=\w)'\w+|([A-Za-z]))", at)) {
    at = start->end;
    if ((*start)[1].empty()) continue;
    FormulaReader reader(text, start->begin);
    NameAt name = reader.name();
    at = name.end;
    const bool article =
        (name.base == "a" || name.base == "A") && name.index.empty() &&
        search(
            text,
            R"(\G (?!(?:and|or|is|are|has|consists?|contains?|of|does|will|must|denot\w+|represent\w+|which|that|in|with|[a-zA-Z])\b)[a-zA-Z])",
            at);
    if (!article && (!name.index.empty() || !is_common_word(name.base))) names.push_back(std::move(name));
  }
  return names;
}

bool is_generic_index(std::string_view index) {
  return has(index, R"(^(?:[ij]{1,2}|(?:.*\W)?[ij](?:\W.*)?)$)");
}

}  // namespace gavel::infer
