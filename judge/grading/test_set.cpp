#include "judge/grading/test_set.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "checkers/text.hpp"
#include "generators/input/validate/undecided.hpp"
#include "judge/grading/respacing.hpp"
#include "judge/grading/score_layout.hpp"
#include "judge/grading/test_maker.hpp"
#include "judge/grading/unclean_files.hpp"
#include "judge/grading/validation.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

/// What the description and the validators make of one input.
struct InputFacts {
  std::string conditions_met;  ///< '0' or '1' for each group that has a condition.
  std::string bounds_reached;  ///< As in Test.
  std::optional<Diagnostic> refusal;
};

std::string name_in_messages(const TestSpec& spec) {
  const auto* file = std::get_if<FileInput>(&spec.input);
  return file != nullptr ? file->file.string() : spec.name + ".in";
}

void require_stated_hash(const TestFile& made, const Hash& stated, const char* what, const TestSpec& spec) {
  if (stated.empty() || made.hash == stated) return;
  throw TestFault(spec.place,
                  std::string("the ") + what + " of test " + spec.name + " has the hash " + made.hash +
                      ", but the package states " + stated,
                  "if it was changed on purpose, state the new hash");
}

/// Makes one test at a time, checks it, and finds its groups.
class TestBuilder {
 public:
  explicit TestBuilder(const PreparedProblem& prepared)
      : prepared_(prepared), problem_(prepared.problem), maker_(prepared) {
    for (const Group& group : problem_.scoring.groups) {
      if (group.where) conditions_.push_back(*group.where);
    }
  }

  /// Returns nullopt for an automatic case that the problem's rules leave no room for.
  std::optional<Test> build(const TestSpec& spec) const {
    std::optional<LazyTestFile> input = maker_.input_of(spec);
    if (!input) return std::nullopt;
    refuse_empty_generated_input(input->file(), spec);
    require_stated_hash(input->file(), spec.input_hash, "input", spec);
    InputFacts facts = facts_of(*input, spec);
    std::optional<Diagnostic> refusal_as_stored;
    if (facts.refusal && problem_.expects_clean_text && input->file().unclean) {
      InputFacts of_clean = examine(Blob(clean_text(input->bytes().view())), spec);
      if (!of_clean.refusal) refusal_as_stored = std::exchange(facts, std::move(of_clean)).refusal;
    }
    if (const auto& error = facts.refusal) {
      if (!spec.external)
        throw TestFault(error->place, error->message + " (test " + spec.name + ")", error->hint);
      prepared_.progress.warn({error->place, error->message, "it is used all the same"});
    }
    std::vector<std::size_t> groups = groups_of(spec, facts);
    LazyTestFile answer = maker_.answer_of(*input, spec);
    require_stated_hash(answer.file(), spec.answer_hash, "answer", spec);
    if (!spec.expected.empty()) compare_with_expected(*input, answer, spec);
    return Test{
        &spec, input->file(), answer.file(), std::move(groups), facts.bounds_reached, refusal_as_stored};
  }

 private:
  bool validates() const { return problem_.input || !problem_.validators.empty(); }

  /// Where inputs are validated, that decides whether one may be empty.
  void refuse_empty_generated_input(const TestFile& input, const TestSpec& spec) const {
    const auto* how = std::get_if<GeneratedInput>(&spec.input);
    if (how == nullptr || input.size > 0 || how->call.answers_on_errors || validates()) return;
    throw TestFault(spec.place,
                    "test " + spec.name + ": the generator " + how->call.source.path.filename().string() +
                        " printed nothing",
                    "if an empty input is meant, write {text: ''}");
  }

  InputFacts examine(const Blob& input, const TestSpec& spec) const {
    const std::string name = name_in_messages(spec);
    InputFacts facts{std::string(conditions_.size(), '0')};
    if (problem_.input) {
      input::Inspection found = input::inspect(*problem_.input, input.view(), name, conditions_);
      facts.refusal = found.error;
      if (found.error && spec.external && !conditions_.empty()) {
        // The test is used anyway, and wrong white space must not keep it out of its groups.
        if (const auto text = respaced(*problem_.input, input.view()))
          found = input::inspect(*problem_.input, *text, name, conditions_);
      }
      if (found.error) return facts;
      std::ranges::transform(found.holds, facts.conditions_met.begin(),
                             [](bool holds) { return holds ? '1' : '0'; });
      facts.bounds_reached = found.reached();
    }
    if (!facts.refusal) facts.refusal = ask_validators(prepared_, input, name, &spec.options);
    return facts;
  }

