#include "judge/infer/infer.hpp"

#include <algorithm>
#include <memory>
#include <string_view>
#include <utility>

#include "checkers/text.hpp"
#include "generators/input/language/grammar.hpp"
#include "judge/infer/layout/layout_search.hpp"
#include "judge/infer/layout/naming.hpp"
#include "judge/infer/rules/bounds.hpp"
#include "judge/infer/rules/guarantees.hpp"
#include "judge/infer/rules/regularities.hpp"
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
constexpr std::size_t kMostOtherLayouts = 5;

/// All that a description is inferred from. The samples, and the drafts that are made of them, point into
/// `texts`.
struct Material {
  std::vector<NamedText> texts;
  std::vector<Sample> samples;
  Statement statement;
  Mentions mentions;
  std::vector<AskedRange> asked;
};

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

void add_rules(Draft& draft, const Material& material) {
  const Statement& statement = material.statement;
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
  add_text_rules(draft, sentences, statement, material.mentions.counts);
  add_fixed_text(draft);
  add_graphs(draft, statement);
  add_geometry(draft, statement);
  for (const AskedRange& asked : material.asked) add_asked_range(draft, asked.name, asked.range);
  add_guesses(draft, sentences, statement);
  add_hinted_regularities(draft, statement);
}

/// Whether the examples of a statement have all the samples, or one that is too long to be there by chance.
bool shows_samples(const Material& material) {
  constexpr std::size_t kLongSample = 6;
  // Markup has been taken off the examples, so only letters and digits can be compared.
  const auto bare = [](std::string_view whole) { return replaced(whole, "[^A-Za-z0-9]+", ""); };
  const std::string examples =
      bare(material.statement.examples.empty() ? material.statement.notes : material.statement.examples);
  bool all = !examples.empty();
  for (const NamedText& sample : material.texts) {
    const std::string text = bare(sample.text);
    const bool shown = examples.find(text) != std::string::npos;
    if (shown && text.size() >= kLongSample) return true;
    all &= shown;
  }
  return all;
}

std::string misfit_of(const Draft& draft, const Material& material, bool shows_a_sample) {
  if (material.statement.empty() || shows_a_sample) return "";
  if (has(material.statement.examples, R"(\d)")) return "its examples are not the samples";
  const auto bounded = std::ranges::count_if(material.mentions.values, [](const Mention& mention) {
    return mention.is_number && mention.weight > 1;
  });
  const auto named =
      std::ranges::count_if(draft.variables(), [](const Variable& one) { return !one.base.empty(); });
  const bool few_named = 2 * named < bounded || (named == 0 && bounded > 0);
  if (few_named || draft.refused.size() > draft.expressed.size()) return "the samples do not fit it";
  return "";
}

Precautions precautions_for(const Draft& draft, const std::shared_ptr<const Material>& material) {
  std::vector<RatedRegularity> rated = likely_regularities(draft, material->statement);
  Precautions precautions;
  for (const RatedRegularity& one : rated) precautions.all.push_back({one.rule.note, one.likelihood});
  // The draft points into the material.
  precautions.description_with = [draft, material,
                                  rated = std::move(rated)](std::span<const std::size_t> chosen) {
    Draft stricter = draft;
    const bool sound = stricter.attempt([&](Rules& rules) {
      for (const std::size_t at : chosen) rated[at].rule.change(rules);
    });
    return sound ? write_description(stricter) : "";
  };
  return precautions;
}

Inference inference_of(const Draft& draft, const std::shared_ptr<const Material>& material) {
  const Statement& statement = material->statement;
  Inference inference{write_description(draft)};
  inference.has_guesses = has(inference.description, "(?m)  # guess: ");
  inference.statement_shows_sample = shows_samples(*material);
  inference.misfit = misfit_of(draft, *material, inference.statement_shows_sample);
  if (statement.restored_powers)
    inference.description +=
        "# guess: pasting flattened the powers, so a bound such as 109 is read as 10^9\n";
  for (const Guarantee& guarantee : unexpressed_guarantees(draft, statement))
    inference.description +=
        "# not expressed: " + inference.unexpressed.emplace_back(printable(guarantee.text, kLongestQuote)) +
        "\n";
  inference.precautions = [draft, material] { return precautions_for(draft, material); };
  return inference;
}

/// The draft of a layout with all its rules, unless the description of that layout refuses a sample.
std::optional<Draft> draft_of(Reading reading, const Material& material) {
  choose_identifiers(reading);
  Draft draft(std::move(reading));
  if (!draft.takes_samples()) return std::nullopt;
  add_rules(draft, material);
  return draft;
}

std::vector<Inference> other_inferences(const std::shared_ptr<const Material>& material,
                                        const std::string& chosen) {
  std::vector<Inference> others;
  for (Candidate& candidate : candidates_for(material->samples, material->mentions)) {
    if (others.size() == kMostOtherLayouts) break;
    const std::optional<Draft> draft = draft_of(std::move(candidate.reading), *material);
    if (!draft) continue;
    Inference other = inference_of(*draft, material);
    if (other.description != chosen) others.push_back(std::move(other));
  }
  return others;
}

std::shared_ptr<const Material> material_of(const std::vector<NamedText>& samples,
                                            const std::optional<NamedText>& statement,
                                            const std::vector<AskedRange>& asked) {
  auto material = std::make_shared<Material>();
  material->texts = samples;
  material->asked = asked;
  for (const NamedText& sample : material->texts) {
    if (material->samples.emplace_back(split_sample(sample.text)).empty())
      throw UserError({sample.name}, "this sample is empty");
    if (const auto odd = search(sample.text, R"([^\x20-\x7E\n\r\t])"))
      throw UserError(input::place_in(sample.text, {sample.name, 1, 1}, odd->begin),
                      "a description can have only ASCII text, and this is not");
  }
  if (statement) material->statement = read_statement(statement->text, statement->name);
  if (statement && material->statement.empty())
    throw UserError({statement->name}, "this statement says nothing of the input");
  material->mentions = mentions_in(material->statement);
  return material;
}

}  // namespace

Inference infer_description(const std::vector<NamedText>& samples, const std::optional<NamedText>& statement,
                            const Place& place, const std::vector<AskedRange>& asked) {
  const std::shared_ptr<const Material> material = material_of(samples, statement, asked);
  std::optional<Draft> best;
  double best_cost = 0;
  std::size_t drafts = 0;
  for (Candidate& candidate : candidates_for(material->samples, material->mentions)) {
    if (best && (drafts == kMostDrafts || candidate.cost >= best_cost)) break;
    std::optional<Draft> draft = draft_of(std::move(candidate.reading), *material);
    if (!draft) continue;
    ++drafts;
    const double cost = candidate.cost + kCostOfRefusal * static_cast<double>(draft->refused.size());
    if (best && cost >= best_cost) continue;
    best = std::move(draft);
    best_cost = cost;
  }
  if (!best) {
    throw UserError(place, "cannot tell the layout of the input: none that Gavel knows fits all the samples",
                    "describe it with --input, or under 'input' in gavel.yaml");
  }
  Inference inference = inference_of(*best, material);
  if (statement && material->statement.has_several_problems && !inference.statement_shows_sample) {
    throw UserError({statement->name},
                    "this file has several problems, and the samples are not those of the first",
                    "give the statement of one problem");
  }
  inference.other_layouts = [material, chosen = inference.description] {
    return other_inferences(material, chosen);
  };
  return inference;
}

}  // namespace gavel::infer
