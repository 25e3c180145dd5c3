#include "judge/grading/test_set.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <set>

#include "judge/grading/generation.hpp"
#include "judge/grading/validation.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/defaults.hpp"

namespace gavel {
namespace {

/// Something wrong with one test, which leaves the others usable.
struct TestFault : UserError {
  using UserError::UserError;
};

/// A test file whose bytes are read at most once.
class Material {
 public:
  Material(const Cache& cache, TestFile file, std::optional<Blob> bytes = {})
      : cache_(cache), file_(std::move(file)), bytes_(std::move(bytes)) {}

  const TestFile& file() const { return file_; }
  const Blob& bytes() {
    if (!bytes_) bytes_ = file_.load(cache_);
    return *bytes_;
  }

 private:
  const Cache& cache_;
  TestFile file_;
  std::optional<Blob> bytes_;
};

/// Changes with the file, and is the same for links to it.
Words identity_of(const fs::path& file) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0) return {file};
  Words identity;
  for (const auto part : std::initializer_list<std::uint64_t>{
           status.st_dev, status.st_ino, static_cast<std::uint64_t>(status.st_ctim.tv_sec),
           static_cast<std::uint64_t>(status.st_ctim.tv_nsec), static_cast<std::uint64_t>(status.st_size)})
    identity.push_back(std::to_string(part));
  return identity;
}

class Builder {
 public:
  Builder(const PreparedProblem& prepared)
      : prepared_(prepared), problem_(prepared.problem), checker_(prepared.checker()) {
    rules_.add_gavel().add(problem_.input ? problem_.input->text() : "");
    for (const Source& validator : problem_.validators)
      rules_.add(prepared.builder.plan(validator).key).add(validator.protocol);
    for (const Group& group : problem_.groups) {
      if (group.where) conditions_.push_back(*group.where);
    }
  }

  /// Returns nullopt for an automatic case that the problem's rules leave no room for.
  std::optional<Test> build(const TestSpec& spec) {
    std::optional<Material> input = input_of(spec);
    if (!input) return std::nullopt;
    Test test{&spec, input->file()};
    inspect(*input, test);
    Material answer = answer_of(*input, spec);
    if (!spec.expected.empty()) compare_with_expected(*input, answer, spec);
    test.answer = answer.file();
    return test;
  }

  std::optional<Material> input_of(const TestSpec& spec) const {
    return std::visit([&](const auto& how) { return make(how, spec); }, spec.input);
  }

  Material answer_of(Material& input, const TestSpec& spec) const {
    if (!spec.answer.empty()) return from_file(spec.answer);
    if (spec.answer_text) return store(Blob(*spec.answer_text));
    if (const auto* how = std::get_if<GeneratedInput>(&spec.input);
        how != nullptr && !how->call.output_file.empty()) {
      if (auto made = recall(key_of_call(*how).add("answer"))) return *made;
    }
    if (problem_.passes() > 1 && !problem_.log_is_next_input()) return input;
    const bool log_is_checked = std::holds_alternative<Source>(problem_.checker) && problem_.reference;
    return problem_.interactor() && !log_is_checked ? store({}) : reference_answer(input, spec);
  }

 private:
  /// Packages repeat a test in several groups by links, and a derived time limit has all tests built twice.
  Material from_file(const fs::path& file) const {
    static Memo<Words, TestFile> known;
    std::optional<Blob> bytes;
    TestFile found = known.get(identity_of(file), [&] {
      bytes = read_text(file);
      return TestFile{hash_of(bytes->view()), bytes->size()};
    });
    found.file = file;
    return {prepared_.runtime.cache, found, bytes};
  }

  Material store(const Blob& bytes) const {
    return {prepared_.runtime.cache, {prepared_.runtime.cache.put(bytes.view()), bytes.size()}, bytes};
  }

  std::optional<Material> recall(const Key& key) const {
    const auto known = prepared_.runtime.cache.recall(key.hash());
    if (!known || !prepared_.runtime.cache.has(known->at(0))) return std::nullopt;
    return Material(prepared_.runtime.cache, {known->at(0), std::stoull(known->at(1))});
  }

  Material remember(const Key& key, const Blob& bytes) const {
    Material made = store(bytes);
    prepared_.runtime.cache.remember(key.hash(), {made.file().hash, std::to_string(made.file().size)});
    return made;
  }

