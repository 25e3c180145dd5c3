#include "judge/workflows/report_context.hpp"

#include "checkers/text.hpp"
#include "judge/grading/output_only.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/project.hpp"

namespace gavel {
namespace {

/// What a report holds of one submission's files.
constexpr std::size_t kMostSourceBytes = 100'000;
constexpr std::size_t kMostSourceFiles = 100;

/// Beside the first test and the first failure, so many dialogues of a solution are recorded, if they took
/// less than this.
constexpr std::size_t kMostDialogues = 50;
constexpr Duration kQuickDialogue = std::chrono::milliseconds(50);

bool marks_the_fault(const Comparison* rules) {
  return rules != nullptr && !rules->unordered && rules->other_judge.empty();
}

/// Takes the file's text, as far as there is `room`.
void read_source_text(const fs::path& file, std::size_t& room, ReportContext::SourceFile& listed) {
  if (listed.size > kLargestSource.count) return;
  const Blob bytes = read_file(file);
  std::string_view kept = bytes.view().substr(0, room);
  if (kept.find('\0') != std::string_view::npos) return;
  listed.is_cut = kept.size() < bytes.size();
  if (const std::size_t end = kept.rfind('\n'); listed.is_cut && end != std::string_view::npos)
    kept = kept.substr(0, end + 1);
  listed.text = clean_text(kept);
  room -= kept.size();
}

}  // namespace

ReportContext report_context_of(const PreparedProblem& prepared, const std::vector<Test>& tests) {
  const Problem& problem = prepared.problem;
  const Checker& checker = prepared.checker();
  ReportContext context{.name = problem.name,
                        .limits = problem.limits,
                        .is_interactive = problem.interactor() != nullptr,
                        .has_manager = checker.has_manager()};
  context.tests.resize(tests.size());
  prepared.runtime.cores.for_each(tests.size(), [&](std::size_t index) {
    const Test& test = tests[index];
    const Cache& cache = prepared.runtime.cache;
    // A multi-pass test that has no answer is given its input in place of one.
    const bool has_answer = problem.passes() == 1 || test.answer.hash != test.input.hash;
    context.tests[index] = {test.name(), head_of(test.input.load(cache).view()),
                            has_answer ? head_of(test.answer.load(cache).view()) : Excerpt(),
                            marks_the_fault(checker.comparison(test.spec->options))};
  });
  return context;
}

std::vector<ReportContext::SourceFile> source_files_of(const PreparedProblem& prepared,
                                                       const Source& source) {
  if (source.path.empty() || holds_outputs(prepared.problem, source.path)) return {};
  const bool is_folder = source.is_folder();
  std::vector<ReportContext::SourceFile> code;
  std::vector<ReportContext::SourceFile> others;
  std::size_t room = kMostSourceBytes;
  try {
    for (const fs::path& file : own_files(source)) {
      const bool is_code =
          !is_folder || is_header(file) || has_extension(file, prepared.builder.extensions());
      std::vector<ReportContext::SourceFile>& kind = is_code ? code : others;
      if (kind.size() == kMostSourceFiles) continue;
      kind.push_back(
          {is_folder ? file.lexically_relative(source.path) : file.filename(), fs::file_size(file)});
      if (is_code) read_source_text(file, room, kind.back());
    }
  } catch (const UserError&) {
    return {};
  } catch (const fs::filesystem_error&) {
    return {};
  }
  code.insert(code.end(), others.begin(), others.end());
  return code;
}

void record_dialogues(const PreparedProblem& prepared, const std::vector<Test>& tests, const Source& source,
                      SubmissionResult& result) {
  const Checker& checker = prepared.checker();
  if (prepared.problem.interactor() == nullptr || checker.has_manager() || result.has_judge_error()) return;
  const TestResult* first_failure = result.first_failure();
  std::size_t recorded = 0;
  for (std::size_t index = 0; index < tests.size(); ++index) {
    TestResult& test = result.tests[index];
    if (test.verdict == Verdict::SKIP) continue;
    const bool is_quick = !test.stopped && test.cpu < kQuickDialogue;
    if (recorded > 0 && &test != first_failure && (!is_quick || recorded >= kMostDialogues)) continue;
    ++recorded;
    if (test.transcribed) continue;
    Trial trial = prepared.trial(tests[index]);
    trial.recorded = true;
    const Job job = prepared.solution_job(prepared.builder.require(source), prepared.problem.limits);
    Attempt again = checker.attempt(job, trial);
    add_transcript(test, std::move(again.transcript), again.judgement.verdict);
  }
}

}  // namespace gavel
