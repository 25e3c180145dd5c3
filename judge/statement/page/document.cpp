#include "judge/statement/page/document.hpp"

#include <fmt/core.h>

#include "checkers/text.hpp"
#include "checkers/tokens.hpp"
#include "judge/statement/source/escaping.hpp"
#include "judge/statement/source/labels.hpp"
#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"

namespace gavel::statement {
namespace {

/// Unlike `to_text`, it never rounds.
std::string exact_size(Bytes size) {
  if (size.count % mib(1).count == 0) return fmt::format("{} MiB", size.count >> 20);
  return size.count % kib(1).count == 0 ? fmt::format("{} KiB", size.count >> 10)
                                        : fmt::format("{} B", size.count);
}

}  // namespace

void add_limits(const Problem& problem, Sheet& sheet) {
  if (problem.output_only()) return;
  const auto said = [&](const char* key) { return label(sheet.language, key); };
  sheet.time_limit = fmt::format("{:.10g} s", seconds(problem.limits.cpu));
  sheet.memory_limit = exact_size(problem.limits.memory);
  sheet.limits = {{said("time_limit"), sheet.time_limit}, {said("memory_limit"), sheet.memory_limit}};
  const auto add_file = [&](const std::string& file, const char* key, const char* stream) {
    if (file.empty()) return;
    sheet.limits.emplace_back(said(key),
                              problem.requires_files ? file : file + " " + said("or") + " " + said(stream));
  };
  add_file(problem.input_file, "input", "standard_input");
  add_file(problem.output_file, "output", "standard_output");
}

std::string with_samples(const Sheet& sheet, const std::function<std::string(std::size_t)>& typeset) {
  std::string latex;
  std::size_t next = 0;
  for (const char byte : sheet.body.latex + "\n\n" + kRemainingSamples) {
    if (byte == kNextSample && next == sheet.samples.size())
      throw UserError({sheet.body.file}, "the statement places more samples than the " +
                                             counted(next, "sample") + " of the problem");
    if (byte == kNextSample) {
      latex += typeset(next++);
    } else if (byte == kRemainingSamples) {
      while (next < sheet.samples.size()) latex += typeset(next++);
    } else {
      latex += byte;
    }
  }
  return latex;
}

std::string sample_heading(const Sheet& sheet, std::size_t sample, std::size_t run, const std::string& key) {
  std::string text = label(sheet.language, key);
  if (sheet.samples.size() > 1) text += fmt::format(" {}", sample + 1);
  if (sheet.samples[sample].size() > 1)
    text += fmt::format(" ({} {})", label(sheet.language, "pass"), run + 1);
  return text;
}

std::vector<std::string> visible_lines(std::string_view text) {
  std::vector<std::string> lines;
  for (TokenReader reader(text); !reader.rest().empty();) {
    std::string_view rest = reader.next_line();
    if (rest.ends_with('\n')) rest.remove_suffix(rest.ends_with("\r\n") ? 2 : 1);
    std::string& line = lines.emplace_back();
    for (std::size_t tab = 0; (tab = rest.find('\t')) != std::string_view::npos;
         rest.remove_prefix(tab + 1)) {
      line += printable(rest.substr(0, tab));
      line.append(8 - characters_in(line) % 8, ' ');
    }
    line += printable(rest);
  }
  return lines;
}

std::string template_named(const std::string& name) {
  return std::string(read_file(installed("share/gavel/statement/" + name)).view());
}

}  // namespace gavel::statement
