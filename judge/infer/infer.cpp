#include "judge/infer/infer.hpp"

#include <algorithm>
#include <utility>

#include "checkers/text.hpp"
#include "generators/input/language/grammar.hpp"
#include "judge/infer/layout/layout_search.hpp"
#include "judge/infer/layout/naming.hpp"
#include "judge/infer/rules/bounds.hpp"
#include "judge/infer/rules/rules.hpp"
#include "judge/infer/rules/writer.hpp"
#include "judge/infer/text/matching.hpp"

namespace gavel::infer {
namespace {

/// With a statement, the likeliest few layouts are given their rules, and the one that takes most of them
/// wins.
constexpr std::size_t kMostDrafts = 3;
constexpr double kCostOfRefusal = 0.8;
constexpr std::size_t kLongestQuote = 200;

struct Candidate {
  Reading reading;
  double cost = 0;
};

std::vector<Candidate> candidates_for(const std::vector<Sample>& samples, const Mentions& mentions) {
  std::vector<Candidate> candidates;
  for (const Layout& layout : layouts_of(samples, !mentions.values.empty())) {
    std::optional<Reading> reading = read_samples(layout, samples);
    if (!reading) continue;
    const double cost = mentions.values.empty()
                            ? reading->layout.cost
                            : reading->layout.cost / 2 + name_variables(*reading, mentions);
    candidates.push_back({std::move(*reading), cost});
  }
  std::ranges::stable_sort(candidates, {}, &Candidate::cost);
  return candidates;
}

/// A sentence on a subtask holds only for some of the tests.
bool is_about_subtask(const Sentence& sentence) {
  return has(
      sentence.text,
      R"((?i)\bsub-?(?:task|problem)|\b(?:get|getting|scoring|worth|for) \d+ points\b|\b\d+ points will|\d+ ?% of|do not use|%I64d|%lld)");
}

void add_rules(Draft& draft, const Statement& statement, const Mentions& mentions) {
  std::vector<Subjects> sentences;
  // The last subtask is mostly the whole problem, so only its bounds count.
  std::vector<std::size_t> last_subtask;
  bool in_list = false;
  for (std::size_t at = 0; at < statement.sentences.size(); ++at) {
    const Sentence& sentence = statement.sentences[at];
    if (is_about_subtask(sentence) && has(sentence.text, "<|:$")) last_subtask.clear();
    if (is_about_subtask(sentence)) in_list = sentence.text.ends_with(':');
    if (!in_list && !is_about_subtask(sentence)) {
      sentences.emplace_back(draft, statement, at);
    } else if (has(sentence.text, "<")) {
      last_subtask.push_back(at);
    }
  }
  add_matrix_rules(draft, statement);
  add_relations(draft, sentences);
  const std::vector<Bounds> bounds = bounds_of(draft).of;
  if (!std::ranges::all_of(bounds, [](const Bounds& own) { return own.upper.has_value(); })) {
    std::vector<Subjects> subtask;
    subtask.reserve(last_subtask.size());
    for (const std::size_t at : last_subtask) subtask.emplace_back(draft, statement, at);
    add_relations(draft, subtask);
  }
  add_worded_bounds(draft, sentences);
  add_properties(draft, sentences, statement);
  add_text_rules(draft, sentences, statement, mentions.counts);
  add_fixed_text(draft);
  add_graphs(draft, statement);
  add_guesses(draft, sentences, statement);
}

std::vector<std::string> unexpressed_guarantees(const Draft& draft, const Statement& statement) {
  constexpr std::string_view kGuarantee =
      R"((?i)guarantee|\bassume|\bno two\b|\bat least one\b|\bexactly one\b|\balways\b|\bnever\b|\bdistinct\b|\b(?:are|be|have) (?:all |pairwise )?different\b|(?:not|n.t) coincide|\bpermutation\b|\bsorted\b)";
  std::vector<std::string> quotes;
  const auto quote = [&](const std::string& sentence) {
    const std::string text = printable(sentence, kLongestQuote);
    if (std::ranges::count(quotes, text) == 0) quotes.push_back(text);
  };
  for (std::size_t at = 0; at < statement.sentences.size(); ++at) {
    const Sentence& sentence = statement.sentences[at];
    const bool is_rule =
        sentence.constraint
            ? !has(sentence.text, R"((?i)(?:are|is(?: an?)?) (?:all )?(?:integers?|strings?)\.?$|整数)")
            : has(sentence.text, kGuarantee);
    const bool says_nothing =
        has(sentence.text,
            R"((?i)\bnot (?:necessarily|guaranteed)|\bmay (?:not )?be\b|exactly one space|are numbered)");
    if (draft.refused.contains(at) || (is_rule && !says_nothing && !draft.expressed.contains(at)))
      quote(sentence.text);
  }
  for (const std::string& sentence : statement.legend) {
    // Some pages repeat the section on the input before its heading.
    if (has(sentence, "(?i)guaranteed") &&
        std::ranges::count(statement.sentences, sentence, &Sentence::text) == 0)
      quote(sentence);
  }
  return quotes;
}

}  // namespace

Inference infer_description(const std::vector<NamedText>& samples,
                            const std::optional<NamedText>& statement_file, const Place& place) {
  std::vector<Sample> lines;
  for (const NamedText& sample : samples) {
    if (lines.emplace_back(split_sample(sample.text)).empty())
      throw UserError({sample.name}, "this sample is empty");
    if (const auto odd = search(sample.text, R"([^\x20-\x7E\n\r\t])"))
      throw UserError(input::place_in(sample.text, {sample.name, 1, 1}, odd->begin),
                      "a description can have only ASCII text, and this is not");
  }
  const Statement statement =
      statement_file ? read_statement(statement_file->text, statement_file->name) : Statement();
  if (statement_file && statement.empty())
    throw UserError({statement_file->name}, "this statement says nothing of the input");
  const Mentions mentions = mentions_in(statement);

  std::optional<Draft> best;
  double best_cost = 0;
  std::size_t drafts = 0;
  for (Candidate& candidate : candidates_for(lines, mentions)) {
    if (best && (drafts == kMostDrafts || candidate.cost >= best_cost)) break;
    choose_identifiers(candidate.reading);
    Draft draft(std::move(candidate.reading));
    if (!draft.takes_samples()) continue;
    add_rules(draft, statement, mentions);
    ++drafts;
    const double cost = candidate.cost + kCostOfRefusal * static_cast<double>(draft.refused.size());
    if (best && cost >= best_cost) continue;
    best = std::move(draft);
    best_cost = cost;
  }
  if (!best) {
    throw UserError(place, "cannot tell the layout of the input: none that Gavel knows fits all the samples",
                    "describe it with --input, or under 'input' in gavel.yaml");
  }
  Inference inference{write_description(*best), unexpressed_guarantees(*best, statement)};
  if (statement.restored_powers)
    inference.description +=
        "# guess: pasting flattened the powers, so a bound such as 109 is read as 10^9\n";
  for (const std::string& guarantee : inference.unexpressed)
    inference.description += "# not expressed: " + guarantee + "\n";
  return inference;
}

}  // namespace gavel::infer
