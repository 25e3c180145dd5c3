#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstddef>
#include <iterator>
#include <set>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "generators/input/sample/enumerator.hpp"
#include "generators/input/sample/recipe.hpp"
#include "generators/input/sample/sampler.hpp"
#include "generators/input/shrink/shrink.hpp"
#include "tests/input/descriptions.hpp"

/// The checks that each construct of the language goes through.
namespace gavel::input::construct {

struct Case {
  std::string_view description;
  std::string_view data;
  std::string_view says;
};

inline void expect_verdicts(const std::vector<Case>& cases) {
  for (const auto& [text, data, says] : cases) {
    std::string said;
    const std::string error =
        error_of([&, text = text, data = data] { said = verdict(described(text), data); });
    EXPECT_THAT(said.empty() ? error : said, testing::HasSubstr(std::string(says))) << text << "\n" << data;
  }
}

inline std::string drawn(std::string_view text,
                         const std::vector<std::pair<std::string, std::string>>& pins = {},
                         std::uint64_t seed = 1) {
  Recipe recipe;
  for (const auto& [key, value] : pins) recipe.pins.push_back({key, value, {"--set", 1, 1}});
  const Description description = described(text);
  std::string input = sample(description, recipe, seed);
  EXPECT_EQ(verdict(description, input), "valid") << text << " " << recipe.text();
  return input;
}

inline std::vector<long long> integers_of(const std::string& text) {
  std::istringstream in(text);
  return {std::istream_iterator<long long>(in), {}};
}

/// Lists all inputs of a tiny description, which must be valid and different, and counts them.
inline std::size_t count_of(std::string_view text) {
  const Description description = described(text);
  Enumerator enumerator(description);
  std::set<std::string> all;
  for (auto step = Enumerator::Step::kBusy; step != Enumerator::Step::kDone;) {
    std::string input;
    step = enumerator.next(input);
    if (step != Enumerator::Step::kInput) continue;
    EXPECT_TRUE(all.insert(input).second) << text << "\n" << input;
    EXPECT_EQ(verdict(description, input), "valid") << text << "\n" << input;
  }
  EXPECT_TRUE(enumerator.finished().exhaustive) << text;
  return all.size();
}

/// Gives `visit` the stress cases, the edge cases and the worst cases. They must be valid, and few may be
/// missing.
template <class Visit>
void each_sample(std::string_view text, const Visit& visit) {
  SCOPED_TRACE(text);
  const Description description = described(text);
  std::size_t tried = 0;
  std::string missing;
  const auto take = [&](const std::string& input, const std::string& name, bool made) {
    ++tried;
    if (!made) return void(missing += name + "\n");
    ASSERT_EQ(verdict(description, input), "valid") << name << "\n" << input.substr(0, 500);
    visit(input);
  };
  Sampler sampler(description);
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    std::string input;
    const bool made = sampler.append(input, seed, 1 + seed % 50 * (seed % 7));
    take(input, "seed " + std::to_string(seed), made);
  }
  for (const auto& list : {edge_cases(description), worst_cases(description)}) {
    for (const NamedRecipe& named : list) {
      std::string input;
      const bool made = error_of([&] { input = sample(description, named.recipe, 1); }) == "no error";
      take(input, named.name, made);
    }
  }
  EXPECT_LT(std::ranges::count(missing, '\n') * 20U, tried) << missing;
}

inline void expect_valid_samples(std::string_view text) {
  each_sample(text, [](const std::string&) {});
}

/// Shrinks an input for as long as `fails` holds. Each candidate must be valid.
template <class Fails>
std::string shrunk_while(std::string_view text, const std::string& input, const Fails& fails) {
  const Description description = described(text);
  EXPECT_TRUE(fails(input));
  const Oracle oracle = [&](std::span<const std::string> batch) -> std::optional<std::size_t> {
    for (std::size_t i = 0; i < batch.size(); ++i) {
      EXPECT_EQ(verdict(description, batch[i]), "valid") << batch[i];
      if (fails(batch[i])) return i;
    }
    return std::nullopt;
  };
  return shrink(description, input, oracle, {}, std::chrono::minutes(1)).input;
}

}  // namespace gavel::input::construct
