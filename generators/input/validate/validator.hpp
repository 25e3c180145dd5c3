#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "checkers/number.hpp"
#include "checkers/text.hpp"
#include "generators/input/validate/hidden_facts.hpp"
#include "generators/input/validate/joined_token.hpp"
#include "generators/input/validate/walker.hpp"

namespace gavel::input {

/// Reads an input strictly: single spaces, one line feed after each line, one way to write each integer.
class Validator : public Walker {
 public:
  Validator(const Grammar& grammar, std::string_view data) : Walker(grammar), data_(data) {
    lacks_hidden_values_ = true;
  }

  /// The first fault in the data, if any. `file` names it in the diagnostic.
  std::optional<Diagnostic> run(const std::string& file) {
    deferred_.enable();
    if (read() && hidden_values_fit()) return std::nullopt;
    if (deferred_.has_fault()) {
      deferred_.rewind();
      read();
    }
    if (message_.empty()) message_ = explain(failure_, state_);
    return Diagnostic{place_in(data_, {file, 1, 1}, token_), message_, hint_};
  }

 protected:
  /// Whether another input is valid, without a search for hidden values. It reuses the memory of the last
  /// one.
  bool accepts(std::string_view data) {
    data_ = data;
    deferred_ = {};
    deferred_.enable();
    return read();
  }

  /// Called with the least and the greatest of some values of `field` that were read in bulk.
  virtual void saw(const Field& /*field*/, const Range& /*bounds*/, const Range& /*values*/) {}

  bool value(const Field& field, const Range& allowed, Int& result) override {
    if (field.rows != nullptr) return count_rows(*field.rows, allowed, result);
    if (field.type == Field::Type::kLength) return length(*field.letters, result);
    if (field.joined && state_[*field.loop].done > 0) {
      token_ = at_;
    } else if (!separator(field)) {
      return false;
    }
    if (field.type == Field::Type::kLetter) return letter(field, result);
    if (field.type == Field::Type::kWord) return word(field, result);
    std::int64_t small = 0;
    const bool plain = field.decimals == 0 && field.digits == 0 && field.join == nullptr;
    const std::size_t size = plain && has_room() ? short_integer(&data_[at_], small) : 0;
    if (size == 0 || !is_blank(data_[at_ + size])) return number(field, result);
    at_ += size;
    result = small;
    return true;
  }

  std::size_t bulk(const Loop& loop, const Range& bounds) override {
    const std::size_t before = at_;
    if (line_.begun && (at_ == data_.size() || data_[at_++] != ' ')) {
      at_ = before;
      return 0;
    }
    Range values{bounds.high, bounds.low};
    const std::size_t done = loop.separator == '\0' ? letters(loop, bounds) : integers(loop, bounds, values);
    if (done == 0) {
      at_ = before;
      return 0;
    }
    saw(*loop.bulk_field, bounds, values);
    line_.begun = loop.separator != '\n';
    if (loop.separator == ' ') --at_;
    return done;
  }

  bool add_fact(const Node& node) override { return facts_->add(node); }

  std::unique_ptr<HiddenFacts> facts_;  ///< Null unless the description has hidden values.

 private:
  /// Finding hidden values can be as hard as solving the problem, so an input passes if the search gives up.
  bool hidden_values_fit() {
    if (facts_ == nullptr || facts_->solve() != ConstraintSolver::Outcome::kImpossible) return true;
    token_ = 0;
    return refuse(hidden_fault(grammar_, nullptr));
  }

  bool read() {
    if (grammar_.has_hidden) facts_ = std::make_unique<HiddenFacts>(state_);
    at_ = token_ = 0;
    message_ = hint_ = {};
    return encoding() && walk() && end_of_file();
  }

  std::size_t at_most(std::size_t count) const override { return std::min(count, rest().size() / 2 + 1); }

  static bool is_blank(char c) { return c == ' ' || c == '\n'; }

  /// Whether short_integer() may look ahead.
  bool has_room() const { return data_.size() - at_ > 32; }

