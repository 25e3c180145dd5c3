#include "judge/search/stress/case_maker.hpp"

#include "checkers/text.hpp"
#include "generators/random.hpp"
#include "judge/grading/generation.hpp"
#include "judge/search/loop/search_totals.hpp"

namespace gavel {
namespace {

/// A generator that prints nothing for this many seeds is taken never to print.
constexpr std::uint64_t kSeedsToPrint = 10;

}  // namespace

std::string tidied(const input::Description& description, std::string_view text, const std::string& name) {
  std::string tidy;
  for (const char c : clean_text(text)) {
    if (c == '\n') tidy.erase(tidy.find_last_not_of(" \t") + 1);
    tidy += c;
  }
  tidy.erase(tidy.find_last_not_of('\n') + 1);
  const std::optional<Diagnostic> error = input::validate(description, tidy += '\n', name);
  if (!error) return tidy;
  // Each empty array at the end needs its empty line.
  for (int lines = 0; lines < 3; ++lines) {
    if (!input::validate(description, tidy += '\n', name)) return tidy;
  }
  throw UserError(*error);
}

CaseMaker::CaseMaker(const StressTarget& target, std::deque<Engine>& generators, std::uint64_t seed)
    : target_(target), prepared_(target.prepared), seed_(seed), has_printed_(generators.size()) {
  for (Engine& generator : generators) generators_.emplace_back(generator);
}

std::uint64_t CaseMaker::seed_of(const CaseRange& range, std::uint64_t index) const {
  return Random(Random(seed_).bits() + (std::uint64_t{range.stream} << 48) + range.first + index).bits();
}

std::uint64_t CaseMaker::fill(const CaseRange& range, std::uint64_t count, InputBuffer& buffer,
                              const input::StopCondition& stop) {
  if (range.kind == CaseRange::Kind::generate) return generate(range, count, buffer, stop.token);
  if (!sampler_) sampler_.emplace(*target_.description, stop);
  std::uint64_t index = 0;
  for (; index < count && !buffer.full() && !stop.token.stop_requested(); ++index) {
    if (sampler_->append(buffer.text(), seed_of(range, index), range.parameter, stop)) buffer.close();
  }
  return index;
}

std::uint64_t CaseMaker::generate(const CaseRange& range, std::uint64_t count, InputBuffer& buffer,
                                  const std::stop_token& stop) {
  const GeneratorCall& call = prepared_.problem.stress[range.parameter];
  seeds_.clear();
  calls_.clear();
  // Seeds stay below 2^31, so that a generator may read its own as an int.
  for (std::uint64_t index = 0; index < count; ++index)
    seeds_.push_back(std::to_string(seed_of(range, index) >> 33));
  for (const std::string& seed : seeds_) calls_.push_back({{}, {}, seed});
  const auto run_fresh = [&](std::size_t index) {
    return run_generator(prepared_, call, std::stoull(seeds_[index]), {}).input;
  };

  // The warm engine can vary only the last argument, and sees only standard output.
  if (!call.appends_seed || !call.output_file.empty()) {
    add_generated(run_fresh(0).view(), range.parameter, seeds_[0], buffer);
    return 1;
  }
  const std::span<const CaseResult> results = generators_[range.parameter].run(calls_, Duration::max(), stop);
  for (std::size_t index = 0; index < results.size() && !stop.stop_requested(); ++index) {
    const Blob output = results[index].succeeded() ? Blob::borrowed(results[index].output) : run_fresh(index);
    add_generated(output.view(), range.parameter, seeds_[index], buffer);
  }
  return results.size();
}

void CaseMaker::require_output(const GeneratorCall& call) const {
  for (std::uint64_t seed = 1; seed <= kSeedsToPrint; ++seed) {
    if (!is_blank(run_generator(prepared_, call, seed, {}).input.view())) return;
  }
  throw UserError({call.source.path}, "the generator printed nothing",
                  "it must print the input on standard output");
}

void CaseMaker::add_generated(std::string_view output, std::size_t generator, const std::string& seed,
                              InputBuffer& buffer) {
  const GeneratorCall& call = prepared_.problem.stress[generator];
  if (!has_printed_[generator] && is_blank(output)) require_output(call);
  has_printed_[generator] = true;
  std::string tidy;
  if (const auto& description = prepared_.problem.input;
      description && input::validate(*description, output, "")) {
    tidy =
        tidied(*description, output, "the output of " + call.source.path.string() + " for the seed " + seed);
    output = tidy;
  }
  if (target_.narrowed && input::validate(*target_.description, output, "")) return;
  buffer.text() += output;
  buffer.close();
}

}  // namespace gavel
