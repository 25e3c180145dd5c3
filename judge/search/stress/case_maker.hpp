#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "generators/input/sample/sampler.hpp"
#include "judge/search/stress/input_buffer.hpp"
#include "judge/search/stress/scheduler.hpp"

namespace gavel {

/// `text` without the blanks at the ends of its lines and the empty lines at its end, which pasted inputs and
/// hasty generators often have. Throws UserError, in the file `name`, if it is not valid even so.
std::string tidied(const input::Description& description, std::string_view text, const std::string& name);

/// Makes the cases of the scheduler's streams, by sampling or with a generator program. Each thread has its
/// own.
class CaseMaker {
 public:
  /// There is an engine for each of the problem's `stress` generators.
  CaseMaker(const StressTarget& target, std::deque<Engine>& generators, std::uint64_t seed);

  /// Adds cases from the start of `range`, until it has dealt with `count` or the buffer is full, and returns
  /// how many it dealt with. Throws UserError if a generator fails, prints nothing, or prints what the
  /// description forbids.
  std::uint64_t fill(const CaseRange& range, std::uint64_t count, InputBuffer& buffer,
                     const input::StopCondition& stop);

 private:
  std::uint64_t seed_of(const CaseRange& range, std::uint64_t index) const;
  std::uint64_t generate(const CaseRange& range, std::uint64_t count, InputBuffer& buffer,
                         const std::stop_token& stop);
  void add_generated(std::string_view output, std::size_t generator, const std::string& seed,
                     InputBuffer& buffer);
  void require_output(const GeneratorCall& call) const;

  const StressTarget& target_;
  const PreparedProblem& prepared_;
  std::uint64_t seed_;
  std::optional<input::Sampler> sampler_;
  std::deque<EngineSession> generators_;
  std::vector<bool> has_printed_;  ///< For each generator, whether it is known to print something at times.
  std::vector<std::string> seeds_;
  std::vector<Case> calls_;
};

}  // namespace gavel
