#include "judge/statement/page/html.hpp"

#include <fmt/core.h>

#include "judge/statement/page/html_body.hpp"
#include "judge/statement/source/labels.hpp"

namespace gavel::statement {
namespace {

std::string html_of_lines(const std::string& text, const char* kind) {
  // A browser drops a line break straight after the tag, so one is given for it to drop.
  std::string html = fmt::format("<pre class=\"{}\">\n", kind);
  for (const std::string& line : visible_lines(text)) html += html_text(line) + "\n";
  return html + "</pre>";
}

std::string html_of_sample(const Sheet& sheet, std::size_t index) {
  std::string html;
  for (std::size_t number = 0; number < sheet.samples[index].size(); ++number) {
    const SampleRun& run = sheet.samples[index][number];
    const auto title = [&](const char* key) {
      return "<h3>" + html_text(sample_heading(sheet, index, number, key)) + "</h3>";
    };
    if (run.dialogue.empty()) {
      html += "<div class=\"sample\"><div>" + title("sample_input") + html_of_lines(run.input, "input") +
              "</div><div>" + title("sample_output") + html_of_lines(run.output, "output") + "</div></div>\n";
      continue;
    }
    html += "<div class=\"dialogue\"><div class=\"sides\"><span>" +
            html_text(label(sheet.language, "reads")) + "</span>" + title("sample_dialogue") + "<span>" +
            html_text(label(sheet.language, "writes")) + "</span></div>\n";
    for (const Turn& turn : run.dialogue)
      html += html_of_lines(turn.text, turn.by_solution ? "written" : "read");
    html += "</div>\n";
  }
  return html;
}

std::string html_of_sheet(const Sheet& sheet, const std::string& id, const HtmlBody& body) {
  std::string html =
      fmt::format("<article id=\"{}\" lang=\"{}\" dir=\"auto\">\n<header>", id, html_text(sheet.language));
  if (!sheet.letter.empty())
    html +=
        "<p class=\"letter\">" + html_text(label(sheet.language, "problem") + " " + sheet.letter) + "</p>";
  html += "<h1>" + body.title + "</h1><p class=\"limits\">";
  for (const auto& [name, value] : sheet.limits)
    html += "<span>" + html_text(name) + ": <b>" + html_text(value) + "</b></span> ";
  return html + "</p></header>" + body.text + "</article>\n";
}

}  // namespace

std::string html_of(const Document& document, Runner& runner) {
  const auto said = [&](const char* key) { return html_text(label(document.language, key)); };
  std::string articles;
  std::string rows;
  for (std::size_t index = 0; index < document.sheets.size(); ++index) {
    const Sheet& sheet = document.sheets[index];
    const std::string id = fmt::format("problem-{}", index + 1);
    const HtmlBody body = html_body(
        sheet, id + "-", [&](std::size_t sample) { return html_of_sample(sheet, sample); }, runner);
    articles += html_of_sheet(sheet, id, body);
    rows += fmt::format("<tr><td>{}</td><td><a href=\"#{}\">{}</a></td><td>{}</td><td>{}</td></tr>\n",
                        html_text(sheet.letter), id, body.title, sheet.time_limit, sheet.memory_limit);
  }
  const std::string title =
      html_text(document.contest.empty() ? document.sheets[0].body.title : document.contest);
  const std::string cover = document.contest.empty()
                                ? ""
                                : fmt::format(
                                      "<nav><h1>{}</h1><p>{}</p><table><thead><tr><th "
                                      "colspan=\"2\">{}</th><th>{}</th><th>{}</th></tr></thead>\n"
                                      "<tbody>{}</tbody></table></nav>\n",
                                      title, html_text(document.date), said("problem"), said("time_limit"),
                                      said("memory_limit"), rows);
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; style-src "
      "'unsafe-inline'\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, "
      "initial-scale=1\">\n<title>{}</title>\n<style>\n{}</style>\n"
      "</head>\n<body>\n{}{}</body>\n</html>\n",
      html_text(document.language), title, template_named("style.css"), cover, articles);
}

}  // namespace gavel::statement
