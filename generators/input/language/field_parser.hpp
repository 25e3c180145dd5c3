#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "checkers/word_list.hpp"
#include "generators/input/language/alphabet.hpp"
#include "generators/input/language/modifier_parser.hpp"

namespace gavel::input {

/// Reads one declaration of numbers, words or strings, and adds its loops and its field.
class FieldParser : public ModifierParser {
 public:
  using ModifierParser::ModifierParser;

 protected:
  enum class Layout { kPartOfLine, kWholeLines };

  /// `alone` says that nothing stands before it on its line.
  Layout declaration(const std::string& type, bool alone) {
    const std::size_t start = scanner_->here();
    Field& field = builder_.make<Field>(start, new_name());
    declare(field.text, &field);
    field.joined = type == "string" || type == "grid" || type == "bigint";
    const int depth = dimensions(field, type, alone);
    if (depth == 2 && !alone)
      scanner_->fail_at(start, in_quotes(field.text) + " fills several lines",
                        "give it a statement of its own");
    add_field(field);
    if (depth > 0) field.declaration = field.scope = depth == 2 ? loop_around(*field.loop) : field.loop;

    const std::size_t after_name = scanner_->here();
    if (type == "int" && scanner_->accept("=")) computed(field);
    const bool shared =
        !field.computed && type != "perm" && type != "parents" && type != "bigint" && skip_other_names();
    specification(field, type);
    if (shared) scanner_->go_to(after_name);
    if (depth > 0) builder_.close();
    if (depth < 2) return Layout::kPartOfLine;
    builder_.end_line(start);
    builder_.close();
    return Layout::kWholeLines;
  }

  Field& add_field(Field& field) {
    builder_.append(field);
    field.scope = field.loop = loop_around(field);
    grammar_.fields.push_back(&field);
    return field;
  }

  void set_words(Field& field, Field::Type type, std::vector<std::string> words) {
    field.type = type;
    field.words = std::move(words);
    field.lower = pool_.constant(0);
    field.upper = pool_.constant(static_cast<Int>(field.words.size()) - 1);
    field.index.fill(-1);
    for (std::size_t i = 0; i < field.words.size(); ++i) {
      const std::string& word = field.words[i];
      field.symbols.push_back(symbol_of(word));
      if (type == Field::Type::kLetter)
        field.index[static_cast<unsigned char>(word[0])] = static_cast<short>(i);
    }
  }

  /// Reads a word that is not among `earlier`: quoted, or bare up to a space or a separator.
  std::string new_word(const std::vector<std::string>& earlier) {
    const std::size_t start = scanner_->here();
    std::string word = scanner_->sees_quote() ? scanner_->quoted() : "";
    const bool bare = word.empty();
    while (bare && scanner_->raw() > ' ' &&
           std::string_view("|,;:{}#\x7F").find(scanner_->raw()) == std::string_view::npos) {
      word += scanner_->take();
    }
    if (word.empty()) scanner_->expected("a word");
    if (word.find(' ') != std::string::npos) scanner_->fail_at(start, "a word cannot contain a space");
    if (is_one_of(word, earlier)) scanner_->fail_at(start, in_quotes(word) + " is listed twice");
    return word;
  }

  /// Opens a loop over `n`, `0..n` or `k in 0..n`.
  Loop& open_loop(const std::string& text, std::string index_name) {
    const std::size_t start = scanner_->here();
    const std::string_view name = scanner_->peek_name();
    const bool named = !name.empty() && scanner_->accept(name) && scanner_->accept_word("in");
    scanner_->go_to(start);
    if (named) {
      index_name = new_name();
      scanner_->accept_word("in");
    }
    const Expr* first = whole();
    if (named) scanner_->expect("..");
    const bool range = named || scanner_->accept("..");
    Loop& loop = range
                     ? open_loop(start, text, first, pool_.plus(pool_.make(Op::kSubtract, whole(), first), 1))
                     : open_loop(start, text, pool_.constant(1), first);
    loop.index_name = std::move(index_name);
    return loop;
  }

  Loop& open_loop(std::size_t offset, const std::string& text, const Expr* start, const Expr* count) {
    if (count->is_constant() && count->value < 0) scanner_->fail_at(offset, "this count is negative");
    Loop& loop = builder_.open(builder_.make<Loop>(offset, text));
    loop.start = start;
    loop.count = count;
    loop.index_name = "i";
    return loop;
  }

  /// Reads the constant after `from`.
  Int first_number() {
    const std::size_t start = scanner_->here();
    const Expr* base = whole();
    if (!base->is_constant() || base->value < 0 || base->value > 1)
      scanner_->fail_at(start, "numbers start from 0 or from 1");
    return base->value;
  }