  /// Only the facts of valid inputs are kept in the cache.
  InputFacts facts_of(LazyTestFile& input, const TestSpec& spec) const {
    if (!validates()) return {};
    Key key =
        maker_.validation_key(spec.options).add("inspection of bounds and kinds").add(input.file().hash);
    for (const Group& group : problem_.scoring.groups) key.add(group.where_text);
    Cache& cache = prepared_.runtime.cache;
    if (const auto known = cache.recall(key.hash())) return {known->at(0), known->at(1)};
    InputFacts facts = examine(input.bytes(), spec);
    if (!facts.refusal) cache.remember(key.hash(), {facts.conditions_met, facts.bounds_reached});
    return facts;
  }

  std::vector<std::size_t> groups_of(const TestSpec& spec, const InputFacts& facts) const {
    std::vector<std::size_t> numbers;
    std::size_t condition = 0;
    for (std::size_t number = 0; number < problem_.scoring.groups.size(); ++number) {
      const Group& group = problem_.scoring.groups[number];
      const bool meets = !group.where || facts.conditions_met.at(condition++) == '1';
      const bool named = std::ranges::count(spec.groups, number) > 0;
      if (meets && (named || !group.listed || (spec.external && group.where))) numbers.push_back(number);
      if (named && !meets) {
        throw TestFault(group.place, "the group " + group.name + " lists the test " + spec.name +
                                         ", which does not meet its condition " + group.where_text);
      }
    }
    return numbers;
  }

  void compare_with_expected(LazyTestFile& input, LazyTestFile& answer, const TestSpec& spec) const {
    LazyTestFile expected = maker_.from_file(spec.expected, spec);
    if (expected.file().hash == answer.file().hash) return;
    const Judgement judgement =
        prepared_.checker().check(input.bytes(), answer.bytes(), expected.bytes(), &spec.options);
    if (judgement.verdict == Verdict::AC) return;
    const char* lead = judgement.verdict == Verdict::JE ? "the reference cannot be compared with"
                                                        : "the reference disagrees with";
    throw TestFault({spec.expected}, lead + (" the answer of test " + spec.name) + ": " + judgement.message);
  }

  const PreparedProblem& prepared_;
  const Problem& problem_;
  TestMaker maker_;
  std::vector<input::Condition> conditions_;
};

/// With a built-in checker and only empty answers, a program that does nothing would pass. That is a fault if
/// the reference wrote them all for the problem's own tests, since it then cannot be working.
void check_answers_say_something(const PreparedProblem& prepared, TestSet& set) {
  const Problem& problem = prepared.problem;
  const Cache& cache = prepared.runtime.cache;
  const auto has_no_answer = [&](const Test& test) {
    return test.answer.size <= 2 && is_blank(test.answer.load(cache).view());
  };
  if (problem.trusts_checker || problem.is_interactive_or_multi_pass() ||
      !std::ranges::all_of(set.tests, has_no_answer))
    return;
  const bool by_reference = problem.reference && std::ranges::none_of(set.tests, [](const Test& test) {
                              return !test.spec->answer.empty() || !test.spec->expected.empty() ||
                                     test.spec->answer_text || test.spec->external;
                            });
  const Test& first = set.tests.front();
  LazyTestFile input(cache, first.input);
  const std::string file =
      by_reference ? TestMaker(prepared).run_reference(input, *first.spec).stray_file : "";
  if (!file.empty()) {
    set.faults.push_back(
        {{problem.reference->path},
         "the reference printed nothing on test " + first.name() + ", but wrote the file " + file,
         "if solutions use named files, give --files or write 'files' in gavel.yaml"});
  } else if (prepared.checker().deciding_program() != nullptr) {
    return;
  } else if (by_reference) {
    set.faults.push_back(
        {{problem.reference->path},
         "the reference prints nothing on any test, so a program that does nothing would pass",
         "if that is meant, write 'trust_checker: true' in gavel.yaml"});
  } else {
    set.caveats.push_back(
        {set.tests.front().spec->place, "every answer is empty, so a program that does nothing passes"});
  }
}

