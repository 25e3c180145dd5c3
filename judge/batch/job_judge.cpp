#include "judge/batch/job_judge.hpp"

#include <strings.h>

#include <algorithm>
#include <utility>

#include "checkers/suggestion.hpp"
#include "checkers/text.hpp"
#include "checkers/word_list.hpp"
#include "judge/archive/zip.hpp"
#include "judge/batch/function_call.hpp"
#include "judge/grading/checking/checker_probe.hpp"

namespace gavel::batch {
namespace {

/// The outputs that one result holds. Each test has an equal share.
constexpr Bytes kReturnedOutputs = mib(64);

/// The language that has this id or, failing that, this name, extension or runtime, as in "C++", "py" and
/// "python3".
const Language& language_called(const std::string& name, const std::vector<Language>& languages) {
  const auto is_name = [&](const std::string& word) { return ::strcasecmp(word.c_str(), name.c_str()) == 0; };
  auto found = std::ranges::find_if(languages, is_name, &Language::id);
  if (found != languages.end()) return *found;
  found = std::ranges::find_if(languages, [&](const Language& language) {
    return is_name(language.name) || is_one_of("." + name, language.extensions) ||
           is_one_of(name, language.runtime);
  });
  if (found != languages.end()) return *found;
  Words ids;
  ids.reserve(languages.size());
  for (const Language& language : languages) ids.push_back(language.id);
  throw UserError({}, "unknown language '" + printable(name, 60) + "'", suggestion(name, ids));
}

/// The tests that a job brings. They stay in memory, so that they do not fill the cache.
class OwnTests {
 public:
  OwnTests(const Job& job, const PreparedProblem& prepared) {
    const Problem& problem = prepared.problem;
    const auto in_memory = [&](const Blob& given, const std::string& name) {
      const Blob bytes = as_test_data(problem, given, "test " + name);
      return TestFile{.hash = hash_of(bytes.view()), .size = bytes.size(), .in_memory = bytes};
    };
    specs_.reserve(job.tests.size());
    for (const auto& [name, input, output] : job.tests) {
      specs_.push_back({.name = name, .external = true, .options = problem.usual});
      const Blob answer = job.function.empty() ? output : answer_for_call(output, problem.checker);
      tests.push_back({&specs_.back(), in_memory(input, name), in_memory(answer, name)});
    }
    if (tests.empty()) return;
    require_discerning_checker(prepared, probe_cases(prepared, tests));
    const auto expects_nothing = [](const InlineTest& test) { return is_blank(test.output.view()); };
    if (prepared.checker().deciding_program() == nullptr && std::ranges::all_of(job.tests, expects_nothing))
      prepared.progress.warn(
          {{}, "every output of a job's tests is empty, so a program that does nothing passes"});
  }

  std::vector<Test> tests;

