// The data is a description, a NUL and an input. Whatever is enumerated, sampled or tried in shrinking must
// be valid.

#include <cstdio>
#include <cstdlib>
#include <set>

#include "generators/input/sample/enumerator.hpp"
#include "generators/input/sample/recipe.hpp"
#include "generators/input/sample/sampler.hpp"
#include "generators/input/shrink/shrink.hpp"

namespace gavel::input {
namespace {

void require(bool holds, const std::string& what, const std::string& input) {
  if (holds) return;
  std::fprintf(stderr, "%s, in:\n%s\n", what.c_str(), input.c_str());
  std::abort();
}

void require_valid(const Description& description, const std::string& input, const char* source) {
  const auto error = validate(description, input, source);
  require(!error, error ? error->text() : "", input);
}

/// Whether there is a tiny input at all.
bool enumerate(const Description& description) {
  Enumerator enumerator(description);
  std::set<std::string> seen;
  for (std::string input; seen.size() < 12 && enumerator.next(input) == Enumerator::Step::kInput;
       input.clear()) {
    require_valid(description, input, "enumerated");
    require(seen.insert(input).second, "enumerated twice", input);
  }
  return !seen.empty();
}

/// A third of all inputs fail, with no pattern, so that every pass both succeeds and is refused.
void shrink_at_random(const Description& description, const std::string& input) {
  const Oracle oracle = [&](std::span<const std::string> candidates) -> std::optional<std::size_t> {
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      require_valid(description, candidates[i], "tried");
      if (std::hash<std::string>()(candidates[i]) % 3 == 0) return i;
    }
    return std::nullopt;
  };
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(3);
  const Shrunk shrunk = shrink(description, input, oracle, deadline);
  require(shrunk.tokens_after <= shrunk.tokens_before, "shrinking added tokens", input);
}

void sample_and_shrink(const Description& description, std::uint64_t seed) {
  Sampler sampler(description);
  if (sampler.smallest_size() > 200) return;
  std::string input;
  for (const std::uint64_t size : {3, 10, 40}) {
    input.clear();
    if (sampler.append(input, seed + size, size)) require_valid(description, input, "sampled");
  }
  if (!input.empty()) shrink_at_random(description, input);
  const std::vector<NamedRecipe> cases = seed % 2 == 0 ? edge_cases(description) : worst_cases(description);
  if (cases.empty() || sampler.largest_size() > 200) return;
  require_valid(description, sample(description, cases[seed / 2 % cases.size()].recipe, seed), "pinned");
}

}  // namespace
}  // namespace gavel::input

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace gavel::input;
  const std::string_view bytes(data, size);
  const std::string_view text = bytes.substr(0, bytes.find('\0'));
  const std::string input(bytes.substr(std::min(size, text.size() + 1)));
  try {
    const Description description = parse(text, {"fuzz", 1, 1});
    if (!validate(description, input, "fuzz")) shrink_at_random(description, input);
    // Giving up on a description that cannot be met takes long, and would use all the fuzzer's time.
    if (enumerate(description)) sample_and_shrink(description, std::hash<std::string_view>()(bytes));
  } catch (const gavel::UserError&) {
    // A refusal is a right answer.
  }
  return 0;
}