  /// The bytes that `make` gives for `key`, from the cache if they are there.
  template <typename Make>
  Material cached(const Key& key, Make make) const {
    std::optional<Material> known = recall(key);
    return known ? std::move(*known) : remember(key, make());
  }

  std::optional<Material> make(const FileInput& how, const TestSpec& /*spec*/) const {
    return from_file(how.file);
  }
  std::optional<Material> make(const LiteralInput& how, const TestSpec& /*spec*/) const {
    return store(Blob(how.text));
  }

  std::optional<Material> make(const SampledInput& how, const TestSpec& spec) const {
    input::Accepts accepts;
    if (!problem_.validators.empty()) {
      accepts = [&](std::string_view text) {
        return !ask_validators(prepared_, Blob::borrowed(text), spec.name, &spec.options);
      };
    }
    const Key key = Key(rules_).add("sample").add(how.recipe.text()).add(how.seed);
    const Hash ruled_out = Key(key).add("ruled out").hash();
    if (how.automatic && prepared_.runtime.cache.recall(ruled_out)) return std::nullopt;
    try {
      return cached(key, [&] { return Blob(input::sample(*problem_.input, how.recipe, how.seed, accepts)); });
    } catch (const UserError& error) {
      const Diagnostic& cause = error.diagnostic();
      if (!how.automatic)
        throw UserError(cause.place, "test " + spec.name + ": " + cause.message, cause.hint);
      prepared_.runtime.cache.remember(ruled_out, {});
      return std::nullopt;
    }
  }

  Key key_of_call(const GeneratedInput& how) const {
    const GeneratorCall& call = how.call;
    Key key("generated");
    key.add(prepared_.builder.plan(call.source).key).add(call.arguments).add(how.seed);
    return key.add(call.output_file).add(call.appends_seed ? 1 : 0);
  }

  std::optional<Material> make(const GeneratedInput& how, const TestSpec& spec) const {
    const Key key = key_of_call(how);
    prepared_.builder.require(how.call.source);
    try {
      return cached(key, [&] {
        const Generated made = run_generator(prepared_, how.call, how.seed, spec.place);
        if (made.answer) remember(Key(key).add("answer"), *made.answer);
        return made.input;
      });
    } catch (const UserError& error) {
      throw TestFault(spec.place, "test " + spec.name + ": " + error.diagnostic().message);
    }
  }

  static std::string name_in_messages(const TestSpec& spec) {
    const auto* file = std::get_if<FileInput>(&spec.input);
    return file != nullptr ? file->file.string() : spec.name + ".in";
  }

  /// For a valid input: which conditions hold and which bounds it reaches, as two rows of '0' and '1'.
  std::variant<Words, Diagnostic> examine(Material& input, const TestSpec& spec) const {
    Words rows{"", ""};
    if (problem_.input) {
      const input::Inspection found =
          input::inspect(*problem_.input, input.bytes().view(), name_in_messages(spec), conditions_);
      if (found.error) return *found.error;
      for (const bool holds : found.holds) rows[0] += holds ? '1' : '0';
      for (const auto& bound : found.bounds)
        rows[1] += {bound.lower_reached ? '1' : '0', bound.upper_reached ? '1' : '0'};
    }
    if (auto refusal = ask_validators(prepared_, input.bytes(), name_in_messages(spec), &spec.options))
      return *refusal;
    return rows;
  }

  void inspect(Material& input, Test& test) const {
    Key key = Key(rules_).add("inspection").add(input.file().hash);
    for (const Group& group : problem_.groups) key.add(group.where_text);
    for (const Source& validator : problem_.validators)
      key.add(validator_arguments(validator, test.spec->options));
    if (!test.spec->options.files.empty()) key.add(key_of(test.spec->options));
    const bool has_rules = problem_.input || !problem_.validators.empty();
    std::optional<Words> rows = has_rules ? prepared_.runtime.cache.recall(key.hash()) : Words{"", ""};
    if (!rows) {
      auto found = examine(input, *test.spec);
      if (auto* error = std::get_if<Diagnostic>(&found)) {
        if (!test.spec->foreign)
          throw TestFault(error->place, error->message + " (test " + test.name() + ")", error->hint);
        prepared_.progress.warn({error->place, error->message, "it is used all the same"});
        rows = {std::string(conditions_.size(), '0'), ""};
      } else {
        rows = std::get<Words>(found);
        prepared_.runtime.cache.remember(key.hash(), *rows);
      }
    }
    std::size_t condition = 0;
    for (std::size_t group = 0; group < problem_.groups.size(); ++group) {
      const Group& rules = problem_.groups[group];
      const bool meets = !rules.where || rows->at(0).at(condition++) == '1';
      const bool named = std::ranges::count(test.spec->groups, group) > 0;
      if (meets && (named || !rules.listed || (test.spec->foreign && rules.where)))
        test.groups.push_back(group);
      if (named && !meets) {
        throw TestFault(rules.place, "the group " + rules.name + " lists the test " + test.name() +
                                         ", which does not meet its condition " + rules.where_text);
      }
    }
    test.bounds_reached = rows->at(1);
  }

