#pragma once

#include <charconv>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace gavel {

inline void append_field(std::string& text, std::string_view field) {
  text.append(std::to_string(field.size())).append(":").append(field);
}

/// Joins texts of any content into one, by putting its size and a colon before each.
inline std::string join_fields(const std::vector<std::string>& fields) {
  std::string text;
  for (const std::string& field : fields) append_field(text, field);
  return text;
}

/// Reads what `join_fields` wrote, and throws if it is anything else.
class FieldReader {
 public:
  explicit FieldReader(std::string_view text) : rest_(text) {}

  bool done() const { return rest_.empty(); }

  std::string text() {
    std::size_t size = 0;
    const auto [colon, error] = std::from_chars(rest_.begin(), rest_.end(), size);
    if (error != std::errc() || size >= static_cast<std::size_t>(rest_.end() - colon))
      throw std::runtime_error("a stored record is damaged");
    rest_ = {colon + 1 + size, rest_.end()};
    return {colon + 1, size};
  }

  std::uint64_t number() { return std::stoull(text()); }

 private:
  std::string_view rest_;
};

inline std::vector<std::string> split_fields(std::string_view text) {
  std::vector<std::string> fields;
  for (FieldReader reader(text); !reader.done();) fields.push_back(reader.text());
  return fields;
}

}  // namespace gavel
