#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "checkers/comparison.hpp"
#include "generators/input/sample/recipe.hpp"
#include "judge/problem/task.hpp"
#include "judge/protocols/protocol.hpp"
#include "judge/toolchain/program_builder.hpp"

namespace gavel {

/// A generator program and its arguments.
struct GeneratorCall {
  Source source;
  Words arguments;
  /// The seed goes after the arguments. If not, it goes only where one of them has `kSeedMark`.
  bool appends_seed = true;
  std::string output_file;  ///< If it makes this file, that is the input; NAME.ans beside it is the answer.
  unsigned tries = 1;       ///< After a failure it gets the next seed.
};

constexpr std::string_view kSeedMark = "{seed}";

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

/// What the programs are told on one test, beside its input and answer.
struct TestOptions {
  Words arguments;          ///< The solution's.
  Words checker_arguments;  ///< The interactor's too.
  /// By the name of the validator's file or folder, without an extension; under "" for all the others.
  std::map<std::string, Words> validator_arguments;
  std::optional<Comparison> comparison;  ///< In place of the problem's built-in checker.
  std::filesystem::path files;           ///< A folder whose files are put in the working folder.
  bool needs_points = false;             ///< A checker that accepts must say how many points that earns.
};

/// How to get one test.
struct TestSpec {
  std::string name;  ///< Unique, and fit to be a relative path.
  Place place;
  std::variant<FileInput, LiteralInput, SampledInput, GeneratedInput> input;
  std::filesystem::path answer;    ///< The answer file; if empty, the reference writes the answer.
  std::filesystem::path expected;  ///< An answer file that the reference must agree with.
  bool foreign = false;            ///< It is not the problem's own, and is used even if it is not valid.
  std::optional<std::string> answer_text;  ///< In place of an answer file.
  bool sample = false;                     ///< Contestants see it.
  std::vector<std::size_t> groups;         ///< The `listed` groups that it may join.
  std::optional<double> points;            ///< Its worth in a group that sums; by default an equal share.
  TestOptions options;
  std::string entry;  ///< The entry of gavel.yaml that it comes from.
};

/// Tests that earn points together.
struct Group {
  enum class Rule : std::uint8_t {
    min,  ///< What its worst test earns, each being worth all the points.
    sum,
    all,  ///< All the points if every test passes, whatever the checker gives.
  };

  std::string name;
  Place place;
  double points = 0;
  std::optional<input::Condition> where;  ///< A test must meet it to join.
  std::string where_text;
  bool listed = false;  ///< Only the tests that name it join.
  Rule rule = Rule::min;
  std::vector<std::size_t> needs;  ///< Earlier groups that must pass for it to earn anything.
  bool open_ended = false;         ///< The checker may give more than `points`.
};

/// One folder of tests in a problem that is scored folder by folder, each from the results of what it holds.
struct Tally {
  enum class Ruling : std::uint8_t { worst, first, accept };
  enum class Total : std::uint8_t { sum, average, min, max };

