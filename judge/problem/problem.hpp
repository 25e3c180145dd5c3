#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "checkers/comparison.hpp"
#include "generators/input/sample/recipe.hpp"
#include "judge/problem/credits.hpp"
#include "judge/problem/score_tree.hpp"
#include "judge/problem/statement_text.hpp"
#include "judge/problem/task.hpp"
#include "judge/protocols/protocol.hpp"
#include "judge/toolchain/program_builder.hpp"

namespace gavel {

/// A generator program and its arguments.
struct GeneratorCall {
  Source source;
  Words arguments;
  /// Whether the seed is the last argument. Otherwise it replaces `kSeedMark` in any argument that has one.
  bool appends_seed = true;
  std::string output_file;  ///< If the generator writes this file, it is the input, and NAME.ans the answer.
  unsigned tries = 1;       ///< How often it may be run. After a failure it gets the next seed.
  std::filesystem::path input_file;  ///< Its standard input, if it has one.
  /// What it writes to standard error is the answer, and its output is then taken without cleaning.
  bool answers_on_errors = false;
  /// If this is not empty, the generator may write many files, and the input is the first of these that
  /// exists.
  Words output_choices;

  bool may_write_answer() const { return !output_file.empty() || answers_on_errors; }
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
  Words arguments;          ///< The solution's command-line arguments.
  Words checker_arguments;  ///< They are given to the interactor too.
  /// By the name of the validator's file or folder, without an extension; under "" for all the others.
  std::map<std::string, Words> validator_arguments;
  Words validator_environment;                           ///< NAME=VALUE.
  std::vector<std::filesystem::path> unused_validators;  ///< Those that are for other tests.
  std::optional<Comparison> comparison;                  ///< In place of the problem's built-in checker.
  std::filesystem::path files;  ///< A folder whose files are put in the working folder.
  bool needs_points = false;    ///< A checker that accepts must say how many points that earns.
  double worth = 100;           ///< For the protocols whose checkers count in the test's own points.
  /// The parts of the problem's limits that a solution gets on this test.
  double time_share = 1;
  double memory_share = 1;
  PointsBounds points_bounds;
};

/// How to get one test.
struct TestSpec {
  std::string name;  ///< Unique, and fit to be a relative path.
  Place place;
  std::variant<FileInput, LiteralInput, SampledInput, GeneratedInput> input;
  std::filesystem::path answer;    ///< The answer file; if empty, the reference writes the answer.
  std::filesystem::path expected;  ///< An answer file that the reference must agree with.
  bool external = false;  ///< It comes from outside the problem, and is used even if it is not valid.
  std::optional<std::string> answer_text;  ///< In place of an answer file.
  bool sample = false;                     ///< Contestants see it.
  std::vector<std::size_t> groups;         ///< The numbers of the `listed` groups that hold it.
  std::optional<double> points;            ///< Its worth in a group that sums; by default an equal share.
  TestOptions options;
  std::string entry;  ///< The entry of gavel.yaml that it comes from.
  /// The SHA-256 that the package states for the input and for the answer, if it does.
  std::string input_hash;
  std::string answer_hash;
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
  /// It must finish well within a derived time limit on the tests that match these patterns. An empty pattern
  /// matches all tests.
  Words in_time_on;
  bool too_slow = false;  ///< It should miss the time limit by the margin.
};

/// An input that the validators, or an output that the checker, must accept or must refuse.
struct SelfTest {
  TestSpec test;
  std::optional<std::variant<FileInput, LiteralInput>> output;  ///< If none, the input is tested.
  bool valid = false;
};

/// How a time limit follows from the solutions' times.
struct Timing {
  bool derived = false;  ///< The limit is yet to be worked out.
  double room = 2;       ///< The limit is at least this times the slowest run that must be in time.
  double margin = 1.5;   ///< A solution that is too slow takes at least this times the limit.
  Duration step = std::chrono::seconds(1);
  bool strict = false;       ///< A limit that breaks the margin is an error.
  bool strict_room = false;  ///< So is a stated limit that does not leave the room.
};

using CheckerSpec = std::variant<Comparison, Source>;

/// What every command works on, wherever it came from.
struct Problem {
  std::string name;
  std::filesystem::path folder;
  bool imported = false;  ///< It was read from another system's package.
  Credits credits;
  std::filesystem::path shared_settings;  ///< The contest's file, if some of its settings come from there.
  std::vector<std::filesystem::path> attachments;  ///< Files that contestants are given with the statement.
  Limits limits;
  std::optional<Limits> tool_limits;  ///< For generators, validators and checkers, in place of the default.
  std::optional<Timing> timing;
  LanguageChoices languages;
  Words allowed_languages;            ///< The ids of those that a submission may use; if none, any.
  std::optional<Bytes> largest_code;  ///< The most that a submission's files may hold.
  std::string input_file;  ///< Named files that a solution may use in place of the standard streams.
  std::string output_file;
  bool requires_files = false;  ///< A solution gets no standard input, and must write the output file.
  Verdict missing_file_verdict = Verdict::RE;    ///< What it gets if it does not.
  std::vector<std::filesystem::path> statement;  ///< Its files, the main one first.
  std::vector<StatementText> statement_texts;    ///< One for each language, the main one first.
  std::vector<ShownSample> shown_samples;

