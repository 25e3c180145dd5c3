#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gavel::yaml {

/// A value that is to be written as YAML. A new one is an empty map.
class Value {
 public:
  /// Any text. It is written in quotes, so that no reader takes it for a number or a truth value.
  static Value text(std::string text) { return {Kind::text, std::move(text)}; }
  /// A keyword or a number that the caller has formatted. It is quoted only where YAML's syntax requires.
  static Value word(std::string_view word) { return {Kind::word, std::string(word)}; }
  static Value number(double number);
  static Value boolean(bool truth) { return word(truth ? "true" : "false"); }
  /// Lists are written on one line.
  static Value texts(const std::vector<std::string>& texts);
  static Value words(const std::vector<std::string>& words);
  /// A list with each item on lines of its own.
  static Value list_of(std::vector<Value> items);
  /// An empty map that is written on one line, with all that it comes to hold.
  static Value one_line_map() { return {Kind::one_line_map, ""}; }

  Value() = default;

  /// Adds an entry at the end of a map.
  Value& add(std::string key, Value value);
  /// Whether a map or a list holds nothing.
  bool empty() const { return children_.empty(); }

  /// The text of a file that holds this value.
  std::string document() const;

 private:
  enum class Kind : std::uint8_t { map, one_line_map, list, block_list, text, word };
  struct Writer;

  Value(Kind kind, std::string scalar) : kind_(kind), scalar_(std::move(scalar)) {}

  Kind kind_ = Kind::map;
  std::string scalar_;
  std::vector<std::string> keys_;
  std::vector<Value> children_;
};

}  // namespace gavel::yaml