  Material reference_answer(Material& input, const TestSpec& spec) const {
    if (!problem_.reference) {
      throw UserError(spec.place, "the test " + spec.name + " has no answer",
                      "put NAME.ans or NAME.out beside NAME.in, or name a 'reference' in gavel.yaml");
    }
    const Key key = Key("answer")
                        .add(prepared_.builder.plan(*problem_.reference).key)
                        .add(input.file().hash)
                        .add({problem_.input_file, problem_.output_file, key_of(spec.options),
                              problem_.interactor() ? checker_.key() : ""});
    return cached(key, [&] {
      // Whether it keeps to the problem's own limits is for `verify` to say.
      Limits limits = defaults().tools;
      limits.cpu = std::max(problem_.limits.cpu,
                            std::min(limits.cpu, 10 * problem_.limits.cpu + std::chrono::seconds(3)));
      limits.memory = std::max(limits.memory, problem_.limits.memory);
      const Job job = prepared_.solution_job(prepared_.builder.require(*problem_.reference), limits);
      const auto [judgement, run, transcript, is_cut] =
          checker_.run_reference(job, {input.bytes(), {}, &spec.options});
      if (run.machine_fault()) throw std::runtime_error("the reference " + judgement.message);
      if (judgement.verdict != Verdict::AC) {
        throw TestFault({problem_.reference->path},
                        "the reference fails on test " + spec.name + ": " + judgement.message);
      }
      return run.output;
    });
  }

  void compare_with_expected(Material& input, Material& answer, const TestSpec& spec) const {
    Material expected = from_file(spec.expected);
    if (expected.file().hash == answer.file().hash) return;
    const Judgement judgement =
        checker_.check(input.bytes(), answer.bytes(), expected.bytes(), &spec.options);
    if (judgement.verdict != Verdict::AC) {
      throw TestFault({spec.expected}, "the reference disagrees with the answer of test " + spec.name + ": " +
                                           judgement.message);
    }
  }

  const PreparedProblem& prepared_;
  const Problem& problem_;
  const Checker& checker_;
  Key rules_{"input rules"};
  std::vector<input::Condition> conditions_;
};

}  // namespace

Blob TestFile::load(const Cache& cache) const { return file.empty() ? cache.get(hash) : read_text(file); }

TestSet build_tests(const PreparedProblem& prepared) {
  const std::vector<TestSpec>& specs = prepared.problem.tests;
  if (specs.empty()) {
    throw UserError({prepared.problem.folder}, "the problem has no tests",
                    "add 'tests' to gavel.yaml, or NAME.in files");
  }
  for (const Source& validator : prepared.problem.validators) prepared.builder.require(validator);
  Builder builder(prepared);
  std::vector<std::optional<Test>> tests(specs.size());
  std::vector<std::optional<Diagnostic>> faults(specs.size());
  prepared.progress.begin("making tests", specs.size());
  prepared.runtime.cores.for_each(specs.size(), [&](std::size_t index) {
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
  if (set.tests.empty() && set.faults.empty())
    throw UserError(specs[0].place, "the description rules out every test");
  return set;
}

SelfTestData build_self_test(const PreparedProblem& prepared, const SelfTest& test) {
  const auto* file = std::get_if<FileInput>(&test.test.input);
  if (!test.output && !test.valid && file != nullptr) return {read_file(file->file)};
  const Builder builder(prepared);
  Material input = builder.input_of(test.test).value();
  if (!test.output) return {input.bytes()};
  file = std::get_if<FileInput>(&*test.output);
  return {input.bytes(), builder.answer_of(input, test.test).bytes(),
          file != nullptr ? read_file(file->file) : Blob(std::get<LiteralInput>(*test.output).text)};
}

}  // namespace gavel
