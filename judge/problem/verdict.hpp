#pragma once

#include <array>
#include <cstdint>
#include <string_view>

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

}  // namespace gavel
