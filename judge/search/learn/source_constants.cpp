#include "judge/search/learn/source_constants.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "checkers/word_list.hpp"
#include "judge/search/compare/own_source.hpp"
#include "judge/toolchain/lexer.hpp"

namespace gavel {
namespace {

using input::Int;

constexpr std::size_t kMostNumbers = 24;
constexpr std::size_t kMostWords = 64;
/// Smaller numbers are all met among the small inputs.
constexpr Int kLeastNumber = 5;
constexpr Int kLeastModulus = 10'000;
constexpr std::size_t kMostModuli = 3;
constexpr std::size_t kMostBases = 6;
constexpr std::size_t kMostHashSets = 40;

std::optional<Int> whole_number(const Lexeme& lexeme) {
  if (lexeme.kind != Lexeme::Kind::number) return std::nullopt;
  std::string digits(lexeme.text);
  std::erase_if(digits, [](char c) { return c == '\'' || c == '_'; });
  const long double value = std::strtold(digits.c_str(), nullptr);
  if (value > UINT64_MAX || value != std::floor(value)) return std::nullopt;
  return static_cast<std::uint64_t>(value);
}

/// Reads `NUMBER`, which `<< NUMBER` or `** NUMBER` may follow, and then `+ NUMBER` or `- NUMBER`. Moves `at`
/// to the last lexeme that it took.
std::optional<Int> constant_at(const std::vector<Lexeme>& all, std::size_t& at) {
  std::optional<Int> value = whole_number(all[at]);
  const auto operand_after = [&](std::size_t sign) {
    return value && sign + 1 < all.size() ? whole_number(all[sign + 1]) : std::nullopt;
  };
  if (const auto exponent = operand_after(at + 1); exponent && is_one_of(all[at + 1].text, {"<<", "**"})) {
    const bool shifts = all[at + 1].text == "<<";
    const Int power = input::saturated(input::Op::kPower, shifts ? 2 : *value, *exponent);
    value = input::saturated(input::Op::kMultiply, power, shifts ? *value : 1);
    at += 2;
  }
  const std::size_t sign = at + (all[at + 1].text == ")" && value > kLeastModulus ? 2 : 1);
  if (const auto term = operand_after(sign); term && is_one_of(all[sign].text, {"+", "-"})) {
    value = input::saturated(input::Op::kAdd, *value, all[sign].text == "+" ? *term : -*term);
    at = sign + 1;
  }
  return value > UINT64_MAX ? std::nullopt : value;
}

template <typename Item>
void add_once(std::vector<Item>& items, Item item, std::size_t most) {
  if (items.size() < most && std::ranges::find(items, item) == items.end()) items.push_back(std::move(item));
}

bool is_large_prime(Int number) { return number > 10 && input::saturated(input::Op::kPrime, number, 0) == 1; }

/// How unlikely it is that two numbers are meant as a hash. Bases and moduli are nearly always prime, whereas
/// the sizes of arrays seldom are, and most bases are small.
std::size_t oddness_of(const input::PolynomialHash& hash) {
  return (is_large_prime(hash.base) ? 0 : 2) + (hash.base < kLeastModulus ? 0 : 1) +
         (hash.modulus == 0              ? 1
          : is_large_prime(hash.modulus) ? 0
                                         : 2);
}

/// Adds the words of a string literal, without its escapes and printf's conversions.
void add_words(std::string_view literal, std::vector<std::string>& words) {
  std::string word;
  for (std::size_t at = literal.find_first_of("\"'") + 1; at > 0 && at < literal.size(); ++at) {
    if (std::string_view("\\% \"'{}").find(literal[at]) == std::string_view::npos) {
      word += literal[at];
      continue;
    }
    if (!word.empty()) add_once(words, std::exchange(word, {}), kMostWords);
    if (literal[at] == '\\') ++at;
    if (literal[at] == '%') at = std::min(literal.find_first_of("cdfgisux%", at + 1), literal.size());
  }
}

}  // namespace

std::vector<SourceNumber> numbers_in(const Program& program) {
  const std::string_view source = own_text(*program.plan);
  const std::vector<Lexeme> all = lex(source, syntax_of(*program.plan->language));
  std::vector<SourceNumber> numbers;
  for (std::size_t at = 1; at + 1 < all.size(); ++at) {
    const std::optional<Int> value = constant_at(all, at);
    if (!value) continue;
    const std::size_t offset = all[at].text.data() - source.data();
    const std::size_t start = source.rfind('\n', offset) + 1;
    numbers.push_back({*value, source.substr(start, source.find('\n', offset) - start)});
  }
  return numbers;
}

input::Dictionary dictionary_of(std::span<const Program* const> programs) {
  input::Dictionary dictionary;
  for (const Program* program : programs) {
    for (const SourceNumber& number : numbers_in(*program)) {
      if (number.value >= kLeastNumber) add_once(dictionary.numbers, number.value, kMostNumbers);
    }
    for (const Lexeme& lexeme : lex(own_text(*program->plan), syntax_of(*program->plan->language))) {
      if (lexeme.kind == Lexeme::Kind::quoted) add_words(lexeme.text, dictionary.words);
    }
  }
  return dictionary;
}

std::vector<std::vector<input::PolynomialHash>> possible_hashes(std::span<const Program* const> programs) {
  std::vector<std::vector<input::PolynomialHash>> sets;
  for (const Program* program : programs) {
    std::vector<Int> numbers;
    for (const SourceNumber& number : numbers_in(*program)) add_once(numbers, number.value, SIZE_MAX);
    std::stable_partition(numbers.begin(), numbers.end(), is_large_prime);
    std::vector<std::uint64_t> moduli;
    std::vector<std::uint64_t> bases;
    for (const Int number : numbers) {
      if (number >= kLeastModulus && number % 2 == 1) add_once<std::uint64_t>(moduli, number, kMostModuli);
      if (number >= 2) add_once<std::uint64_t>(bases, number, kMostBases);
    }
    const std::string_view source = own_text(*program->plan);
    const auto says = [&](const char* word) { return source.find(word) != std::string_view::npos; };
    // Only unsigned numbers, and those of Java and its relatives, wrap round at 2^64.
    if (says("unsigned") || says("uint64") || says("u64") || says("size_t") ||
        program->plan->language->imports != Imports::c)
      moduli.push_back(0);
    std::vector<input::PolynomialHash> single;
    for (const std::uint64_t base : bases) {
      for (const std::uint64_t modulus : moduli) {
        if (modulus == 0 ? base % 2 == 1 : base != modulus) single.push_back({base, modulus});
      }
    }
    std::ranges::stable_sort(single, {}, oddness_of);
    for (const input::PolynomialHash& hash : single) sets.push_back({hash});
    for (std::size_t second = 1; second < std::min(single.size(), 2 * kMostBases); ++second) {
      for (std::size_t first = 0; first < second; ++first) sets.push_back({single[first], single[second]});
    }
  }
  std::ranges::stable_sort(sets, {}, [](const auto& set) { return oddness_of(set.back()) + set.size(); });
  sets.resize(std::min(sets.size(), kMostHashSets));
  return sets;
}

}  // namespace gavel
