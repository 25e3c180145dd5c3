#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checkers/diagnostic.hpp"
#include "checkers/suggestion.hpp"
#include "checkers/word_list.hpp"
#include "generators/shape_name.hpp"

namespace gavel {

/// A generator's command line: arguments, then the seed. Asking for `n` takes `n=VALUE` if it was given, else
/// the next argument without a name, else the fallback. Every mistake throws UserError.
class GeneratorArguments {
 public:
  GeneratorArguments(int argc, const char* const* argv) {
    if (argc < 2 || !parse(argv[argc - 1], seed_)) {
      fail("the last argument must be the seed, a decimal integer in 0..2^64-1", "add one, such as 1");
    }
    given_ = std::vector<Given>(argc - 2);
    for (int i = 1; i < argc - 1; ++i) read(argv[i], given_[i - 1]);
  }

  std::uint64_t seed() const { return seed_; }

  std::string_view word(std::string_view name, std::optional<std::string_view> fallback = {}) {
    const Given* given = take(name, fallback.has_value());
    return given == nullptr ? fallback.value_or("") : given->value;
  }

  long long integer(std::string_view name, std::optional<long long> fallback = {}) {
    return number(name, fallback, ", not a decimal integer of 64 bits");
  }

  double real(std::string_view name, std::optional<double> fallback = {}) {
    return number(name, fallback, ", not a number");
  }

  /// A word that must be one of `choices`.
  std::string_view choice(std::string_view name, const std::vector<std::string>& choices) {
    const std::string_view value = word(name);
    if (is_one_of(value, choices)) return value;
    fail_choice(name, value, choices);
  }

  /// A shape from a table such as kTreeShapes; the table's first, `random`, if none was given.
  template <class Shape, std::size_t N>
  Shape shape(std::string_view name, const ShapeName<Shape> (&table)[N]) {
    const std::string_view value = word(name, table[0].name);
    if (const std::optional<Shape> found = find_shape(table, value)) return *found;
    fail_choice(name, value, shape_names(table));
  }

  /// Refuses any argument that was never asked for.
  void require_all_used() const {
    for (const Given& given : given_) {
      if (given.used) continue;
      if (given.name.empty())
        fail(quote("unexpected argument ", given.value), "only the last one is the seed");
      fail(quote("unknown argument ", given.name), suggestion(given.name, asked_));
    }
  }

 private:
  struct Given {
    std::string name;
    std::string_view value;
    bool used = false;
  };

  [[noreturn, gnu::noinline, gnu::cold]] static void fail(std::string_view message,
                                                          std::string_view hint = {}) {
    throw UserError({}, std::string(message), std::string(hint));
  }

  [[noreturn, gnu::cold]] static void fail_choice(std::string_view name, std::string_view value,
                                                  const std::vector<std::string>& choices) {
    fail(quote(quote("argument ", name, " cannot be "), value), suggestion(value, choices));
  }

  [[gnu::noinline, gnu::cold]] static std::string quote(std::string_view before, std::string_view word,
                                                        std::string_view after = {}) {
    std::string text(before);
    for (const std::string_view part : {std::string_view("'"), word, std::string_view("'"), after})
      text += part;
    return text;
  }

  template <class Number>
  static bool parse(std::string_view text, Number& value) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size();
  }

  template <class Number>
  Number number(std::string_view name, std::optional<Number> fallback, std::string_view refusal) {
    const Given* given = take(name, fallback.has_value());
    Number value = fallback.value_or(0);
    if (given != nullptr && !parse(given->value, value)) {
      fail(quote(quote("argument ", name, " is "), given->value, refusal));
    }
    return value;
  }

  [[gnu::noinline]] void read(std::string_view text, Given& given) {
    const std::size_t equals = text.find('=');
    const bool named = equals != std::string_view::npos && equals > 0;
    const std::string_view name = text.substr(0, named ? equals : 0);
    if (named && find(name) != nullptr) fail(quote("argument ", name, " is given twice"));
    given.name += name;
    given.value = text.substr(named ? equals + 1 : 0);
  }

  /// The argument with this name; for an empty name, the first that has none.
  Given* find(std::string_view name) {
    for (Given& given : given_) {
      if (given.name == name) return &given;
    }
    return nullptr;
  }

  [[gnu::noinline]] const Given* take(std::string_view name, bool optional) {
    if (!is_one_of(name, asked_)) asked_.emplace_back(name);
    Given* given = find(name);
    if (given == nullptr) given = find({});
    if (given == nullptr) {
      if (!optional) fail_missing(name);
      return nullptr;
    }
    // An argument taken by position gets the name, so that asking again gives the same value.
    if (given->name.empty()) given->name += name;
    given->used = true;
    return given;
  }

  [[noreturn, gnu::cold]] void fail_missing(std::string_view name) const {
    const std::string missing = quote("argument ", name, " is missing");
    for (const Given& given : given_) {
      if (!given.used && edit_distance(given.name, name) <= 2)
        fail(missing, quote("is ", given.name, " a misspelling of it?"));
    }
    fail(missing, quote("write ", std::string(name) += "=VALUE", " before the seed"));
  }

  std::uint64_t seed_ = 0;
  std::vector<Given> given_;
  std::vector<std::string> asked_;
};

}  // namespace gavel