  /// Reads a well-formed integer of at most 18 digits and returns its length in bytes. Returns 0 for anything
  /// else.
  [[gnu::always_inline]] static std::size_t short_integer(const char* text, std::int64_t& result) {
    const std::size_t negative = text[0] == '-' ? 1 : 0;
    std::string_view rest(text + negative, 24);
    std::uint64_t value = 0;
    const std::size_t size = detail::take_digits(rest, value).size();
    if (size - 1 >= 18 || (text[negative] == '0' && size + negative > 1)) return 0;
    result = static_cast<std::int64_t>(detail::with_sign(value, negative));
    return size + negative;
  }

  std::size_t integers(const Loop& loop, const Range& bounds, Range& values) {
    const Range usable = bounds.within({INT64_MIN, INT64_MAX});
    if (usable.empty() || !has_room()) return 0;
    const auto low = static_cast<std::int64_t>(usable.low);
    const auto high = static_cast<std::int64_t>(usable.high);
    const std::size_t most = state_[loop].count - 1;
    const char separator = loop.separator;
    const char* cursor = data_.data() + at_;
    const char* const end = data_.data() + data_.size() - 32;
    std::int64_t least = high;
    std::int64_t greatest = low;
    std::size_t done = 0;
    for (std::int64_t value = 0; done < most && cursor < end; ++done) {
      const std::size_t size = short_integer(cursor, value);
      if (size == 0 || cursor[size] != separator || value < low || value > high) break;
      least = std::min(least, value);
      greatest = std::max(greatest, value);
      cursor += size + 1;
    }
    at_ = static_cast<std::size_t>(cursor - data_.data());
    values = {least, greatest};
    return done;
  }

  std::size_t letters(const Loop& loop, const Range& bounds) {
    // The loop below tests only that each letter is in the alphabet.
    if (bounds.span() + 1 != loop.bulk_field->words.size()) return 0;
    const std::string_view run = data_.substr(at_, state_[loop].count - 1);
    const auto& index = loop.bulk_field->index;
    std::size_t done = 0;
    while (done < run.size() && index[static_cast<unsigned char>(run[done])] >= 0) ++done;
    at_ += done;
    return done;
  }

  std::string_view text() override { return data_.substr(0, at_); }
  std::string_view rest() const { return data_.substr(at_); }

  /// The characters from `at_` up to white space, but at most `most`. Only a string can be longer than the
  /// default.
  std::string_view next_token(std::size_t most = Scanner::kLongestText) const {
    const std::size_t last = at_ + std::min(most, rest().size());
    std::size_t end = at_;
    while (end < last && !is_blank(data_[end]) && data_[end] != '\r' && data_[end] != '\t') ++end;
    return data_.substr(at_, end - at_);
  }

  std::string_view token_of(const Field& field) const {
    return field.join == nullptr ? next_token() : joined_token(field, rest());
  }

  bool has_another_row(const Loop& loop) const {
    if (rest().empty() || loop.until == Loop::Until::kEndOfFile) return !rest().empty();
    if (loop.in_line && (rest()[0] == '\n' || rest()[0] == '\r')) return false;
    return loop.until == Loop::Until::kEndOfLine ||
           !starts_with_sentinel(loop, rest().substr(std::min(gap().size(), rest().size())));
  }

  /// Finds the count of a `repeat … until` by reading ahead with a second validator. A broken row counts as
  /// the last, so that the walk itself comes to its fault.
  bool count_rows(const Loop& loop, const Range& allowed, Int& result) {
    if (ahead_ == nullptr) ahead_ = std::make_unique<Validator>(grammar_, data_);
    Validator& ahead = *ahead_;
    ahead.data_ = data_;
    ahead.at_ = token_ = at_;
    ahead.line_ = line_;
    const WalkState::Mark mark = state_.mark();
    std::swap(state_, ahead.state_);
    bool ended = false;
    result = ahead.skim(loop, [&] { return !(ended = !ahead.has_another_row(loop)); });
    std::swap(state_, ahead.state_);
    state_.go_back(mark);
    if (!ended && !allowed.empty()) result = allowed.nearest(result + 1);
    return true;
  }