 private:
  std::vector<TestSpec> specs_;
};

SubmissionResult judge_error(std::string message) {
  return {.verdict = Verdict::JE, .message = std::move(message)};
}

}  // namespace

JobJudge::JobJudge(Runtime& runtime, Progress& progress, JobDefaults defaults, FarmLink* farm)
    : runtime_(runtime), defaults_(std::move(defaults)), farm_(farm), problems_(runtime, progress) {
  // Options that fit no job end the command before any is read.
  problems_.open("", defaults_.overrides);
  runtime_.cache.keep_only_leased();
}

JobResult JobJudge::judge(Line line) {
  JobResult done{"null", line.number};
  const auto refuse = [&](const Diagnostic& cause, std::size_t column) {
    done.refused = true;
    done.result = judge_error(Diagnostic{{defaults_.file, line.number, column}, cause.text()}.text());
  };
  try {
    ParsedLine parsed = parse_job(std::exchange(line.text, {}));
    done.id = std::move(parsed.id);
    if (line.too_long)
      throw UserError({}, "the line is longer than " + to_text(kLongestLine),
                      "put such tests in a 'problem'");
    if (parsed.job) {
      done.has_outputs = parsed.job->outputs.value_or(defaults_.outputs);
      done.result = judge_with_retry(*parsed.job);
    } else {
      refuse({{}, parsed.error.message, parsed.error.hint}, parsed.error.place.column);
    }
  } catch (const UserError& error) {
    Diagnostic cause = as_in_zip(error.diagnostic());
    if (cause.place.file == "--checker") cause.place.file = "checker";
    refuse(cause, 0);
  } catch (const SandboxUnavailable&) {
    throw;
  } catch (const std::bad_alloc&) {
    done.result = judge_error("Gavel ran out of memory");
  } catch (const std::exception& error) {
    done.result = judge_error(error.what());
  }
  return done;
}

SubmissionResult JobJudge::judge_with_retry(const Job& job) {
  const Cache::Lease in_use(runtime_.cache);
  Graded graded = attempt(job);
  if (graded.failure) {
    try {
      std::rethrow_exception(graded.failure);
    } catch (const SandboxUnavailable&) {
      throw;
    } catch (const std::exception&) {
      // The cause may be that a file of an open problem has changed or gone.
      problems_.clear();
      graded = attempt(job);
    }
  }
  // While the lease lives this spares the problem, which the next job is likely to need.
  trim_cache();
  return std::move(graded.result);
}

Graded JobJudge::attempt(const Job& job) {
  const ProblemOverrides overrides = overrides_for(job);
  const std::shared_ptr<const PreparedProblem> prepared = problems_.open(job.problem, overrides);
  const OwnTests own(job, *prepared);
  const std::vector<Test>& tests = job.problem.empty() ? own.tests : prepared->tests();
  const Submission submission = submission_for(job, tests.size());
  Graded graded;
  if (farm_ != nullptr) {
    graded.result = farm_->grade(*prepared, tests, submission,
                                 {job.problem.empty() ? "" : prepared->problem.folder, overrides});
  } else {
    grade(*prepared, tests, {submission}, Reuse::no, [&](Graded one) { graded = std::move(one); });
  }
  if (!job.function.empty()) explain_calls(job.tests, prepared->problem.checker, graded.result);
  return graded;
}

ProblemOverrides JobJudge::overrides_for(const Job& job) {
  ProblemOverrides overrides = defaults_.overrides;
  if (job.time_limit) overrides.time_limit = job.time_limit;
  if (job.memory_limit) overrides.memory_limit = job.memory_limit;
  if (job.output_limit) overrides.output_limit = job.output_limit;
  if (job.checker) overrides.checker = job.checker;
  if (job.checker_program) {
    // As a file it is a checker like any other, also for a farm.
    const auto& [language, source] = *job.checker_program;
    const std::string name =
        "checker" + language_called(language, runtime_.toolchain.languages()).extensions.front();
    const Hash key = Key("checker of a job").add(name).add(source.view()).hash();
    const std::optional<std::filesystem::path> known = runtime_.cache.find_folder(key);
    overrides.checker = (known ? *known : runtime_.cache.put_folder(key, {{name, source}})) / name;
  }
  return overrides;
}

Submission JobJudge::submission_for(const Job& job, std::size_t tests) const {
  const Language& language = language_called(job.program.language, runtime_.toolchain.languages());
  if (!job.function.empty() && language.imports != Imports::python)
    throw UserError({}, "a 'function' can be called only in Python, and not in " + language.name);
  if (!job.standard.empty() && !is_one_of(job.standard, language.standards)) {
    throw UserError({}, language.name + " has no standard '" + printable(job.standard, 60) + "'",
                    suggestion(job.standard, language.standards));
  }
  Submission submission{
      .source = {.path = "solution" + language.extensions.front(),
                 .language = language.id,
                 .standard = job.standard,
                 .text = job.program.source,
                 .function = job.function},
      .selection = job.all.value_or(defaults_.all) ? TestSelection::all : TestSelection::decisive,
      .stored = false};
  if (job.outputs.value_or(defaults_.outputs)) submission.returned_output = {kReturnedOutputs.count / tests};
  if (!job.function.empty())
    submission.returned_output = std::max(submission.returned_output, kExplainedValue);
  return submission;
}

void JobJudge::trim_cache() {
  const std::unique_lock lock(trimming_, std::try_to_lock);
  if (!lock || Clock::now() < next_trim_) return;
  runtime_.cache.trim();
  // A second trim takes no time, unless another Gavel's lease keeps the cache too full. Each trim then looks
  // through all of it in vain, so the next is put off.
  const Clock::time_point start = Clock::now();
  runtime_.cache.trim();
  next_trim_ = start + 20 * since(start);
}

}  // namespace gavel::batch
