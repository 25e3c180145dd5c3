#include "judge/workflows/infer.hpp"

#include <algorithm>

#include "judge/formats/open.hpp"
#include "judge/infer/infer.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostSamples = 20;
constexpr std::size_t kMostSampleBytes = 64 << 10;

bool is_written_out(const TestSpec& test) {
  return std::holds_alternative<FileInput>(test.input) || std::holds_alternative<LiteralInput>(test.input);
}

std::uintmax_t input_size(const TestSpec* test) {
  const auto* input = std::get_if<FileInput>(&test->input);
  std::error_code unreadable;
  return input != nullptr ? fs::file_size(input->file, unreadable)
                          : std::get<LiteralInput>(test->input).text.size();
}

infer::NamedText text_of_sample(const TestSpec& test) {
  if (const auto* input = std::get_if<FileInput>(&test.input))
    return {input->file.lexically_normal(), std::string(read_text(input->file).view())};
  return {test.name, std::get<LiteralInput>(test.input).text};
}

bool has_lone_carriage_return(std::string_view text) {
  return std::ranges::adjacent_find(text, [](char one, char next) {
           return one == '\r' && next != '\r' && next != '\n';
         }) != text.end();
}

fs::path statement_of(const Problem& problem) {
  for (const fs::path& file : problem.statement) {
    if (file.extension() != ".pdf") return file;
  }
  for (const char* stem : {"statement", "problem"}) {
    for (const char* extension : {".md", ".txt", ".tex", ".html", ".htm"}) {
      const fs::path file = (problem.folder / stem).replace_extension(extension);
      if (fs::is_regular_file(file)) return file.lexically_normal();
    }
  }
  return {};
}

}  // namespace

bool has_samples(const Problem& problem) { return std::ranges::any_of(problem.tests, is_written_out); }

InferResult infer_input(const Problem& problem, const fs::path& statement) {
  if (problem.interactor() != nullptr)
    throw UserError({problem.folder}, "the input of an interactive problem cannot be inferred",
                    "describe it with --input");
  std::vector<const TestSpec*> tests;
  for (const TestSpec& test : problem.tests) {
    if (is_written_out(test)) tests.push_back(&test);
  }
  if (tests.empty())
    throw UserError({problem.folder}, "there are no samples to infer the input from", "save one as 1.in");
  std::ranges::stable_sort(tests, {},
                           [](const TestSpec* test) { return std::pair(!test->sample, input_size(test)); });
  std::vector<infer::NamedText> samples;
  std::vector<TestSpec> used;
  std::size_t room = kMostSampleBytes;
  for (const TestSpec* test : tests) {
    if (samples.size() == kMostSamples || (input_size(test) > room && !samples.empty())) break;
    samples.push_back(text_of_sample(*test));
    used.push_back(*test);
    if (samples.back().text.size() > kMostSampleBytes)
      throw UserError({samples.back().name}, "the smallest test is too large to infer the input from",
                      "add a sample of at most 64 KiB");
    if (has_lone_carriage_return(samples.back().text))
      throw UserError({samples.back().name}, "a line of this sample ends in a carriage return alone",
                      "save it with LF or CRLF");
    room -= std::min(room, samples.back().text.size());
  }

  const fs::path file = statement.empty() ? statement_of(problem) : statement;
  std::optional<infer::NamedText> text;
  if (!file.empty()) text = {file, std::string(read_text(file).view())};
  infer::Inference inference = infer::infer_description(samples, text, {problem.folder});
  return {input::parse(inference.description, {"the inferred description", 1, 1}),
          std::move(inference.unexpressed),
          samples.size(),
          tests.size() - samples.size(),
          file,
          {},
          std::move(used)};
}

void save_description(const Problem& problem, InferResult& result) {
  const fs::path file = (problem.folder / kProblemFile).lexically_normal();
  if (problem.input)
    throw UserError({file}, "the problem has a description already",
                    "delete its 'input' to have it replaced");
  const bool existed = fs::exists(file);
  const std::string before = existed ? std::string(read_file(file).view()) : "";
  const std::string line_end = before.find("\r\n") == std::string::npos ? "\n" : "\r\n";
  std::string text =
      before + (before.empty() || before.ends_with('\n') ? "" : line_end) + "input: |" + line_end;
  for (std::string_view rest = result.description.text(); !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    text += "  " + std::string(line) + line_end;
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
  }
  save_file(file, text);
  try {
    open_problem(problem.folder);
  } catch (const UserError& error) {
    existed ? save_file(file, before) : void(fs::remove(file));
    throw UserError({file}, "cannot add the description: " + error.diagnostic().message,
                    "add it by hand, under 'input'");
  }
  result.saved = file;
}

}  // namespace gavel
