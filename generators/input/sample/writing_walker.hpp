#pragma once

#include <cstddef>
#include <string>
#include <string_view>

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
  void rewind(std::size_t size = 0, bool line_begun = false) {
    writer_.flush();
    text_.resize(size);
    line_begun_ = line_begun;
  }

  void separate() {
    if (line_begun_) writer_.write(' ');
    line_begun_ = true;
  }

  void write(const Field& field, Int value) {
    if (field.type == Field::Type::kLength) return;
    if (!field.joined || state_[*field.loop].done == 0) separate();
    if (field.type == Field::Type::kLetter)
      return writer_.write(field.words[static_cast<std::size_t>(value)][0]);
    if (field.type == Field::Type::kWord) return writer_.write(field.words[static_cast<std::size_t>(value)]);
    if (field.decimals == 0) return writer_.write(value);
    writer_.write(shortest_spelling(field, value));
  }

  /// Writes a real with `decimals` decimals, which must be enough for it.
  void write(const Field& field, Int value, int decimals) {
    separate();
    writer_.write(FixedPoint{value / power_of_ten(field.decimals - decimals), decimals});
  }

  static FixedPoint shortest_spelling(const Field& field, Int value) {
    FixedPoint number{value, field.decimals};
    for (; number.decimals > field.least_decimals && number.units % 10 == 0; --number.decimals)
      number.units /= 10;
    return number;
  }

  bool literal(const Node& word) final {
    separate();
    writer_.write(word.text);
    return true;
  }

  bool end_line() final {
    writer_.write('\n');
    line_begun_ = false;
    return true;
  }

  std::string text_;
  Writer writer_{text_};
  bool line_begun_ = false;
};

}  // namespace gavel::input
