#include "generators/input/sample/recipe.hpp"

#include <algorithm>
#include <utility>

#include "generators/input/sample/field_roles.hpp"
#include "generators/input/sample/sampling_walker.hpp"

namespace gavel::input {
namespace {

constexpr int kMostRejections = 500;
constexpr std::size_t kMostRejectedBytes = 200 << 20;
/// Once this many samples and bytes have been rejected, small inputs are tried to see whether there is any
/// hope.
constexpr int kRejectionsBeforeDoubt = 12;
constexpr std::size_t kBytesBeforeDoubt = 2 << 20;
constexpr int kSmallTries = 60;
constexpr Int kSmallSize = 200;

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

/// Whether a validator program accepts any of some small inputs that otherwise follow `recipe`. A rule that
/// no small random input meets, such as that points form a convex polygon, is not met by a large one either.
bool accepts_small_input(const Grammar& grammar, const Recipe& recipe, const Accepts& accepts) {
  SamplingHints hints(grammar, recipe);
  const FieldRoles roles(grammar);
  for (const Field* size : roles.sizes()) hints[*size] = {.draw = Draw::kHighest, .cap = kSmallSize};
  SamplingWalker walker(grammar, hints);
  for (int tries = 0; tries < kSmallTries; ++tries) {
    // Without a small input, nothing is known.
    if (!walker.generate(SamplingWalker::kMaxWaste / kSmallTries)) return true;
    const StopScope uninterrupted;
    if (accepts(walker.text())) return true;
  }
  return false;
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
  bool doubted = false;
  for (std::size_t bytes = 0; rejections < kMostRejections && bytes < kMostRejectedBytes; ++rejections) {
    if (rejections >= kRejectionsBeforeDoubt && bytes >= kBytesBeforeDoubt && !std::exchange(doubted, true) &&
        !accepts_small_input(description.grammar(), recipe, accepts))
      break;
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
