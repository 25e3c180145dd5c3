#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "judge/protocols/protocol.hpp"

/// What the types of DMOJ's bridged checkers and interactors share.
namespace gavel::dmoj {

/// The exit status with which the types `testlib` and `coci` give a part of the points.
constexpr int kPartial = 7;

/// The type `default` under another name. The other types change what they do differently.
Protocol protocol_like_default(std::string name);

/// The verdict of an exit status of the types `testlib` and `coci`.
Verdict verdict_of_testlib_status(int status);

/// The judgement of a run whose exit status says all.
Judgement by_status(const CheckerRun& run, Verdict verdict);

/// What follows `lead` on the first line of standard error that has nothing else, and whose rest `fits`. A
/// line that the output has too is taken only if there is no other, since the checker may be quoting it.
std::optional<std::string_view> stated_after(std::string_view lead, bool (*fits)(std::string_view rest),
                                             const CheckerRun& run);

bool is_whole_number(std::string_view text);

}  // namespace gavel::dmoj
