#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "judge/run/limits.hpp"

namespace gavel {

/// JE: a checker or the judge failed, which is never held against a submission. SKIP: a test that was not
/// run.
enum class Verdict : std::uint8_t { AC, WA, TLE, MLE, OLE, RE, CE, JE, SKIP };

constexpr std::array<std::string_view, 9> kVerdictNames{"AC", "WA", "TLE", "MLE", "OLE",
                                                        "RE", "CE", "JE",  "SKIP"};

constexpr std::string_view name_of(Verdict verdict) {
  return kVerdictNames[static_cast<std::size_t>(verdict)];
}

/// Whether the verdict is the submission's fault.
constexpr bool is_rejection(Verdict verdict) {
  return verdict != Verdict::AC && verdict != Verdict::JE && verdict != Verdict::SKIP;
}

/// What the ending of a solution's run says by itself. It is AC if the output is for the checker to judge.
inline Verdict verdict_of(const Usage& run) {
  if (run.machine_fault()) return Verdict::JE;
  if (run.timed_out()) return Verdict::TLE;
  if (run.ending == Ending::out_of_memory) return Verdict::MLE;
  if (run.ending == Ending::too_much_output || run.ending == Ending::folder_full) return Verdict::OLE;
  if (run.ending == Ending::stopped) return Verdict::SKIP;
  return run.succeeded() ? Verdict::AC : Verdict::RE;
}

}  // namespace gavel
