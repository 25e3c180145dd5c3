#include "generators/input/vary/hash_collision.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace gavel::input {
namespace {

/// Up to this modulus a birthday search is quick, and it gives the shortest strings.
constexpr std::uint64_t kLargestBirthdayModulus = std::uint64_t{1} << 33;
constexpr std::size_t kMostBirthdayPairs = 22;
constexpr std::size_t kMostPlantedStrings = 4;

UInt modulus_of(const PolynomialHash& hash) { return hash.modulus == 0 ? UInt{1} << 64 : hash.modulus; }

/// For each of the first `pairs` positions of a string twice as long, what the hash gains if that letter
/// rises by one and its mirror image falls by one.
std::vector<Int> mirror_weights(const PolynomialHash& hash, std::size_t pairs) {
  const UInt modulus = modulus_of(hash);
  std::vector<UInt> powers{1};
  while (powers.size() < 2 * pairs) powers.push_back(powers.back() * hash.base % modulus);
  std::vector<Int> weights(pairs);
  for (std::size_t at = 0; at < pairs; ++at)
    weights[at] = (powers[at] + modulus - powers[2 * pairs - 1 - at]) % modulus;
  return weights;
}

/// Signs of -1, 0 or 1, not all 0, with which the weights sum to a multiple of the modulus. It lists the sums
/// of the subsets until two are equal.
std::vector<int> signs_by_birthday(const std::vector<Int>& weights, std::uint64_t modulus) {
  const std::size_t subsets = std::size_t{1} << weights.size();
  std::vector<std::uint64_t> sums{0};
  // A hash table of the subsets but the empty one, by their sums.
  std::vector<std::uint32_t> slots(2 * subsets);
  for (std::uint32_t subset = 1; subset < subsets; ++subset) {
    std::uint64_t sum =
        sums[subset & (subset - 1)] + static_cast<std::uint64_t>(weights[__builtin_ctz(subset)]);
    sums.push_back(sum -= sum >= modulus ? modulus : 0);
    std::size_t slot = (sum * 0x9E3779B97F4A7C15) >> (63 - weights.size());
    while (slots[slot] != 0 && sums[slots[slot]] != sum) slot = (slot + 1) & (2 * subsets - 1);
    const std::uint32_t other = std::exchange(slots[slot], subset);
    if (other == 0) continue;
    std::vector<int> signs(weights.size());
    for (std::size_t at = 0; at < signs.size(); ++at)
      signs[at] = static_cast<int>(subset >> at & 1) - static_cast<int>(other >> at & 1);
    return signs;
  }
  return {};
}

/// The same for any modulus, by the tree attack: the weights are sorted, and each pair of neighbours is
/// replaced by its difference, until one of those is zero.
std::vector<int> signs_by_differences(const std::vector<Int>& weights) {
  using Term = std::pair<std::size_t, int>;
  std::vector<std::pair<Int, std::vector<Term>>> sums(weights.size());
  for (std::size_t at = 0; at < weights.size(); ++at) sums[at] = {weights[at], {{at, 1}}};
  while (!sums.empty()) {
    std::ranges::sort(sums);
    if (sums[0].first == 0) {
      std::vector<int> signs(weights.size());
      for (const auto& [at, sign] : sums[0].second) signs[at] = sign;
      return signs;
    }
    for (std::size_t at = 0; at + 1 < sums.size(); at += 2) {
      auto larger = std::move(sums[at + 1]);
      larger.first -= sums[at].first;
      for (const auto& [index, sign] : sums[at].second) larger.second.emplace_back(index, -sign);
      sums[at / 2] = std::move(larger);
    }
    sums.resize(sums.size() / 2);
  }
  return {};
}

/// A string that is no palindrome, and has the same hash when it is read backwards. Empty if none was found.
std::string false_palindrome(const PolynomialHash& hash, std::size_t longest, Random& random) {
  const bool small = modulus_of(hash) <= kLargestBirthdayModulus;
  std::size_t pairs = small ? gen_detail::bit_length(hash.modulus) / 2 + 2 : 128;
  for (; 2 * pairs <= longest; pairs += small ? 1 : pairs / 4) {
    if (small && pairs > kMostBirthdayPairs) break;
    const std::vector<Int> weights = mirror_weights(hash, pairs);
    const std::vector<int> signs =
        small ? signs_by_birthday(weights, hash.modulus) : signs_by_differences(weights);
    if (signs.empty()) continue;
    std::string text(2 * pairs, 'a');
    for (std::size_t at = 0; at < pairs; ++at) {
      const bool both = signs[at] == 0 && random.chance(1, 2);
      if (signs[at] > 0 || both) text[at] = 'b';
      if (signs[at] < 0 || both) text[2 * pairs - 1 - at] = 'b';
    }
    return text;
  }
  return "";
}

}  // namespace

std::optional<Collision> find_collision(std::span<const PolynomialHash> hashes, std::size_t longest,
                                        Random& random) {
  // Strings that collide under the earlier hashes serve as the two letters for the next.
  Collision letters{"a", "b"};
  for (PolynomialHash hash : hashes) {
    UInt base = 1;
    for (std::size_t at = 0; at < letters.first.size(); ++at) base = base * hash.base % modulus_of(hash);
    hash.base = static_cast<std::uint64_t>(base);
    const std::string pattern = false_palindrome(hash, longest / letters.first.size(), random);
    if (pattern.empty()) return std::nullopt;
    Collision joined;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
      joined.first += pattern[at] == 'a' ? letters.first : letters.second;
      joined.second += pattern[pattern.size() - 1 - at] == 'a' ? letters.first : letters.second;
    }
    letters = std::move(joined);
  }
  return letters;
}

bool plant(Editor& editor, const Collision& collision, Random& random) {
  const bool joins = random.chance(1, 2);
  bool first_next = true;
  bool planted = false;
  for (const Field* field : editor.strings) {
    // Some programs take a word's letters as digits, so the lowest two are the likeliest to be allowed.
    const auto low = static_cast<std::size_t>(editor.roles.hull(*field).low);
    const auto in_alphabet = [&](std::string text) {
      for (char& letter : text) letter = field->words[low + (letter - 'a')][0];
      return text;
    };
    for (std::size_t outer = 0;
         outer + 1 < editor.table.starts[field->loop->id].size() && outer < kMostPlantedStrings;
         ++outer, first_next = !first_next) {
      std::string text = first_next ? collision.first : collision.second;
      if (joins && (first_next || random.chance(1, 2))) text += collision.second;
      planted |= editor.spell(*field, outer, in_alphabet(std::move(text)));
    }
  }
  const Int length = collision.first.size();
  std::size_t count = 0;
  const bool by_ends = random.chance(1, 2);
  const Int first = random.pick({1, 1, 0});
  for (const Field* field : editor.numbers) {
    if (editor.roles.is_size(*field) || (!editor.roles.is_position(*field) && random.chance(1, 2))) continue;
    // Most queries name two substrings: by both their ends, or by their starts and their length.
    const std::array<Int, 4> ends{first, length + first - 1, length + first, 2 * length + first - 1};
    const std::array<Int, 4> starts{first, length + first, length, length};
    for (Int& value : editor.table.values[field->id])
      value = random.chance(2, 3) ? (by_ends ? ends : starts)[count % ends.size()] : random.pick(ends);
    ++count;
  }
  return planted;
}

}  // namespace gavel::input
