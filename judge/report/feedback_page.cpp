#include "judge/report/feedback_page.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <algorithm>
#include <sstream>

#include "judge/report/html_page.hpp"
#include "judge/report/terminal.hpp"

namespace gavel::report {
namespace {

using PageNode = pugi::xml_node;

/// Adds an element. All text goes in here, so none can become markup.
PageNode add_element(PageNode parent, const char* tag, std::string_view text = {},
                     const char* style = nullptr) {
  PageNode node = parent.append_child(tag);
  if (style != nullptr) node.append_attribute("class") = style;
  node.text() = page::visible(text).c_str();
  return node;
}

const char* verdict_in_words(Verdict verdict) {
  switch (verdict) {
    case Verdict::AC:
      return "accepted";
    case Verdict::WA:
      return "wrong answer";
    case Verdict::TLE:
      return "time limit exceeded";
    case Verdict::MLE:
      return "memory limit exceeded";
    case Verdict::OLE:
      return "too much output";
    case Verdict::RE:
      return "runtime error";
    case Verdict::CE:
      return "could not be built";
    case Verdict::JE:
      return "could not be judged, which is not your fault";
    case Verdict::SKIP:
      break;
  }
  return "not run";
}

void add_verdict(PageNode parent, const char* tag, Verdict verdict) {
  const Tone tone = tone_of(verdict);
  add_element(parent, tag, fmt::format("{}: {}", name_of(verdict), verdict_in_words(verdict)),
              tone == Tone::good  ? "good"
              : tone == Tone::bad ? "bad"
                                  : "open");
}

std::string points_out_of(double score, std::optional<double> best) {
  return number_text(score) + (best ? " of " + number_text(*best) : "");
}

void add_text_box(PageNode parent, const std::string& heading, const Excerpt& text, bool marks = false) {
  const PageNode box = add_element(parent, "div");
  const std::size_t size = text.before.size() + text.marked.size() + text.after.size();
  add_element(box, "h4",
              size == text.whole
                  ? heading
                  : fmt::format("{} ({} of {} bytes, from line {})", heading, size, text.whole, text.line));
  if (text.whole == 0) {
    add_element(box, "p", "(nothing)", "open");
    return;
  }
  // Inside <code>, a line break at the very start is kept.
  PageNode code = add_element(add_element(box, "pre"), "code", text.before);
  if (!text.marked.empty()) add_element(code, marks ? "mark" : "span", text.marked);
  add_element(code, "span", text.after);
}

void add_shown_test(PageNode parent, const ProblemFeedback& problem, const TestFeedback& test) {
  const PageNode heading = add_element(parent, "h3", "Test " + test.data->name + " ");
  add_verdict(heading, "span", test.verdict);
  if (!test.message.empty()) add_element(parent, "pre", test.message, "message");
  const PageNode boxes = add_element(parent, "div", {}, "boxes");
  const TestFeedback::Data& data = *test.data;
  add_text_box(boxes, problem.is_interactive ? "The interactor's input" : "Input", data.input);
  if (data.answer)
    add_text_box(boxes, data.is_compared ? "Expected output" : "Reference answer", *data.answer);
  if (!test.run) return;
  const Evidence& run = *test.run;
  if (run.input.whole != 0) add_text_box(boxes, fmt::format("Input of pass {}", run.pass), run.input);
  if (!problem.is_interactive && !run.lacks_output)
    add_text_box(boxes, run.pass > 0 ? fmt::format("Your output in pass {}", run.pass) : "Your output",
                 run.output, data.is_compared);
  if (run.transcript.whole != 0) add_text_box(boxes, "Dialogue", run.transcript);
  if (run.errors.whole != 0) add_text_box(boxes, "Your error output", run.errors);
}

void add_hidden_tests(PageNode parent, const std::vector<TestFeedback>& tests) {
  std::vector<Verdict> verdicts;
  for (const TestFeedback& test : tests) {
    if (!test.data) verdicts.push_back(test.verdict);
  }
  if (verdicts.empty()) return;
  add_element(parent, "h3",
              fmt::format("Hidden tests: {} of {} passed", std::ranges::count(verdicts, Verdict::AC),
                          verdicts.size()));
  const PageNode list = add_element(parent, "ol");
  for (const Verdict verdict : verdicts) add_verdict(list, "li", verdict);
}

void add_problem_part(PageNode body, const ProblemFeedback& problem) {
  const PageNode section = add_element(body, "section");
  const std::string score =
      problem.is_settled ? points_out_of(problem.score, problem.best_score) : "no score yet";
  add_element(
      section, "h2",
      problem.title + ": " + score + (problem.weight == 1 ? "" : ", times " + number_text(problem.weight)));
  if (!problem.verdict) {
    add_element(section, "p", "No file was judged for this problem.", "open");
    return;
  }
  add_verdict(add_element(section, "p",
                          problem.file + (problem.language.empty() ? " " : " (" + problem.language + ") ")),
              "span", *problem.verdict);
  if (!problem.build_errors.empty()) add_element(section, "pre", problem.build_errors, "message");
  if (!problem.groups.empty()) {
    const PageNode list = add_element(section, "ul");
    for (const GroupResult& group : problem.groups)
      add_element(list, "li", "Group " + group.name + ": " + points_out_of(group.earned, group.points));
  }
  for (const TestFeedback& test : problem.tests) {
    if (test.data) add_shown_test(section, problem, test);
  }
  add_hidden_tests(section, problem.tests);
}

}  // namespace

std::string feedback_page(const StudentFeedback& feedback) {
  pugi::xml_document document;
  const PageNode body = document.append_child("body");
  add_element(body, "h1", feedback.name);
  add_element(body, "p", feedback.title);
  if (feedback.total) {
    const bool is_settled = std::ranges::all_of(feedback.problems, &ProblemFeedback::is_settled);
    add_element(
        body, "p",
        (is_settled ? "Total: " : "Total so far: ") + points_out_of(*feedback.total, feedback.best_total),
        "total");
  }
  for (const std::string& note : feedback.notes) add_element(body, "p", note, "note");
  for (const ProblemFeedback& problem : feedback.problems) add_problem_part(body, problem);
  add_element(document, "title", feedback.title + ": " + feedback.name);

  static const Blob style = read_file(installed("share/gavel/feedback.css"));
  std::ostringstream text;
  text
      << "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
      << R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">)"
      << R"(<meta name="viewport" content="width=device-width">)"
      << "<style>\n"
      << style.view() << "</style>";
  constexpr unsigned kAsHtml = pugi::format_raw | pugi::format_no_empty_element_tags;
  document.child("title").print(text, "", kAsHtml, pugi::encoding_utf8);
  text << "</head>\n";
  body.print(text, "", kAsHtml, pugi::encoding_utf8);
  return text.str() + "</html>\n";
}

}  // namespace gavel::report
