#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "checkers/diagnostic.hpp"

namespace gavel::yaml {

struct Entry;

/// A value of a YAML file that knows where it was written. It never changes and is cheap to copy.
/// Asking it for what it does not hold throws UserError with its place.
class Node {
 public:
  enum class Kind { null, scalar, list, map };
  struct Data;

  explicit Node(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  Kind kind() const;
  /// Where the value starts; for a key with no value, where the key does. Columns count bytes.
  const Place& place() const;

  const std::string& text() const;
  /// Where the first character of `text()` is: inside the quotes, or for a `|` block on the line below the
  /// header, at the block's indentation.
  Place text_place() const;
  /// A whole number in lo..hi, always decimal: `010` is ten, and `1e6` a million.
  std::int64_t integer(std::int64_t lo, std::int64_t hi) const;
  /// A finite decimal number.
  double number() const;
  bool boolean() const;

  const std::vector<Node>& items() const;
  /// A list's items, or this scalar alone.
  std::vector<Node> one_or_many() const;

  /// A map's entries in written order. A null counts as an empty map, here and below.
  const std::vector<Entry>& entries() const;
  /// The value of `key`, or nullptr.
  const Node* find(std::string_view key) const;
  const Node& at(std::string_view key) const;
  /// Refuses the first key that is not among `keys`, and suggests the nearest that is.
  void allow_only(const std::vector<std::string>& keys) const;

 private:
  std::shared_ptr<const Data> data_;
};

struct Entry {
  std::string key;
  Place place;  ///< of the key
  Node value;
};

/// Throws UserError if a file of this many bytes is too large to parse.
void check_size(std::uintmax_t bytes, const std::string& file_name);

/// Reads one document; an empty one is null. Anchors and `<<` merges work. Throws UserError for bad syntax,
/// a repeated or non-scalar key, an unknown tag, a cyclic alias, a second document, nesting past 64, and for
/// more than 16 MiB or 10^6 nodes, counted with aliases expanded.
Node parse(std::string_view text, const std::string& file_name);

/// Like `parse`, for a file that other systems read with one of Python's libraries. There a key may be left
/// out, a number may hold underscores, and a quoted text may go on without indentation. Of a repeated key the
/// last value counts, and that is added to `repeats`.
Node parse_as_python(std::string_view text, const std::string& file_name, std::vector<Diagnostic>& repeats);

}  // namespace gavel::yaml
