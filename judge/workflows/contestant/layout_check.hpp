#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "judge/infer/infer.hpp"
#include "judge/run/warm/engine.hpp"
#include "judge/workflows/program_pair.hpp"

namespace gavel {

/// Tells whether a program wants more than an input holds: its result then changes when text is appended.
/// That works for every language and every way of reading.
class OverrunProbe {
 public:
  /// If appended text changes the result on a sample too, the program reads up to the end on purpose, and the
  /// probe sees nothing.
  OverrunProbe(const PreparedProblem& prepared, const Program& program, std::span<const std::string> samples);

  /// It runs fresh processes, and is safe for many threads.
  bool reads_past(std::string_view input) const;
  /// How many of a few small inputs of a description are read past. It is empty if too few could be tried.
  std::optional<std::size_t> overruns_in(const input::Description& description);
  /// From now on it sees nothing.
  void distrust() { sees_ = false; }

 private:
  Engine engine_;
  bool sees_ = false;
};

/// An inferred description, after the programs have had their say on its layout.
struct CheckedLayout {
  infer::Inference inference;
  input::Description description;
  bool is_overrun = false;  ///< The program reads to the end of its inputs, as of those of all other layouts.
};

/// Keeps the inferred layout, unless its inputs are too short for `program` and those of another are not. It
/// warns of such a change.
CheckedLayout check_layout(const PreparedProblem& prepared, const infer::Inference& inference,
                           OverrunProbe& probe, const std::filesystem::path& program);

}  // namespace gavel
