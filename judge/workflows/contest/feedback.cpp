#include "judge/workflows/contest/feedback.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "checkers/text.hpp"
#include "judge/system/regex.hpp"
#include "judge/workflows/contest/name_words.hpp"
#include "judge/workflows/report_context.hpp"

namespace gavel {
namespace {

constexpr std::size_t kLongestSampleShown = 256 << 10;
constexpr std::size_t kLongestOtherTestShown = 4 << 10;

Excerpt start_of_test_file(const TestFile& file, const Cache& cache, std::size_t most) {
  return {.after = std::string(file.load(cache).view().substr(0, most)), .whole = file.size};
}

/// A name that is safe in any file system, and hides no file.
std::string page_stem(const std::string& name) {
  constexpr std::size_t kLongestStem = 50;
  std::string stem = printable(name, kLongestStem);
  std::ranges::replace_if(
      stem, [](char c) { return std::string_view("/\\:*?\"<>|").find(c) != std::string_view::npos; }, '_');
  return stem.empty() || stem[0] == '.' || stem[0] == '-' ? "_" + stem : stem;
}

}  // namespace

bool is_public_test(const Problem& problem, const TestSpec& test) {
  if (test.sample) return true;
  static const Regex named_as_sample(
      R"((?i)^((tests?|testcases|testdata|cases|data)/)?(sample|example)s?(?![a-z]))");
  return !problem.imported && test.entry.empty() && !test.external && named_as_sample.search(test.name);
}

FeedbackFilter::FeedbackFilter(const PreparedProblem& prepared, ShownTests shown)
    : blank_{prepared.problem.name, prepared.problem.scoring.best_score(),
             prepared.problem.interactor() != nullptr},
      shows_what_programs_wrote_(shown == ShownTests::all ||
                                 prepared.runtime.runner.sandbox() == Sandbox::on) {
  const Cache& cache = prepared.runtime.cache;
  const ReportContext context = report_context_of(prepared, prepared.tests());
  for (const Test& test : prepared.tests()) {
    const bool is_public = is_public_test(prepared.problem, *test.spec);
    auto& data = data_.emplace_back();
    if (!is_public && shown == ShownTests::samples) continue;
    const std::size_t most = is_public ? kLongestSampleShown : kLongestOtherTestShown;
    TestFeedback::Data made{.name = test.name(),
                            .input = start_of_test_file(test.input, cache, most),
                            .is_compared = context.tests[data_.size() - 1].is_compared};
    if (!prepared.problem.is_interactive_or_multi_pass())
      made.answer = start_of_test_file(test.answer, cache, most);
    data = std::make_shared<const TestFeedback::Data>(std::move(made));
  }
  if (std::ranges::count(data_, nullptr) == std::ssize(data_))
    prepared.progress.warn({{prepared.problem.folder},
                            "no test is a sample, so the feedback has only verdicts",
                            "give a test a name that starts with 'sample'"});
}

ProblemFeedback FeedbackFilter::feedback_on(const SubmissionResult* result) const {
  ProblemFeedback feedback = blank_;
  if (result == nullptr) return feedback;
  feedback.file = result->path.filename();
  feedback.language = result->language;
  feedback.verdict = result->verdict;
  feedback.score = result->score;
  feedback.is_settled = result->verdict != Verdict::JE;
  const bool was_run =
      std::ranges::count(result->tests, Verdict::SKIP, &TestResult::verdict) < std::ssize(result->tests);
  if (!was_run) {
    // Any other message may quote a test.
    if (result->verdict == Verdict::CE && shows_what_programs_wrote_) feedback.build_errors = result->message;
    return feedback;
  }
  if (feedback.is_settled) feedback.groups = result->groups;
  for (std::size_t index = 0; index < data_.size(); ++index) {
    const TestResult& test = result->tests.at(index);
    TestFeedback& told = feedback.tests.emplace_back(TestFeedback{test.verdict, data_[index]});
    // A checker that fails may quote its own source.
    if (!told.data || !shows_what_programs_wrote_ || test.verdict == Verdict::SKIP ||
        test.verdict == Verdict::JE)
      continue;
    told.message = without_transcript_note(test.message);
    told.run = evidence_of(test);
    if (told.run->output_is_answer && told.data->answer) told.run->output = *told.data->answer;
    told.run->lacks_output |= told.run->output_is_answer && !told.data->answer;
  }
  return feedback;
}

Words feedback_file_names(const std::vector<StudentFeedback>& pages) {
  std::map<std::string, std::size_t> namesakes;
  for (const StudentFeedback& page : pages) ++namesakes[case_folded(page_stem(page.name))];
  Words names;
  std::set<std::string> taken;
  for (const StudentFeedback& page : pages) {
    const bool needs_id = !page.id.empty() && namesakes[case_folded(page_stem(page.name))] > 1;
    const std::string stem = page_stem(needs_id ? printable(page.name, 30) + " " + page.id : page.name);
    std::string name = stem;
    for (int number = 2; !taken.insert(case_folded(name)).second; ++number)
      name = stem + " (" + std::to_string(number) + ")";
    names.push_back(name + ".html");
  }
  return names;
}

}  // namespace gavel