  bool refuse(std::string message, std::string hint = {}) {
    message_ = std::move(message);
    hint_ = std::move(hint);
    return false;
  }

  bool encoding() {
    if (is_utf16(data_) || (data_.size() > 1 && (data_[0] == '\0') != (data_[1] == '\0'))) {
      return refuse("the file is in UTF-16", "save it as UTF-8");
    }
    if (without_bom(data_).size() == data_.size()) return true;
    return refuse("the file starts with a byte order mark (BOM)", "save it as UTF-8 without one");
  }

  /// Refuses whatever stands at `at_`.
  bool expected(const std::string& what) {
    token_ = at_;
    if (rest().substr(0, 2) == "\r\n") {
      return refuse("the line ends in CRLF, a Windows line ending", "save the file with LF line endings");
    }
    std::string found = "the end of the file";
    if (!rest().empty()) {
      const char c = rest()[0];
      found = c == '\n'   ? (line_.begun ? "the end of the line" : "an empty line")
              : c == ' '  ? "an extra space"
              : c == '\t' ? "a tab"
              : c == '\r' ? "a carriage return"
                          : in_quotes(next_token());
    }
    return refuse("expected " + what + ", found " + found);
  }

  std::string name_of(const Node& node) const {
    if (node.kind != NodeKind::kField) return in_quotes(node.text);
    return node.as<Field>().joined && node.as<Field>().scope == node.parent
               ? node.text
               : element_name(node.as<Field>(), state_);
  }

  /// Takes the gap before the next token, unless that starts its line.
  bool separator(const Node& node) {
    if (line_.begun && line_.join == nullptr) {
      if (at_ == data_.size() || data_[at_] != ' ') return expected(name_of(node));
      ++at_;
    } else if (line_.begun) {
      if (rest().substr(0, gap().size()) != gap())
        return expected(in_quotes(gap()) + " and " + name_of(node));
      at_ += gap().size();
    }
    line_.join = node.join;
    token_ = at_;
    if (at_ == data_.size() || data_[at_] == '\n') return expected(name_of(node));
    line_.begun = true;
    return true;
  }

  bool end_line() override {
    if (at_ < data_.size() && data_[at_] == '\n') {
      ++at_;
      line_.begun = false;
      return true;
    }
    if (rest().empty() && line_.begun) {
      token_ = at_;
      return refuse("the final newline is missing", "end the last line with a line break");
    }
    if (!line_.begun) return expected("an empty line");
    if (rest().size() > 1 && rest()[0] == ' ' && rest()[1] > ' ') ++at_;
    return expected("the end of the line");
  }

  bool end_of_file() { return rest().empty() || expected("the end of the file"); }

  bool literal(const Node& word) override {
    if (!separator(word)) return false;
    const std::string_view token = word.join == nullptr ? next_token() : rest().substr(0, word.text.size());
    if (token != word.text) return expected(name_of(word));
    at_ += word.text.size();
    return true;
  }

  bool word(const Field& field, Int& result) {
    const std::string_view token = token_of(field);
    const auto found = std::find(field.words.begin(), field.words.end(), token);
    if (found == field.words.end()) {
      std::string all;
      for (const std::string& known : field.words) detail::join(all, ", ", known);
      return expected(name_of(field) + " (one of " + all + ")");
    }
    at_ += token.size();
    result = found - field.words.begin();
    return true;
  }

  /// Measures the string that comes next, without taking it.
  bool length(const Field& string, Int& result) {
    const std::size_t before = at_;
    if (string.join != nullptr) {
      const bool parted = rest().substr(0, gap().size()) == gap();
      token_ = at_ + (parted ? gap().size() : 0);
      result = parted ? static_cast<Int>(joined_token(string, data_.substr(token_)).size()) : 0;
      return true;
    }
    if (line_.begun && !separator(string)) return false;
    token_ = at_;
    const std::string_view line =
        string.index[' '] < 0 ? next_token(SIZE_MAX) : rest().substr(0, rest().find_first_of("\r\n"));
    if (line.empty() && rest().substr(0, 1) != "\n") return expected(string.text);
    result = static_cast<Int>(line.size());
    at_ = before;
    return true;
  }