  /// The `decimals` of a real follow its bounds, or else stand at `decimals_at`.
  void bounds(Field& field, bool real, std::optional<std::size_t> decimals_at = {}) {
    const std::size_t start = scanner_->here();
    const std::string_view word = scanner_->peek_name();
    if (at_end_of_statement() || scanner_->sees(",") || word == "distinct" || word == "sorted") {
      scanner_->expected("the bounds of " + in_quotes(field.text), "write them as in 1..10^9");
    }
    if (!word.empty() && word != "in" && sees_name_before_value())
      scanner_->fail("a ',' is missing before " + in_quotes(word));
    scanner_->accept_word("in");
    const Term lower = expression();
    field.lower_text = scanner_->since(start);
    scanner_->expect("..", "bounds are written as in 1..10^9");
    const std::size_t upper_start = scanner_->here();
    const Term upper = upper_bound();
    field.upper_text = scanner_->since(upper_start);
    if (decimals_at) scanner_->go_to(*decimals_at);
    if (real) decimals(field);
    if (!real && (lower.decimals != 0 || upper.decimals != 0)) {
      scanner_->fail_at(start, "the bounds of an int are whole numbers", "declare it as 'real'");
    }
    field.lower = rescale(lower, field.decimals, true);
    field.upper = rescale(upper, field.decimals);
    refuse_empty_bounds(field, start);
    if (real || !field.lower->is_constant() || !field.upper->is_constant() || field.lower->value < 0) return;
    const std::size_t width = number_text(field.upper->value).size();
    if (number_text(field.lower->value).size() == width) field.width = width;
  }

 private:
  /// Reads what is in brackets, opens a loop for each dimension and returns how many there are.
  int dimensions(Field& field, const std::string& type, bool alone) {
    const bool one = type == "perm" || type == "parents" || type == "bigint";
    if (one || field.joined) {
      scanner_->expect("[", "give its size, as in " + field.text + (type == "grid" ? "[n, m]" : "[n]"));
    } else if (!scanner_->accept("[")) {
      return 0;
    }
    const std::size_t start = scanner_->here();
    scanner_->skip_to(",]");
    const bool two = scanner_->sees(",") || (scanner_->accept("]") && scanner_->sees("["));
    scanner_->go_to(start);
    if (two && one) scanner_->fail("a " + type + " has one size", "put it in a 'repeat' to have several");
    if (!two && type == "grid") scanner_->fail("a grid has two sizes", "write " + field.text + "[n, m]");
    if (two) {
      open_loop(field.text, "i");
      if (!scanner_->accept(",")) {
        scanner_->expect("]");
        scanner_->expect("[");
      }
    }
    if (field.joined && !two) {
      string_length(field, alone);
    } else if (type == "parents") {
      open_loop(start, field.text, pool_.constant(2), pool_.plus(whole(), -1));
    } else {
      const Loop& inner = open_loop(field.text, two ? "j" : "i");
      if (two &&
          (varies_in(inner.count, *loop_around(inner)) || varies_in(inner.start, *loop_around(inner)))) {
        scanner_->fail_at(start, "the rows of a matrix have one length", "use 'repeat' for rows that differ");
      }
    }
    scanner_->expect("]");
    return two ? 2 : 1;
  }

  void string_length(Field& field, bool alone) {
    const std::size_t start = scanner_->here();
    const Expr* count = whole();
    const std::string lower_text = scanner_->since(start);
    if (scanner_->accept("..")) {
      Field& length = builder_.make<Field>(start, "len(" + field.text + ")");
      const std::size_t upper_start = scanner_->here();
      length.type = Field::Type::kLength;
      length.letters = &field;
      length.upper = whole();
      length.lower_text = lower_text;
      length.upper_text = scanner_->since(upper_start);
      const bool unparted = field.join != nullptr && field.join->separator.empty();
      length.lower = pool_.make(Op::kMax, count, unparted || (alone && is_last_on_line()) ? 0 : 1);
      if (count->is_constant() && length.lower->value != count->value) {
        scanner_->fail_at(start, "a string that may be empty needs a line of its own");
      }
      refuse_empty_bounds(length, start);
      field.length = &add_field(length);
      count = pool_.variable(&length);
    }
    open_loop(start, field.text, pool_.constant(1), count);
  }

  bool is_last_on_line() {
    const std::size_t start = scanner_->here();
    scanner_->skip_to("]");
    scanner_->accept("]");
    scanner_->skip_to(",;}");
    const bool last = at_end_of_statement();
    scanner_->go_to(start);
    return last;
  }

