#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "checkers/comparison.hpp"
#include "checkers/difference.hpp"
#include "checkers/ordered.hpp"
#include "checkers/tokens.hpp"

namespace gavel::detail {

/// The next token, or the next line that is not blank, without the white space around it; empty at the end.
inline std::string_view next_item(TokenReader& reader, const Comparison& rules) {
  if (rules.spacing == Spacing::free || !reader.skip_space()) return reader.next();
  return without_trailing_space(reader.next_line());
}

/// How often each item of the answer is still expected: a hash table in one array, with linear probing.
class ItemCounts {
 public:
  struct Slot {
    std::string_view item;  ///< empty for one that the answer does not have
    std::uint32_t count = 0;
    std::uint32_t hash = 0;
  };

  ItemCounts(const Comparison& rules, std::string_view answer) : rules_(rules) {
    std::size_t items = 0;
    for (TokenReader reader(answer); !next_item(reader, rules).empty();) ++items;
    slots_.resize(items + items / 2 + 1);
    TokenReader reader(answer);
    for (std::string_view item; !(item = next_item(reader, rules)).empty(); ++total_) {
      Slot& slot = find(item);
      slot.item = item;
      ++slot.count;
    }
  }

  std::size_t total() const { return total_; }

  Slot& find(std::string_view item) {
    const std::uint32_t wanted = hash(item);
    std::size_t index = std::uint64_t{wanted} * slots_.size() >> 32;
    while (!slots_[index].item.empty() &&
           !(slots_[index].hash == wanted && same_item(slots_[index].item, item))) {
      if (++index == slots_.size()) index = 0;
    }
    slots_[index].hash = wanted;
    return slots_[index];
  }

 private:
  /// FNV-1a over the tokens, each with its length, and a last multiplication to spread the bits.
  std::uint32_t hash(std::string_view item) const {
    constexpr std::uint64_t prime = 0x100000001B3;
    std::uint64_t sum = 0xCBF29CE484222325;
    TokenReader reader(item);
    for (std::string_view token; !(token = reader.next()).empty();) {
      for (const char c : token) sum = (sum ^ static_cast<unsigned char>(folded(c, rules_))) * prime;
      sum = (sum ^ token.size()) * prime;
    }
    return static_cast<std::uint32_t>((sum ^ sum >> 32) * 0x9E3779B97F4A7C15 >> 32);
  }

  bool same_item(std::string_view a, std::string_view b) const {
    if (same_text(a, b, rules_)) return true;
    if (rules_.spacing != Spacing::lines) return false;
    TokenReader a_tokens(a);
    TokenReader b_tokens(b);
    while (a_tokens.skip_space()) {
      if (!same_text(a_tokens.next(), b_tokens.next(), rules_)) return false;
    }
    return !b_tokens.skip_space();
  }

  const Comparison& rules_;
  std::vector<Slot> slots_;
  std::size_t total_ = 0;
};

inline CheckResult compare_in_any_order(const Comparison& rules, std::string_view output,
                                        std::string_view answer) {
  ItemCounts expected(rules, answer);
  std::size_t matched = 0;
  TokenReader reader(output);
  for (std::string_view item; !(item = next_item(reader, rules)).empty(); ++matched) {
    ItemCounts::Slot& slot = expected.find(item);
    if (slot.count == 0) {
      return {false,
              (rules.spacing == Spacing::free ? position_of(item, output) : line_of(item, output)) + ": " +
                  quote(item) +
                  (slot.item.empty() ? " is not in the answer" : " comes more often than in the answer")};
    }
    --slot.count;
  }
  if (matched == expected.total()) return {true, {}};
  reader = TokenReader(answer);
  std::string_view missing = next_item(reader, rules);
  while (expected.find(missing).count == 0) missing = next_item(reader, rules);
  return {false,
          "the output lacks " + quote(missing) + ", from " + line_of(missing, answer) + " of the answer"};
}

}  // namespace gavel::detail