  bool letter(const Field& field, Int& result) {
    const std::size_t done = field.joined ? state_[*field.loop].done : 0;
    const std::size_t count = field.joined ? state_[*field.loop].count : 1;
    result = rest().empty() ? -1 : field.index[static_cast<unsigned char>(data_[at_])];
    if (result < 0 && !next_token().empty()) {
      std::string alphabet;
      for (const std::string& known : field.words) alphabet += known;
      const std::size_t size = std::max<std::size_t>(1, detail::first_character(rest()).size);
      return refuse(element_name(field, state_) + " is " + in_quotes(rest().substr(0, size)) +
                    ", outside the alphabet " + alphabet);
    }
    if (result < 0 && done == 0) return expected(name_of(field));
    if (result >= 0) ++at_;
    if (result >= 0 && (done + 1 < count || field.join != nullptr || rest().empty() || data_[at_] <= ' '))
      return true;
    const std::size_t found = done + (result >= 0 ? 1 + next_token(SIZE_MAX).size() : 0);
    if (found == count) return true;
    token_ -= done;
    const std::string name = field.joined && field.scope != field.loop
                                 ? "row " + number_text(state_[*field.scope].value) + " of " + field.text
                                 : name_of(field);
    return refuse(name + " has " + number_text(found) + " characters, not " + number_text(count));
  }

  bool number(const Field& field, Int& result) {
    const std::string_view token = token_of(field);
    const bool negative = !token.empty() && token[0] == '-';
    const std::string_view digits = token.substr(negative ? 1 : 0);
    const std::size_t point = std::min(digits.find('.'), digits.size());
    const std::string_view whole = digits.substr(0, point);
    const std::string_view fraction = digits.substr(std::min(point + 1, digits.size()));
    const auto is_number = [](std::string_view part) {
      return !part.empty() && std::all_of(part.begin(), part.end(), is_digit);
    };
    const auto wrong = [&](const std::string& how) {
      return refuse(name_of(field) + " is " + in_quotes(token) + ", " + how);
    };
    if (token.empty()) return expected(name_of(field));
    if (!is_number(whole) || (point < digits.size() && (field.decimals == 0 || !is_number(fraction)))) {
      return wrong(field.decimals == 0 ? "not an integer" : "not a decimal number");
    }
    if (field.digits != 0 && token.size() != field.width)
      return wrong("but must have " + number_text(field.digits) + " digits");
    if (field.digits == 0 && whole.size() > 1 && whole[0] == '0') return wrong("with a leading zero");
    const auto decimals = static_cast<std::size_t>(field.decimals);
    if (fraction.size() > decimals || fraction.size() < static_cast<std::size_t>(field.least_decimals)) {
      const std::string least =
          field.least_decimals < field.decimals ? number_text(field.least_decimals) + " to " : "";
      return wrong("but must have " + least + number_text(field.decimals) + " decimals");
    }
    if (whole.size() + decimals > kMostDigits)
      return wrong("outside " + number_text(state_.evaluate(field.lower), field.decimals) + ".." +
                   number_text(state_.evaluate(field.upper), field.decimals));
    result = 0;
    for (const char digit : whole) result = result * 10 + (digit - '0');
    for (std::size_t i = 0; i < decimals; ++i)
      result = result * 10 + (i < fraction.size() ? fraction[i] - '0' : 0);
    if (negative && result == 0) return wrong("a negative zero");
    if (negative) result = -result;
    at_ += token.size();
    return true;
  }

  std::string_view data_;
  std::size_t at_ = 0;
  std::size_t token_ = 0;  ///< Where the last token starts, or where the fault is.
  std::string message_;
  std::string hint_;
  std::unique_ptr<Validator> ahead_;
};

}  // namespace gavel::input
