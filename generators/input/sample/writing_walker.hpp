#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "generators/input/validate/joined_token.hpp"
#include "generators/input/validate/walker.hpp"
#include "generators/writer.hpp"

namespace gavel::input {

/// A walker that writes down the values it is given, as the validator would read them.
class WritingWalker : public Walker {
 public:
  using Walker::Walker;
  /// Drops the buffered text. Flushing it could throw again while a failed allocation unwinds the stack.
  ~WritingWalker() override { writer_.discard(); }

  std::string_view text() final {
    writer_.flush();
    return text_;
  }

 protected:
  /// Drops the text past `size` bytes.
  void rewind(std::size_t size = 0) {
    writer_.flush();
    text_.resize(size);
  }

  /// Writes a value. A real gets `decimals` decimals, which must be enough for it, and by default the fewest.
  /// It fails inside a `joined` if the text would read as other values.
  bool write(const Field& field, Int value, int decimals = -1) {
    if (field.hidden) return true;
    if (field.type == Field::Type::kLength) {
      // An empty string takes in what follows it, just as any other does.
      if (field.letters == nullptr || field.join == nullptr || value != 0) return true;
      for (const std::string& letter : field.letters->words)
        line_.empty.set(static_cast<std::size_t>(letter[0]));
      return true;
    }
    if (!field.joined || state_[*field.loop].done == 0) {
      if (!separate(field, line_.last == nullptr && line_.empty.none() ? ' ' : first_character(field, value)))
        return false;
      line_.last = field.join == nullptr ? nullptr : &field;
      line_.last_value = value;
    }
    if (field.type == Field::Type::kLetter) {
      writer_.write(field.words[static_cast<std::size_t>(value)][0]);
    } else if (field.type == Field::Type::kWord) {
      writer_.write(field.words[static_cast<std::size_t>(value)]);
    } else if (field.decimals == 0) {
      if (field.digits != 0) writer_.write(std::string(field.width - number_text(value).size(), '0'));
      writer_.write(value);
    } else {
      writer_.write(decimals < 0 ? shortest_spelling(field, value)
                                 : FixedPoint{value / power_of_ten(field.decimals - decimals), decimals});
    }
    return true;
  }

  static FixedPoint shortest_spelling(const Field& field, Int value) {
    FixedPoint number{value, field.decimals};
    for (; number.decimals > field.least_decimals && number.units % 10 == 0; --number.decimals)
      number.units /= 10;
    return number;
  }

  bool literal(const Node& word) final {
    if (!separate(word, word.text[0])) return false;
    line_.last = nullptr;
    writer_.write(word.text);
    return true;
  }

  bool end_line() final {
    writer_.write('\n');
    line_ = {};
    return true;
  }

  std::string text_;
  Writer writer_{text_};

 private:
  static char first_character(const Field& field, Int value) {
    if (!field.words.empty()) return field.words[static_cast<std::size_t>(value)][0];
    const std::string text = number_text(value, field.decimals);
    return text.size() < field.width ? '0' : text[0];
  }

  /// Writes the gap before a token that starts with `first`.
  bool separate(const Node& node, char first) {
    if (line_.last != nullptr || line_.empty.any()) {
      const bool absorbed =
          line_.last != nullptr && runs_into(*line_.last, line_.last_value, gap().empty() ? first : gap()[0]);
      if (absorbed || line_.empty[static_cast<std::size_t>(first)])
        return fail({Failure::Cause::kRunsTogether, &node});
      line_.empty.reset();
    }
    if (line_.begun) line_.join == nullptr ? writer_.write(' ') : writer_.write(line_.join->separator);
    line_.begun = true;
    line_.join = node.join;
    return true;
  }
};

}  // namespace gavel::input
