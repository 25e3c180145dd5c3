#include "judge/report/html_grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace gavel::report::page {
namespace {

/// What a run used of one of its limits.
struct Use {
  std::string text;             ///< Such as "12 ms of 1 s".
  std::optional<double> share;  ///< There is none if it was not measured.
};

Use use_of(const std::string& amount, const std::string& limit, double used, double allowed) {
  constexpr double kSteps = 1e4;
  if (amount.empty() || allowed == 0) return {amount};
  return {amount + " of " + limit, std::round(kSteps * used / allowed) / kSteps};
}

Use time_use(const TestResult& test) {
  if (test.waited) return {shown_time(test)};
  return use_of(shown_time(test), to_text(test.time_limit), seconds(test.cpu), seconds(test.time_limit));
}

Use memory_use(const TestResult& test) {
  return use_of(shown_memory(test), to_text(test.memory_limit), static_cast<double>(test.memory.count),
                static_cast<double>(test.memory_limit.count));
}

Json of_use(const Use& use) { return Json::array({use.text, use.share ? Json(*use.share) : Json()}); }

Json of_evidence(const TestResult& test) {
  const Evidence evidence = evidence_of(test);
  Json value = Json::object();
  const auto add = [&](const char* name, Json part) {
    if (!part.is_null()) value[name] = std::move(part);
  };
  if (!evidence.output_is_answer && !evidence.lacks_output) value["output"] = of_excerpt(evidence.output);
  if (evidence.lacks_output) value["lacksOutput"] = true;
  if (evidence.pass > 0) value["pass"] = evidence.pass;
  if (evidence.pass > 1) value["input"] = of_excerpt(evidence.input);
  if (evidence.recorded) value["recorded"] = name_of(*evidence.recorded);
  if (test.stopped) value["stopped"] = true;
  add("answer", of_excerpt(evidence.answer));
  add("errors", of_excerpt(evidence.errors));
  add("transcript", of_excerpt(evidence.transcript));
  return value;
}

Json of_test_run(const TestResult& test) {
  if (test.verdict == Verdict::SKIP) return nullptr;
  return Json::array({of_use(time_use(test)), of_use(memory_use(test)),
                      message(test.transcribed ? without_transcript_note(test.message) : test.message),
                      of_evidence(test)});
}

/// By the place of each test that did not simply earn all or nothing: what it earned, briefly and in words.
Json of_credits(const SubmissionResult& result) {
  Json credits = Json::object();
  for (std::size_t index = 0; index < result.tests.size(); ++index) {
    const TestResult& test = result.tests[index];
    const double usual = test.verdict == Verdict::AC ? 1 : 0;
    if (test.points && (*test.points != 0 || usual == 1)) {
      credits[std::to_string(index)] = Json::array(
          {fmt::format("{:.4g}", *test.points), "the checker gave a score of " + number_text(*test.points)});
    } else if (test.fraction.value_or(usual) != usual) {
      // Rounding up could show a test that lost something as 100%.
      credits[std::to_string(index)] =
          Json::array({fmt::format("{:.0f}%", std::floor(100 * *test.fraction + 1e-9)),
                       "it earns " + number_text(100 * *test.fraction) + "% of the test's worth"});
    }
  }
  return credits;
}

Json of_source_file(const ReportContext::SourceFile& file) {
  return {{"name", printable(file.name)},
          {"size", to_text(Bytes{file.size})},
          {"text", file.text ? Json(visible(*file.text)) : Json()},
          {"isCut", file.is_cut}};
}

Json of_row_details(const SubmissionResult& result, const std::vector<ReportContext::SourceFile>& sources) {
  // Most messages only repeat that of the first failure, which is shown with its run.
  const TestResult* failure = result.first_failure();
  const bool is_repeated = failure != nullptr && result.message.starts_with("test " + failure->name);
  const auto of_group = [](const GroupResult& group) {
    return Json::array({printable(group.name), name_of(group.verdict), of_cell(group_share(group))});
  };
  return {{"message", is_repeated ? "" : message(result.message)},
          {"groups", list(result.groups, of_group)},
          {"sources", list(sources, of_source_file)},
          {"runs", list(result.tests, of_test_run)}};
}

Json of_grid_row(const GridRow& row, const std::string& details) {
  constexpr std::size_t kLongestNote = 300;
  const SubmissionResult& result = row.result;
  const RowFacts& facts = row.facts;
  const TestResult* failure = result.first_failure();
  const bool is_endless = std::ranges::any_of(result.tests, &TestResult::waited);
  Json value{
      {"name", printable(facts.name)},
      {"language", printable(result.language)},
      {"worker", printable(result.worker)},
      {"verdict", facts.verdict.text},
      {"score", Json::array({facts.score, result.score})},
      {"time", Json::array({facts.time, milliseconds(is_endless ? Duration::max() : result.longest_time())})},
      {"memory", Json::array({facts.memory, result.most_memory().count})},
      {"note", printable(facts.note, kLongestNote)},
      {"groups", list(result.groups,
                      [](const GroupResult& group) {
                        return Json::array({of_cell(group_outcome(group)), group.earned});
                      })},
      {"verdicts", list(result.tests, [](const TestResult& test) { return name_of(test.verdict); })},
      {"credits", of_credits(result)},
      {"failure", failure == nullptr ? Json() : Json(failure - result.tests.data())},
      {"details", details}};
  if (result.root_verdict.value_or(result.verdict) != result.verdict && result.verdict != Verdict::JE)
    value["overall"] = fmt::format("its groups together count as {}", name_of(*result.root_verdict));
  value.update(row.more);
  return value;
}

/// For each test, the run of an accepted submission that comes nearest to the limit.
Json of_nearest_runs(const std::vector<GridRow>& rows, std::size_t tests, Use (*use_in)(const TestResult&)) {
  std::vector<Use> nearest(tests);
  for (const GridRow& row : rows) {
    for (std::size_t index = 0; row.is_accepted && index < tests; ++index) {
      const Use use = use_in(row.result.tests.at(index));
      if (use.share > nearest[index].share)
        nearest[index] = {use.text + ", by " + printable(row.facts.name), use.share};
    }
  }
  return list(nearest, of_use);
}

/// The problem's limits, and those of each language that has others. There are none if no program ran.
std::vector<std::string> limit_texts(const Limits& stated, const std::vector<GridRow>& rows) {
  std::map<std::string, std::pair<Duration, Bytes>> by_language;
  for (const GridRow& row : rows) {
    for (const TestResult& test : row.result.tests) {
      if (test.time_limit.count() == 0) continue;
      auto& [time, memory] = by_language[row.result.language];
      time = std::max(time, test.time_limit);
      memory = std::max(memory, test.memory_limit);
    }
  }
  if (by_language.empty()) return {};
  std::vector<std::string> texts{
      fmt::format("limits {} and {}", to_text(stated.cpu), to_text(stated.memory))};
  for (const auto& [language, limits] : by_language) {
    if (limits.first > stated.cpu || limits.second > stated.memory)
      texts.push_back(fmt::format("{} gets {} and {}", printable(language), to_text(limits.first),
                                  to_text(limits.second)));
  }
  return texts;
}

Json of_grid(Page& page, const ReportContext& context, const std::vector<GridRow>& rows) {
  // Rows are attached one by one, so that 1,000 of them are never one tree in memory.
  Json ids = Json::array();
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const std::string details =
        page.attach(Page::Part::details, of_row_details(rows[index].result, context.sources.at(index)));
    ids.push_back(page.attach(Page::Part::outline, of_grid_row(rows[index], details)));
  }
  const auto of_test_files = [](const ReportContext::TestExcerpt& test) -> Json {
    return {{"input", of_excerpt(test.input)},
            {"answer", of_excerpt(test.answer)},
            {"isCompared", test.is_compared}};
  };
  const auto name_in = [](const auto& named) { return printable(named.name); };
  const std::size_t tests = context.tests.size();
  return {{"kind", "grid"},
          {"id", printable(context.name)},
          {"name", printable(context.name)},
          {"facts", limit_texts(context.limits, rows)},
          {"isInteractive", context.is_interactive},
          {"hasManager", context.has_manager},
          {"tests", list(context.tests, name_in)},
          {"groups", rows.empty() ? Json::array() : list(rows[0].result.groups, name_in)},
          {"nearest",
           Json::array({of_nearest_runs(rows, tests, time_use), of_nearest_runs(rows, tests, memory_use)})},
          {"files", page.attach(Page::Part::details, list(context.tests, of_test_files))},
          {"rows", std::move(ids)}};
}

}  // namespace

