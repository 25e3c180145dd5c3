#include "judge/workflows/statement/audit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "checkers/tokens.hpp"
#include "judge/grading/validation.hpp"
#include "judge/infer/text/matching.hpp"
#include "judge/statement/source/typed_facts.hpp"

namespace gavel {
namespace {

using statement::TypedBlock;

constexpr std::uint64_t kLargestAuditedSample = 64 << 10;

Words tokens_of_example(std::string_view text) {
  Words tokens;
  for (TokenReader reader(text); reader.skip_space();) tokens.emplace_back(reader.next());
  return tokens;
}

bool is_under_examples(const TypedBlock& block) {
  return infer::has(block.heading,
                    R"((?i)example|sample|beispiel|exemp|ejemplo|esempi|voorbeeld|przyk|ример|αράδειγμα|例)");
}

/// Blocks of a statement that show an input and then its output.
class ExampleAudit {
 public:
  ExampleAudit(const PreparedProblem& prepared, const std::vector<Trial>& samples,
               const statement::Body& body)
      : prepared_(prepared), samples_(samples), body_(body) {}

  void run(std::vector<Diagnostic>& warnings) const {
    const std::vector<TypedBlock>& blocks = body_.blocks;
    const bool come_in_pairs = std::ranges::count_if(blocks, is_under_examples) % 2 == 0;
    for (std::size_t at = 0; at + 1 < blocks.size(); ++at) {
      const TypedBlock& input = blocks[at];
      const TypedBlock& output = blocks[at + 1];
      const Trial* sample = sample_of(input);
      const bool is_pair = come_in_pairs && is_under_examples(input) && is_under_examples(output);
      const bool looks_like_answer =
          sample != nullptr && sample_of(output) == nullptr &&
          tokens_of_example(output.text).size() == tokens_of_example(sample->answer->view()).size();
      if (!looks_like_answer && (!is_pair || (sample != nullptr && sample_of(output) != nullptr))) continue;
      if (const auto warning = check(input, output, sample)) warnings.push_back(*warning);
      ++at;
    }
  }

 private:
  const Trial* sample_of(const TypedBlock& block) const {
    const Words tokens = tokens_of_example(block.text);
    const auto found = std::ranges::find_if(
        samples_, [&](const Trial& sample) { return tokens_of_example(sample.input.view()) == tokens; });
    return found == samples_.end() ? nullptr : &*found;
  }

  std::optional<Diagnostic> check(const TypedBlock& input, const TypedBlock& output,
                                  const Trial* sample) const {
    const Problem& problem = prepared_.problem;
    const std::string hint = "leave it out, since 'gavel statement' adds the samples";
    Trial trial = sample != nullptr ? *sample : Trial{Blob(input.text)};
    if (sample == nullptr) {
      // Without a description, nothing shows that the block is an input at all.
      if (!problem.input || !problem.reference || !prepared_.builder.unavailable(*problem.reference).empty())
        return std::nullopt;
      if (const auto refusal = validate_input(prepared_, trial.input, "", nullptr))
        return Diagnostic{
            {body_.file, input.line}, "the input of this example is not valid: " + refusal->message, hint};
      const Job job = prepared_.solution_job(prepared_.builder.require(*problem.reference), problem.limits);
      const Attempt attempt = prepared_.checker().run_reference(job, trial);
      if (attempt.judgement.verdict != Verdict::AC)
        return Diagnostic{{body_.file, input.line},
                          "the reference fails on this example: " + attempt.judgement.message};
      trial.answer = attempt.run.output;
    }
    const Judgement judgement =
        prepared_.checker().check(trial.input, Blob(output.text), *trial.answer, trial.options);
    if (judgement.verdict == Verdict::AC) return std::nullopt;
    return Diagnostic{
        {body_.file, output.line}, "the output of this example is wrong: " + judgement.message, hint};
  }

