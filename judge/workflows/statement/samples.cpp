#include "judge/workflows/statement/samples.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "checkers/text.hpp"
#include "checkers/tokens.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

using statement::Sample;
using statement::SampleRun;

constexpr Bytes kLargestShownSample = kib(64);

std::string shown_text(const Blob& bytes, const Place& place) {
  if (bytes.size() > kLargestShownSample.count)
    throw UserError(place, "this sample is too large for a statement, which shows at most " +
                               to_text(kLargestShownSample) + " of each file");
  return clean_text(bytes.view());
}

std::string shown_file(const fs::path& file) { return shown_text(read_unless_utf16(file), {file}); }

/// Reads lines that start with '<' or '>'. A space after that mark belongs to it if every line has one.
Sample sample_of_dialogue(const std::string& text, const Place& place) {
  std::size_t mark_size = 2;
  for (TokenReader lines(text); !lines.rest().empty();) {
    if (const std::string_view line = lines.next_line();
        line.size() > 2 && line[1] != ' ' && !line.starts_with("---"))
      mark_size = 1;
  }
  Sample runs(1);
  std::size_t number = 0;
  for (TokenReader lines(text); !lines.rest().empty();) {
    const std::string_view line = lines.next_line();
    std::vector<statement::Turn>& turns = runs.back().dialogue;
    ++number;
    if (is_blank(line)) continue;
    if (line.starts_with("---")) {
      runs.emplace_back();
      continue;
    }
    if (line[0] != '<' && line[0] != '>')
      throw UserError({place.file, number}, "a line of a dialogue starts with '<' or '>'");
    if (turns.empty() || turns.back().by_solution != (line[0] == '>')) turns.push_back({line[0] == '>'});
    turns.back().text += line.substr(std::min(mark_size, line.size() - 1));
  }
  return runs;
}

class SampleMaker {
 public:
  explicit SampleMaker(const PreparedProblem& prepared) : prepared_(prepared), problem_(prepared.problem) {}

  /// `spec` is null for a sample that is no test. The result is empty if there is nothing true to show.
  Sample make(const TestSpec* spec, const ShownSample& shown) const {
    if (!shown.dialogue.empty()) return sample_of_dialogue(shown_file(shown.dialogue), {shown.dialogue});
    if (!shown.input.empty() && !shown.output.empty())
      return {{shown_file(shown.input), shown_file(shown.output)}};
    if (spec == nullptr) return {};
    if (!spec->options.arguments.empty() || !spec->options.files.empty())
      prepared_.progress.warn(
          {spec->place, "the statement does not show the arguments or the files that the sample " +
                            spec->name + " gives a solution"});
    if (problem_.is_interactive_or_multi_pass()) return recorded(*spec);
    SampleRun run = input_and_output(*spec);
    if (!shown.input.empty()) run.input = shown_file(shown.input);
    if (!shown.output.empty()) run.output = shown_file(shown.output);
    return {run};
  }

 private:
  Trial trial_of(const TestSpec& spec) const {
    const TestSet& set = prepared_.test_set();
    if (!set.faults.empty()) throw UserError(set.faults.front());
    const auto test = std::ranges::find(set.tests, &spec, &Test::spec);
    if (test == set.tests.end()) throw UserError(spec.place, "the sample " + spec.name + " cannot be made");
    return prepared_.trial(*test);
  }

  /// Throws unless the reference passes.
  Attempt reference_on(const Trial& trial, const TestSpec& spec) const {
    const Job job = prepared_.solution_job(prepared_.builder.require(*problem_.reference), problem_.limits);
    Attempt attempt = prepared_.checker().attempt(job, trial);
    if (attempt.run.machine_fault()) throw std::runtime_error(attempt.judgement.message);
    if (attempt.judgement.verdict != Verdict::AC)
      throw UserError({problem_.reference->path},
                      "the reference fails the sample " + spec.name + ": " + attempt.judgement.message);
    return attempt;
  }

  SampleRun input_and_output(const TestSpec& spec) const {
    // A package's own system shows these files as they are.
    if (const auto* input = std::get_if<FileInput>(&spec.input);
        problem_.imported && input != nullptr && !spec.answer.empty())
      return {shown_file(input->file), shown_file(spec.answer)};
    const Trial trial = trial_of(spec);
    // The reference's output has been found right, but the setter's own may be the one that the text
    // explains.
    Blob output = spec.expected.empty() ? *trial.answer : read_text(spec.expected);
    if (prepared_.checker().check(trial.input, output, *trial.answer, trial.options).verdict != Verdict::AC) {
      if (!problem_.reference)
        throw UserError(spec.place,
                        "the checker rejects the answer of the sample " + spec.name + " as an output",
                        "add a reference, whose output can be shown");
      output = reference_on(trial, spec).run.output;
    }
    return {shown_text(trial.input, spec.place), shown_text(output, spec.place)};
  }

  Sample recorded(const TestSpec& spec) const {
    if (!problem_.reference || prepared_.checker().has_manager()) {
      prepared_.progress.warn(
          {spec.place, "the sample " + spec.name + " is not shown, since " +
                           (problem_.reference ? "a dialogue with a manager cannot be recorded"
                                               : "there is no reference to run on it")});
      return {};
    }
    Trial trial = trial_of(spec);
    trial.recorded = trial.in_full = true;
    const Attempt attempt = reference_on(trial, spec);
    if (attempt.transcript_is_cut)
      throw UserError(spec.place, "the dialogue of the sample " + spec.name + " is too long for a statement",
                      "it may have 1,000 lines of 1,000 characters");
    Sample runs;
    for (const RecordedPass& pass : attempt.passes) {
      runs.push_back(problem_.interactor() != nullptr ? sample_of_dialogue(pass.transcript, {}).front()
                                                      : SampleRun{shown_text(pass.input, spec.place),
                                                                  shown_text(pass.output, spec.place)});
    }
    return runs;
  }

  const PreparedProblem& prepared_;
  const Problem& problem_;
};

}  // namespace

Problem with_samples_only(Problem problem) {
  std::erase_if(problem.tests, [](const TestSpec& test) { return !test.sample; });
  for (TestSpec& test : problem.tests) test.groups.clear();
  problem.scoring = {};
  // It is no sign of a fault that the few samples all have empty answers.
  problem.trusts_checker = true;
  return problem;
}

std::vector<Sample> samples_to_show(const PreparedProblem& prepared) {
  const Problem& problem = prepared.problem;
  std::vector<std::pair<const TestSpec*, ShownSample>> all;
  for (const TestSpec& test : problem.tests) all.emplace_back(&test, ShownSample{test.name});
  for (const ShownSample& shown : problem.shown_samples) {
    const auto same =
        std::ranges::find_if(all, [&](const auto& entry) { return entry.second.name == shown.name; });
    const auto later =
        std::ranges::find_if(all, [&](const auto& entry) { return entry.second.name > shown.name; });
    if (same != all.end()) {
      same->second = shown;
    } else {
      all.emplace(later, nullptr, shown);
    }
  }
  std::vector<Sample> samples;
  for (const auto& [spec, shown] : all) {
    if (Sample sample = SampleMaker(prepared).make(spec, shown); !sample.empty())
      samples.push_back(std::move(sample));
  }
  return samples;
}

}  // namespace gavel