  std::optional<input::Description> input;
  std::vector<Source> validators;
  std::optional<Diagnostic> lacks_validator;  ///< If one of the validators cannot be run, this says why.
  CheckerSpec checker;
  std::vector<Source> more_checkers;  ///< An output must be accepted by each of these too.
  PointsScale points_scale = PointsScale::fraction;
  /// The checker or the tolerance really is meant to accept nearly anything, so it is not refused for that.
  bool trusts_checker = false;
  Task task;
  bool keeps_answers = false;  ///< An answer file is the answer, even if there is a reference.
  /// Tests keep their CRLF line ends, byte order marks and missing final newlines.
  bool exact_bytes = false;
  bool lone_cr_ends_line = false;  ///< Cleaning a test also turns a CR that stands alone into LF.
  /// The package's system takes tests as they are stored, and expects clean text. So those that are not clean
  /// are pointed out, and tests from outside the package are cleaned although it has `exact_bytes`.
  bool expects_clean_text = false;
  /// A solution or a validator finds its own data files in its working folder.
  bool data_files_in_working_folder = false;
  bool checker_sees_submission = false;  ///< The submission's files are in the checker's working folder.

  std::optional<Source> reference;
  std::optional<Source> naive;
  std::vector<ExpectedSolution> solutions;

  std::vector<TestSpec> tests;
  TestOptions usual;  ///< The options for an input that is not one of the tests.
  std::vector<SelfTest> self_tests;
  std::vector<GeneratorCall> stress;
  ScoreTree scoring;

  std::vector<Diagnostic> errors;     ///< Mistakes that leave the problem usable, for `verify` to report.
  std::vector<Diagnostic> warnings;   ///< What `verify` points out without failing.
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
  bool is_interactive_or_multi_pass() const { return interactor() != nullptr || passes() > 1; }
};

/// A problem with the default limits and checker, and nothing else.
Problem empty_problem(const std::filesystem::path& folder = ".");

/// The usual options, and those of each test and self-test.
std::vector<TestOptions*> all_options(Problem& problem);

/// The messages that any of the problem's solutions is expected to get from the checker.
Words expected_messages(const Problem& problem);

/// Each of these overwrites one setting, and whatever depends on it.
void set_checker(Problem& problem, CheckerSpec checker);
void set_passes(Problem& problem, unsigned passes);
void state_time_limit(Problem& problem, Duration limit);
void state_memory_limit(Problem& problem, Bytes limit);

/// For a package that has no place for limits. Each gets a caveat, which stays until the limit is stated.
void note_missing_limits(Problem& problem, const Place& place);

/// Throws UserError if the problem bars the submission's language or size.
void check_admitted(const Problem& problem, const BuildPlan& submission);

/// The most tests that a problem may have.
constexpr std::size_t kMostTests = 100'000;

/// Throws UserError at `place` if `count` is past that.
void check_test_count(std::size_t count, const Place& place);

/// Throws UserError at `place` unless solutions can use files of these names. Either may be empty.
void check_named_files(const std::string& input, const std::string& output, const Place& place);

/// The file that describes a problem in Gavel's own format.
constexpr const char* kProblemFile = "gavel.yaml";

/// Where findings are saved. No loader reads it.
constexpr const char* kFindingsFolder = "gavel-findings";

}  // namespace gavel
