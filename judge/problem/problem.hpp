#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "checkers/comparison.hpp"
#include "generators/input/recipe.hpp"
#include "judge/problem/verdict.hpp"
#include "judge/toolchain/toolchain.hpp"

namespace gavel {

/// A generator program and its arguments. It gets a seed after them.
struct GeneratorCall {
  Source source;
  Words arguments;
};

struct FileInput {
  std::filesystem::path file;
};
struct LiteralInput {
  std::string text;
};
struct SampledInput {
  input::Recipe recipe;
  std::uint64_t seed = 0;
  bool automatic = false;  ///< Gavel proposed it, so it is left out if the description rules it out.
};
struct GeneratedInput {
  GeneratorCall call;
  std::uint64_t seed = 0;
};

/// How to get one test.
struct TestSpec {
  std::string name;  ///< Unique, and fit to be a relative path.
  Place place;
  std::variant<FileInput, LiteralInput, SampledInput, GeneratedInput> input;
  std::filesystem::path answer;    ///< The answer file; if empty, the reference writes the answer.
  std::filesystem::path expected;  ///< An answer file that the reference must agree with.
  bool foreign = false;            ///< It is not the problem's own, and is used even if it is not valid.
};

/// Earns its points when all its tests pass.
struct Group {
  std::string name;
  Place place;
  double points = 0;
  std::optional<input::Condition> where;  ///< Without one, every test is in the group.
  std::string where_text;
};

struct ExpectedSolution {
  Source source;
  std::vector<Verdict> verdicts;  ///< Any of these will do.
};

using CheckerSpec = std::variant<Comparison, Source>;

/// What every command works on, wherever it came from.
struct Problem {
  std::string name;
  std::filesystem::path folder;
  Limits limits;
  LanguageChoices languages;
  std::string input_file;  ///< Named files that a solution may use in place of the standard streams.
  std::string output_file;

  std::optional<input::Description> input;
  std::vector<Source> validators;
  CheckerSpec checker;

  std::optional<Source> reference;
  std::optional<Source> naive;
  std::vector<ExpectedSolution> solutions;

  std::vector<TestSpec> tests;
  std::vector<GeneratorCall> stress;
  std::vector<Group> groups;
};

/// The most tests that a problem may have.
constexpr std::size_t kMostTests = 100'000;

/// Where findings are saved. No loader reads it.
constexpr const char* kFindingsFolder = "gavel-findings";

}  // namespace gavel
