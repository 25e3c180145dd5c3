#include "generators/input/sample/recipe.hpp"

#include <algorithm>

#include "generators/input/sample/sampling_walker.hpp"

namespace gavel::input {
namespace {

constexpr int kMostRejections = 500;
constexpr std::size_t kMostRejectedBytes = 200 << 20;

std::string yaml_scalar(const std::string& text) {
  const auto is_plain = [](char c) {
    return is_name_part(c) || std::string_view(" .-+*/^()").find(c) != std::string_view::npos;
  };
  if (!text.empty() && (is_name_part(text[0]) || (text[0] == '-' && text.size() > 1)) &&
      std::ranges::all_of(text, is_plain))
    return text;
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? "''" : std::string(1, c);
  return quoted + "'";
}

std::string with_pins(const Recipe& recipe) {
  return recipe.pins.empty() ? "" : " under the pins " + recipe.text();
}

void generate(SamplingWalker& walker, const Recipe& recipe) {
  if (walker.generate(SamplingWalker::kMaxWaste)) return;
  Diagnostic why = walker.why_not();
  if (why.hint.empty())
    why.hint =
        recipe.pins.empty() ? "loosen it, or say it in the bounds" : "loosen it or the pins " + recipe.text();
  throw UserError(why);
}

}  // namespace

std::string Recipe::text() const {
  std::string all;
  for (const Pin& pin : pins) detail::join(all, ", ", yaml_scalar(pin.key) + ": " + yaml_scalar(pin.value));
  return "{" + all + "}";
}

void check_recipe(const Description& description, const Recipe& recipe) {
  const SamplingHints hints(description.grammar(), recipe);
}

std::string sample(const Description& description, const Recipe& recipe, std::uint64_t seed,
                   const Accepts& accepts, const StopCondition& stop) {
  const StopScope scope(stop);
  const SamplingHints hints(description.grammar(), recipe);
  SamplingWalker walker(description.grammar(), hints);
  walker.random() = Random(seed);
  int rejections = 0;
  for (std::size_t bytes = 0; rejections < kMostRejections && bytes < kMostRejectedBytes; ++rejections) {
    generate(walker, recipe);
    const StopScope uninterrupted;
    if (!accepts || accepts(walker.text())) return walker.take_text();
    if (stop.reached()) throw Stopped();
    bytes += walker.text().size();
  }
  throw UserError(
      recipe.pins.empty() ? description.grammar().origin : recipe.pins[0].place,
      "the validator program rejected all " + std::to_string(rejections) + " samples" + with_pins(recipe),
      "say more of its rules in the description, or write a generator");
}

void sample_to(const Sink& sink, const Description& description, const Recipe& recipe, std::uint64_t seed,
               const StopCondition& stop) {
  const StopScope scope(stop);
  const SamplingHints hints(description.grammar(), recipe);
  SamplingWalker walker(description.grammar(), hints);
  walker.random() = Random(seed);
  if (walker.plan().is_certain()) walker.stream_to(sink);
  generate(walker, recipe);
  const StopScope uninterrupted;
  sink(walker.text());
}

}  // namespace gavel::input
