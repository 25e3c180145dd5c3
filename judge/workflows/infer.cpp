#include "judge/workflows/infer.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "judge/formats/open.hpp"
#include "judge/formats/solution_problem.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostSamples = 20;
constexpr std::size_t kMostSampleBytes = 64 << 10;

bool is_written_out(const TestSpec& test) {
  return std::holds_alternative<FileInput>(test.input) || std::holds_alternative<LiteralInput>(test.input);
}

std::uintmax_t input_size(const TestSpec& test) {
  const auto* input = std::get_if<FileInput>(&test.input);
  std::error_code unreadable;
  return input != nullptr ? fs::file_size(input->file, unreadable)
                          : std::get<LiteralInput>(test.input).text.size();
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

/// The first file that has one of the stems and a statement's extension.
fs::path statement_among(const std::vector<fs::path>& stems) {
  for (const fs::path& stem : stems) {
    for (const char* extension : {".md", ".txt", ".tex", ".html", ".htm"}) {
      const fs::path file = stem.string() + extension;
      if (fs::is_regular_file(file)) return file.lexically_normal();
    }
  }
  return {};
}

struct FoundStatement {
  fs::path file;
  bool may_be_shared = false;  ///< It has a name that any problem of a contest's folder could claim.
};

FoundStatement statement_of(const Problem& problem, const std::vector<TestSpec>& samples,
                            const fs::path& solution) {
  for (const fs::path& file : problem.statement) {
    if (file.extension() != ".pdf") return {file};
  }
  const auto usual_in = [](const fs::path& folder) {
    return statement_among({folder / "statement", folder / "problem"});
  };
  if (solution.empty() || describes_problem(problem.folder)) return {usual_in(problem.folder)};
  const fs::path stem = fs::path(solution).replace_extension();
  fs::path own = statement_among({stem.string() + "-statement", stem.string() + "_statement"});
  // A.txt is as likely to be an input, and A.md to be notes.
  if (const fs::path page = stem.string() + ".html"; own.empty() && fs::is_regular_file(page)) own = page;
  if (const fs::path folder = fs::path(samples[0].name).parent_path(); own.empty() && !folder.empty())
    own = usual_in(problem.folder / folder);
  if (!own.empty()) return {own};
  return {usual_in(problem.folder), holds_other_problems(solution, problem)};
}

std::vector<infer::NamedText> texts_of_samples(const std::vector<TestSpec>& tests) {
  std::vector<infer::NamedText> samples;
  std::size_t room = kMostSampleBytes;
  for (const TestSpec& test : tests) {
    if (samples.size() == kMostSamples || (input_size(test) > room && !samples.empty())) break;
    samples.push_back(text_of_sample(test));
    if (samples.back().text.size() > kMostSampleBytes)
      throw UserError({samples.back().name}, "the smallest test is too large to infer the input from",
                      "add a sample of at most 64 KiB");
    if (has_lone_carriage_return(samples.back().text))
      throw UserError({samples.back().name}, "a line of this sample ends in a carriage return alone",
                      "save it with LF or CRLF");
    room -= std::min(room, samples.back().text.size());
  }
  return samples;
}

}  // namespace

bool has_samples(const Problem& problem) { return std::ranges::any_of(problem.tests, is_written_out); }

std::vector<TestSpec> samples_of(const Problem& problem) {
  std::vector<TestSpec> tests;
  std::ranges::copy_if(problem.tests, std::back_inserter(tests), is_written_out);
  std::ranges::stable_sort(tests, {},
                           [](const TestSpec& test) { return std::pair(!test.sample, input_size(test)); });
  return tests;
}

input::Description parse_inferred(const std::string& description) {
  return input::parse(description, {"the inferred description", 1, 1});
}

InferResult infer_input(const Problem& problem, const InferOptions& options) {
  if (problem.interactor() != nullptr)
    throw UserError({problem.folder}, "the input of an interactive problem cannot be inferred",
                    "describe it with --input");
  std::vector<TestSpec> tests = samples_of(problem);
  if (tests.empty())
    throw UserError({problem.folder}, "there are no samples to infer the input from", "save one as 1.in");
  const std::vector<infer::NamedText> samples = texts_of_samples(tests);
  const std::size_t left_out = tests.size() - samples.size();
  tests.resize(samples.size());
  std::vector<infer::AskedRange> asked;
  for (const input::Pin& pin : options.pins.pins) asked.push_back({pin.key, pin.value});
  const auto infer_with = [&](const fs::path& file) {
    std::optional<infer::NamedText> text;
    if (!file.empty()) text = {file, std::string(read_text(file).view())};
    return infer::infer_description(samples, text, {problem.folder}, asked);
  };

  FoundStatement statement = options.statement.empty() ? statement_of(problem, tests, options.solution)
                                                       : FoundStatement{options.statement};
  infer::Inference inference = infer_with(statement.file);
  std::vector<Diagnostic> warnings;
  if (!statement.file.empty() && statement.may_be_shared && !inference.statement_shows_sample) {
    warnings.push_back(
        {{statement.file},
         "it was not used, since this folder has several problems and it does not show these samples",
         "if it is this problem's, give it with --statement"});
    statement.file.clear();
    inference = infer_with({});
  } else if (!inference.misfit.empty()) {
    warnings.push_back({{statement.file}, "this may be another problem's statement: " + inference.misfit});
  }
  return {parse_inferred(inference.description),
          inference,
          samples.size(),
          left_out,
          statement.file,
          {},
          std::move(tests),
          std::move(warnings)};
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