  const PreparedProblem& prepared_;
  const std::vector<Trial>& samples_;
  const statement::Body& body_;
};

/// Reading the sentences takes longer than all the rest of an unchanged `verify`, so the result is cached.
std::vector<Diagnostic> typed_fact_warnings(const Problem& problem, const StatementText& text,
                                            const std::vector<const Test*>& samples, Cache& cache) {
  const std::string file = text.file.lexically_normal();
  const std::string source = statement::source_of(text);
  Key key("typed facts");
  key.add_gavel()
      .add(file)
      .add(source)
      .add(problem.input ? problem.input->text() : "")
      .add(problem.interactor() != nullptr ? 1 : 0);
  key.add(problem.timing && problem.timing->derived ? 0 : problem.limits.cpu.count())
      .add(problem.limits.memory.count);
  for (const Group& group : problem.scoring.groups)
    key.add(fmt::format("{} {} {} {}", group.points, group.open_ended, static_cast<int>(group.rule),
                        group.where_text));
  for (const Test* test : samples) key.add(test->input.hash);

  std::vector<Diagnostic> warnings;
  if (const std::optional<Words> known = cache.recall(key.hash())) {
    for (std::size_t at = 1; at + 2 < known->size(); at += 3)
      warnings.push_back({{file, std::stoul(known->at(at))}, known->at(at + 1), known->at(at + 2)});
    return warnings;
  }
  std::vector<infer::NamedText> inputs;
  inputs.reserve(samples.size());
  for (const Test* test : samples)
    inputs.push_back({test->name(), std::string(test->input.load(cache).view())});
  const std::vector<statement::Passage> passages =
      statement::passages_of(source, text.file.extension() == ".tex", file);
  warnings = statement::check_typed_bounds(problem, passages, file, inputs);
  std::ranges::move(statement::check_typed_limits(problem, passages, file), std::back_inserter(warnings));
  Words fields{file};
  for (const Diagnostic& warning : warnings)
    fields.insert(fields.end(), {std::to_string(warning.place.line), warning.message, warning.hint});
  cache.remember(key.hash(), fields);
  return warnings;
}

}  // namespace

std::vector<Diagnostic> audit_typed_text(const Problem& problem, const PreparedProblem& prepared,
                                         const StatementText& text, const statement::Body& body) {
  const bool has_examples = body.blocks.size() > 1 && !problem.is_interactive_or_multi_pass();
  std::vector<const Test*> tests;
  if ((has_examples || problem.input) && !prepared.problem.tests.empty()) {
    for (const Test& test : prepared.test_set().tests) {
      if (test.spec->sample && std::max(test.input.size, test.answer.size) <= kLargestAuditedSample)
        tests.push_back(&test);
    }
  }
  std::vector<Diagnostic> warnings = typed_fact_warnings(problem, text, tests, prepared.runtime.cache);
  if (!has_examples) return warnings;
  std::vector<Trial> samples;
  samples.reserve(tests.size());
  for (const Test* test : tests) samples.push_back(prepared.trial(*test));
  ExampleAudit(prepared, samples, body).run(warnings);
  return warnings;
}

std::vector<Diagnostic> audit_statements(const PreparedProblem& prepared) {
  const Problem& problem = prepared.problem;
  std::vector<Diagnostic> warnings;
  for (const StatementText& text : problem.statement_texts) {
    if (!statement::is_typeset(text)) continue;
    try {
      const statement::Body body = statement::read_body(problem, text);
      // Another system may well be able to typeset what Gavel cannot.
      if (!problem.imported) warnings.insert(warnings.end(), body.faults.begin(), body.faults.end());
      std::ranges::move(audit_typed_text(problem, prepared, text, body), std::back_inserter(warnings));
    } catch (const UserError& error) {
      warnings.push_back(
          {error.diagnostic().place, "the statement was not checked: " + error.diagnostic().message});
    }
  }
  return warnings;
}

}  // namespace gavel