  /// In `int a, b[n] 1..9` both names take the bounds. If more names come before the bounds, this moves past
  /// them and returns true.
  bool skip_other_names() {
    if (!scanner_->sees(",")) return false;
    const std::size_t start = scanner_->here();
    const std::vector<std::string> types = type_names();
    while (scanner_->accept(",")) {
      const std::string name = scanner_->name("a name");
      if (is_one_of(name, types)) {
        scanner_->go_to(start);
        return false;
      }
      while (scanner_->accept("[")) {
        scanner_->skip_to("]");
        scanner_->expect("]");
      }
    }
    return true;
  }

  void specification(Field& field, const std::string& type) {
    if (type == "perm" || type == "parents") {
      const Int base = scanner_->accept_word("from") ? first_number() : 1;
      field.lower = pool_.constant(base);
      field.distinct = type == "perm";
      field.upper = field.distinct ? pool_.plus(field.loop->count, base - 1)
                                   : pool_.plus(pool_.variable(field.loop), -1);
      if (!field.distinct) loop_around(field)->start = pool_.constant(base + 1);
    } else if (type == "int" || type == "real") {
      if (!field.computed && !bounds_from_set(field)) bounds(field, type == "real");
    } else if (type == "bigint") {
      big_integer(field, scanner_->accept_word("signed"));
    } else if (type == "word") {
      std::vector<std::string> words;
      do words.push_back(new_word(words));
      while (scanner_->accept("|"));
      set_words(field, Field::Type::kWord, std::move(words));
    } else {
      set_letters(field, read_alphabet(*scanner_));
      if (field.index[' '] >= 0 && !(field.joined && (field.length == nullptr || at_end_of_statement()))) {
        scanner_->fail_at(field.offset,
                          "only a string of fixed length, or the last on its line, can contain spaces");
      }
    }
    while (!scanner_->peek_name().empty()) modifier(field);
  }

  void set_letters(Field& field, const std::string& alphabet) {
    std::vector<std::string> letters;
    for (const char letter : alphabet) letters.emplace_back(1, letter);
    set_words(field, Field::Type::kLetter, std::move(letters));
  }

  /// In `int x in S`, the set gives the bounds. The `in S` is left to be read as a rule.
  bool bounds_from_set(Field& field) {
    const std::size_t start = scanner_->here();
    const std::string_view name = scanner_->accept_word("in") ? scanner_->peek_name() : "";
    scanner_->accept(name);
    const bool in_set = set_named(name) != nullptr ||
                        (finished_array(name) != nullptr && !scanner_->sees("[") && !scanner_->sees("(") &&
                         (at_end_of_statement() || scanner_->sees(",") || !scanner_->peek_name().empty()));
    scanner_->go_to(start);
    if (!in_set) return false;
    scanner_->accept_word("in");
    const Counter& set = read_set();
    if (set.decimals != 0) scanner_->fail_at(start, "a real needs its bounds and decimals before 'in'");
    field.lower = extreme_of(set, false);
    field.upper = extreme_of(set, true);
    field.rule = "it is not in " + set.text;
    scanner_->go_to(start);
    return true;
  }

  void computed(Field& field) {
    const std::size_t start = scanner_->here();
    field.lower = field.upper = whole();
    field.lower_text = field.upper_text = scanner_->since(start);
    field.computed = true;
    if (scanner_->sees(".."))
      scanner_->fail_at(start, "bounds have no '='", "write int " + field.text + " 1..9");
    refuse_empty_bounds(field, start);
  }

  void decimals(Field& field) {
    if (!scanner_->accept_word("decimals")) {
      scanner_->expected("'decimals'",
                         "write 'decimals 3' for exactly three, or 'decimals 0..6' for up to six");
    }
    const std::size_t start = scanner_->here();
    const Expr* least = whole();
    const Expr* most = scanner_->accept("..") ? whole() : least;
    if (!least->is_constant() || !most->is_constant() || least->value < 0 || least->value > most->value ||
        most->value > 18) {
      scanner_->fail_at(start, "a real has 0 to 18 decimals");
    }
    field.least_decimals = static_cast<int>(least->value);
    field.decimals = static_cast<int>(most->value);
  }

  void big_integer(Field& field, bool is_signed) {
    set_letters(field, is_signed ? "0123456789-" : "0123456789");
    const Expr* index = pool_.variable(field.loop);
    const Expr* leads =
        pool_.make(Op::kLess, pool_.make(Op::kEqual, field.loop->count, 1), pool_.make(Op::kEqual, index, 1));
    field.lower = leads;
    field.rule = "a number has no leading zero";
    if (!is_signed) return;
    const Expr* negative = pool_.make(Op::kEqual, letter_at(field, pool_.constant(1)), 10);
    field.lower =
        pool_.make(Op::kOr, leads, pool_.make(Op::kAnd, pool_.make(Op::kEqual, index, 2), negative));
    field.upper = choose(leads, pool_.constant(10), 9);
    field.rule += ", and a sign only before its digits";
  }
};

}  // namespace gavel::input
