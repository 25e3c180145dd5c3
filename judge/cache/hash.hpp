#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace gavel {

/// A SHA-256 in hexadecimal.
using Hash = std::string;

Hash hash_of(std::string_view bytes);

/// Gathers all that a result depends on into one hash. Parts cannot run together: ("ab", "c") is not ("a",
/// "bc").
class Key {
 public:
  explicit Key(std::string_view kind) { add(kind); }

  Key& add(std::string_view part);
  Key& add(std::uint64_t number) { return add(std::to_string(number)); }
  Key& add(const std::vector<std::string>& parts);
  /// A large tool's identity: its path, size and time of change.
  Key& add_identity(const std::filesystem::path& file);
  /// For results that Gavel's own code computes.
  Key& add_gavel();

  Hash hash() const { return hash_of(text_); }

 private:
  std::string text_;
};

}  // namespace gavel