  std::string folder;  ///< What its tests' names start with: "secret/small/", or "" for all.
  bool stops = true;   ///< Nothing in it counts after the first rejection.
  Ruling ruling = Ruling::worst;
  Total total = Total::sum;
  bool any_accepts = false;  ///< It is accepted if anything in it is.
  bool last_only = false;    ///< Only the last thing in it counts.
  /// Decides in place of those four. It reads a line "VERDICT score" for each thing, and writes one.
  std::optional<GeneratorCall> program;
  double accepted_score = 1;  ///< Of a test, unless the checker gives points.
  double rejected_score = 0;
  double lowest = 0;
  double highest = 0;
  std::optional<std::size_t> group;  ///< The group that shows its result.
};

/// What a solution must get on some of the tests. What is left empty is not asked for.
struct Expectation {
  std::string tests;  ///< A group's name, or a pattern for tests or their folders; empty for all the tests.
  std::vector<Verdict> verdicts;   ///< Its verdict on them is one of these.
  std::vector<Verdict> permitted;  ///< Each test gets one of these.
  std::vector<Verdict> required;   ///< Some test gets one of these.
  std::optional<std::pair<double, double>> score;
  bool short_of_best = false;  ///< It does not get the best score.
  std::string message;         ///< The checker says this on some test.
  bool advisory = false;       ///< Failing it is only a warning.
};

struct ExpectedSolution {
  Source source;
  std::vector<Verdict> verdicts;  ///< Any of these will do; if there are none, any at all.
  std::vector<Expectation> details;
  /// If set, it runs on past its first failure, up to a test that gets one of these.
  std::optional<std::vector<Verdict>> runs_until;
  /// Patterns for the tests on which a derived time limit must leave it room; "" for all of them.
  Words in_time_on;
  bool too_slow = false;  ///< It should miss the time limit by the margin.
};

/// An input or an output whose fate is known, to try the validators or the checker on.
struct SelfTest {
  TestSpec test;
  std::optional<std::variant<FileInput, LiteralInput>> output;  ///< If there is none, the input is on trial.
  bool valid = false;
};

/// How a time limit follows from the solutions' times.
struct Timing {
  bool derived = false;  ///< The limit is yet to be worked out.
  double room = 2;       ///< The limit is at least this times the slowest run that must be in time.
  double margin = 1.5;   ///< A solution that is too slow takes at least this times the limit.
  Duration step = std::chrono::seconds(1);
  bool strict = false;  ///< A derived limit that breaks the margin is an error.
};

using CheckerSpec = std::variant<Comparison, Source>;

/// What every command works on, wherever it came from.
struct Problem {
  std::string name;
  std::filesystem::path folder;
  bool is_package = false;  ///< It is in another system's format.
  Limits limits;
  std::optional<Timing> timing;
  LanguageChoices languages;
  Words allowed_languages;            ///< The ids of those that a submission may use; if none, any.
  std::optional<Bytes> largest_code;  ///< The most that a submission's files may hold.
  std::string input_file;  ///< Named files that a solution may use in place of the standard streams.
  std::string output_file;
  std::vector<std::filesystem::path> statement;  ///< Its files, the main one first.

  std::optional<input::Description> input;
  std::vector<Source> validators;
  std::optional<Diagnostic> lacks_validator;  ///< Why it has another that cannot be run.
  CheckerSpec checker;
  std::vector<Source> more_checkers;  ///< They must accept too.
  PointsScale points_scale = PointsScale::fraction;
  /// The checker or the tolerance really is meant to accept nearly anything, so it is not refused for that.
  bool trusts_checker = false;
  Task task;
  bool keeps_answers = false;  ///< An answer file is the answer, even if there is a reference.
  bool exact_bytes =
      false;  ///< Tests keep their CRLF line ends, byte order marks and missing final newlines.

  std::optional<Source> reference;
  std::optional<Source> naive;
  std::vector<ExpectedSolution> solutions;

  std::vector<TestSpec> tests;
  TestOptions usual;  ///< For an input that is not one of the tests.
  std::vector<SelfTest> self_tests;
  std::vector<GeneratorCall> stress;
  std::vector<Group> groups;
  bool lowest_group_counts = false;  ///< The score is the least, not the sum, of the groups with points.
  std::vector<Tally> tallies;        ///< If there are any they give the score; the first holds all tests.
  bool less_is_better = false;

  std::vector<Diagnostic> errors;     ///< Mistakes that leave the problem usable, for `verify` to report.
  std::vector<Diagnostic> warnings;   ///< Likewise.
  std::vector<Diagnostic> unchecked;  ///< Parts of it that Gavel cannot run here.

  /// What Gavel leaves out or does differently, where that may change a verdict or a score. Every command
  /// shows these.
  std::vector<Diagnostic> caveats;

  /// Null unless the task is interactive.
  const Source* interactor() const;
  Source* interactor();
  /// The most runs of a solution on one test.
  unsigned passes() const;
  bool log_is_next_input() const;
  bool output_only() const { return std::holds_alternative<OutputOnlyTask>(task); }
  /// Whether a solution does more than turn the input into an output, once.
  bool is_staged() const { return interactor() != nullptr || passes() > 1; }
};

/// A problem with the default limits and checker, and nothing else.
Problem empty_problem(const std::filesystem::path& folder = ".");

/// The usual options, and those of each test and self-test.
std::vector<TestOptions*> all_options(Problem& problem);

/// Each of these replaces all that the problem had to say on the matter.
void set_checker(Problem& problem, CheckerSpec checker);
void set_passes(Problem& problem, unsigned passes);
void state_time_limit(Problem& problem, Duration limit);

/// Throws UserError if the problem bars the submission's language or size.
void check_admitted(const Problem& problem, const BuildPlan& submission);

/// The most tests that a problem may have.
constexpr std::size_t kMostTests = 100'000;

/// Throws UserError at `place` if `count` is past that.
void check_test_count(std::size_t count, const Place& place);

/// Where findings are saved. No loader reads it.
constexpr const char* kFindingsFolder = "gavel-findings";

}  // namespace gavel