/// A sampled test has its hidden values by construction. For any other, the search for them may have given
/// up.
void note_undecided_test(const PreparedProblem& prepared, TestSet& set) {
  const Problem& problem = prepared.problem;
  if (!problem.input || !problem.validators.empty() || !input::has_hidden_values(*problem.input)) return;
  for (const Test& test : set.tests) {
    if (std::holds_alternative<SampledInput>(test.spec->input) ||
        !input::is_undecided(*problem.input, test.input.load(prepared.runtime.cache).view()))
      continue;
    set.caveats.push_back(
        {test.spec->place,
         "test " + test.name() + " is not proved valid, since the search for its hidden values gave up",
         "add a 'validator' program to check it"});
    return;
  }
}

}  // namespace

TestSet build_tests(const PreparedProblem& prepared) {
  const std::vector<TestSpec>& specs = prepared.problem.tests;
  if (specs.empty()) {
    throw UserError({prepared.problem.folder}, "the problem has no tests",
                    "add 'tests' to gavel.yaml, or NAME.in files");
  }
  for (const Source& validator : prepared.problem.validators) prepared.builder.require(validator);
  const TestBuilder builder(prepared);
  std::vector<std::optional<Test>> tests(specs.size());
  std::vector<std::optional<Diagnostic>> faults(specs.size());
  prepared.progress.begin("making tests", specs.size());
  // An edge or a worst case that cannot be sampled is left out, whereas any other such test ends the command.
  // Those others therefore come first.
  std::vector<std::size_t> order(specs.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(), [&](std::size_t index) {
    const auto* sampled = std::get_if<SampledInput>(&specs[index].input);
    return sampled == nullptr || !sampled->automatic;
  });
  prepared.runtime.cores.for_each(specs.size(), [&](std::size_t turn) {
    const std::size_t index = order[turn];
    try {
      tests[index] = builder.build(specs[index]);
    } catch (const TestFault& fault) {
      faults[index] = fault.diagnostic();
    }
    prepared.progress.advance(1);
  });
  TestSet set;
  std::set<std::pair<Hash, std::vector<std::size_t>>> seen;
  for (std::size_t index = 0; index < specs.size(); ++index) {
    const auto* sampled = std::get_if<SampledInput>(&specs[index].input);
    const bool is_new = tests[index] && seen.emplace(tests[index]->input.hash, tests[index]->groups).second;
    if (is_new || (tests[index] && (sampled == nullptr || !sampled->automatic)))
      set.tests.push_back(std::move(*tests[index]));
    if (faults[index]) set.faults.push_back(std::move(*faults[index]));
  }
  if (!set.faults.empty()) return set;
  if (set.tests.empty()) throw UserError(specs[0].place, "the description rules out every test");
  set.caveats = score_caveats(prepared.problem, set.tests);
  if (prepared.problem.expects_clean_text) note_unclean_files(prepared.runtime.cache, set);
  note_undecided_test(prepared, set);
  check_answers_say_something(prepared, set);
  return set;
}

SelfTestData build_self_test(const PreparedProblem& prepared, const SelfTest& test) {
  const TestSpec& spec = test.test;
  const auto* file = std::get_if<FileInput>(&spec.input);
  if (!test.output && !test.valid && file != nullptr) return {read_file(file->file)};
  const TestMaker maker(prepared);
  // A self-test's texts are never cleaned, since a missing line break may be the very thing that it tests.
  const auto* literal = std::get_if<LiteralInput>(&spec.input);
  LazyTestFile input =
      literal != nullptr ? LazyTestFile(prepared.runtime.cache, {hash_of(literal->text)}, Blob(literal->text))
                         : maker.input_of(spec).value();
  if (!test.output) return {input.bytes()};
  file = std::get_if<FileInput>(&*test.output);
  return {input.bytes(),
          spec.answer_text && spec.answer.empty() ? Blob(*spec.answer_text)
                                                  : maker.answer_of(input, spec).bytes(),
          file != nullptr ? read_file(file->file) : Blob(std::get<LiteralInput>(*test.output).text)};
}

}  // namespace gavel
