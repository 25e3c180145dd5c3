#include "judge/cache/hash.hpp"

// The newer interface loads providers first, which takes longer than all the rest of Gavel's start-up.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

#include <array>

#include "judge/system/fields.hpp"

namespace gavel {

namespace fs = std::filesystem;

Hash hash_of(std::string_view bytes) {
  SHA256_CTX state;
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256_Init(&state);
  SHA256_Update(&state, bytes.data(), bytes.size());
  SHA256_Final(digest.data(), &state);
  constexpr std::string_view kDigits = "0123456789abcdef";
  Hash hash(2 * digest.size(), '0');
  for (std::size_t at = 0; at < digest.size(); ++at) {
    hash[2 * at] = kDigits[digest[at] >> 4U];
    hash[2 * at + 1] = kDigits[digest[at] & 15U];
  }
  return hash;
}

Key& Key::add(std::string_view part) {
  append_field(text_, part);
  return *this;
}

Key& Key::add(const std::vector<std::string>& parts) {
  add(parts.size());
  for (const std::string& part : parts) add(part);
  return *this;
}

Key& Key::add_identity(const fs::path& file) {
  return add(file.native())
      .add(fs::file_size(file))
      .add(fs::last_write_time(file).time_since_epoch().count());
}

Key& Key::add_gavel() {
  static const Hash identity = Key("gavel").add_identity("/proc/self/exe").hash();
  return add(identity);
}

}  // namespace gavel
