#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace gavel {

/// One thing that an input is, or that it made a program do. An input is worth keeping if it has a feature
/// that none had before, or has one at a higher level.
struct Feature {
  enum class Kind : std::uint8_t {
    branch,           ///< A branch was taken.
    branch_count,     ///< It was taken about so many times.
    comparison,       ///< The operands at one place were equal, adjacent or far apart.
    closeness,        ///< The level rises as unequal operands come closer.
    arithmetic,       ///< A result at one place was zero, negative or beyond some width.
    magnitude,        ///< The level rises with a result's magnitude or its trailing zeros.
    path,             ///< A combination of branches and comparisons.
    answer,           ///< A kind of answer. Its key is that kind.
    answer_detail,    ///< A kind of answer at some size, or an answer that equals a value of the input.
    flip,             ///< The kind of answer changes when one value changes by one.
    extreme,          ///< The level rises with the answer, the size or the cost.
    fact,             ///< A fact about the input. Its key is that fact.
    fact_and_answer,  ///< Its key has the kind of answer above the 32 bits of the fact.
    shape,            ///< A named shape of a large input.
    typical,          ///< It was drawn at random at one size, whatever the programs do.
    mutant,           ///< It rejects a mutant. Its key is the mutant's index.
    wrong_solution,   ///< It rejects a listed solution. Its key is the solution's index.
    cases,            ///< It holds one particular case, or very many.
  };

  Kind kind;
  std::int32_t level = 0;
  std::uint64_t key = 0;

  /// Differs between any two features that differ in more than their level.
  std::uint64_t identity() const;
};

/// A hash of some numbers.
inline std::uint64_t mixed(std::initializer_list<std::uint64_t> parts) {
  std::uint64_t hash = 0;
  for (const std::uint64_t part : parts) {
    hash = (hash + part + 1) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 29;
  }
  return hash;
}

/// `recipe` is the text of a recipe or of a generator call.
inline Feature shape_feature(std::string_view recipe) {
  return {Feature::Kind::shape, 0, std::hash<std::string_view>()(recipe)};
}

inline std::uint64_t Feature::identity() const { return mixed({key, static_cast<std::uint64_t>(kind)}); }

}  // namespace gavel