Json of_judged_problem(Page& page, const ReportContext& context,
                       const std::vector<SubmissionResult>& submissions, const std::vector<GridRow>& rows) {
  Json grid = of_grid(page, context, rows);
  grid["title"] = "Results";
  grid["conclusion"] = of_sentence({acceptance_text(submissions)});
  Json& facts = grid["facts"];
  facts.insert(facts.begin(), counted(context.tests.size(), "test"));
  if (const std::string reuse = reuse_text(submissions); !reuse.empty()) facts.push_back(reuse);
  return grid;
}

Json of_verified_problem(Page& page, const VerifyResult& problem) {
  std::vector<GridRow> rows;
  rows.reserve(problem.solutions.size());
  for (const SolutionCheck& check : problem.solutions) {
    rows.push_back({check.result, row_facts(check, problem.folder), check.must_pass && check.as_expected,
                    Json{{"expected", printable(check.expectation)}, {"asExpected", check.as_expected}}});
  }
  const auto has_extra_time = [&](const SolutionCheck& check) {
    return std::ranges::any_of(check.result.tests,
                               [&](const TestResult& test) { return test.time_limit > problem.time_limit; });
  };
  Json grid = of_grid(page, problem.context, rows);
  grid["id"] = printable(problem.folder.native());
  grid["title"] = "Verification";
  grid["facts"].insert(grid["facts"].begin(), extent_text(problem));
  grid["conclusion"] = of_sentence(conclusion(problem));
  grid["verified"] = {{"remarks", list(remarks(problem), of_sentence)},
                      {"byGroup", of_table(group_table(problem))},
                      {"margin", problem.margin ? margin_text(*problem.margin) : ""},
                      {"hasExtraTime", std::ranges::any_of(problem.solutions, has_extra_time)}};
  return grid;
}

}  // namespace gavel::report::page
