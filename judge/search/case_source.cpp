#include "judge/search/case_source.hpp"

#include "checkers/text.hpp"
#include "generators/random.hpp"
#include "judge/grading/generation.hpp"

namespace gavel {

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

std::span<const std::string_view> InputBatch::inputs() {
  views_.clear();
  std::size_t start = 0;
  for (const std::size_t end : ends_) {
    views_.emplace_back(text_.data() + start, end - start);
    start = end;
  }
  return views_;
}

CaseSource::CaseSource(const PreparedProblem& prepared, std::deque<Engine>& generators, std::uint64_t seed)
    : prepared_(prepared), seed_(seed) {
  if (prepared.problem.input) sampler_.emplace(*prepared.problem.input);
  for (Engine& generator : generators) generators_.emplace_back(generator);
}

std::uint64_t CaseSource::seed_of(const Ticket& ticket, std::size_t index) const {
  return Random(Random(seed_).bits() + (std::uint64_t{ticket.lane} << 48) + ticket.first + index).bits();
}

std::size_t CaseSource::fill(const Ticket& ticket, std::size_t from, InputBatch& batch,
                             const std::stop_token& stop) {
  if (ticket.kind == Ticket::Kind::generate) return generate(ticket, from, batch, stop);
  for (; from < ticket.count && !batch.full() && !stop.stop_requested(); ++from) {
    if (sampler_->append(batch.text(), seed_of(ticket, from), ticket.parameter)) batch.close();
  }
  return from;
}

std::size_t CaseSource::generate(const Ticket& ticket, std::size_t from, InputBatch& batch,
                                 const std::stop_token& stop) {
  const GeneratorCall& call = prepared_.problem.stress[ticket.parameter];
  seeds_.clear();
  calls_.clear();
  // Seeds stay below 2^31, so that a generator may read its own as an int.
  for (std::size_t index = from; index < ticket.count; ++index)
    seeds_.push_back(std::to_string(seed_of(ticket, index) >> 33));
  for (const std::string& seed : seeds_) calls_.push_back({{}, {}, seed});

  if (!call.appends_seed) {
    // The warm engine can vary only the last argument.
    add_generated(run_generator(prepared_, call, std::stoull(seeds_[0]), {}).input.view(), call, seeds_[0],
                  batch);
    return from + 1;
  }
  const std::span<const CaseResult> outcomes =
      generators_[ticket.parameter].run(calls_, Duration::max(), stop);
  for (std::size_t index = 0; index < outcomes.size() && !stop.stop_requested(); ++index) {
    const Blob output = outcomes[index].succeeded()
                            ? Blob::borrowed(outcomes[index].output)
                            : run_generator(prepared_, call, std::stoull(seeds_[index]), {}).input;
    add_generated(output.view(), call, seeds_[index], batch);
  }
  return from + outcomes.size();
}

void CaseSource::add_generated(std::string_view output, const GeneratorCall& call, const std::string& seed,
                               InputBatch& batch) const {
  const auto& description = prepared_.problem.input;
  if (!description || !input::validate(*description, output, "")) {
    batch.text() += output;
  } else {
    batch.text() +=
        tidied(*description, output, "the output of " + call.source.path.string() + " for the seed " + seed);
  }
  batch.close();
}

}  // namespace gavel
