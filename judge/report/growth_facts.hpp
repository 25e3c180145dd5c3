#pragma once

#include <span>
#include <string>

#include "judge/report/terminal.hpp"
#include "judge/workflows/profile.hpp"

/// What there is to say of a profile. The terminal and the web page only lay these out.
namespace gavel::report {

/// A time or an amount of memory of any size that a fit may come to.
std::string growth_time_text(double seconds);
std::string growth_memory_text(double bytes);

/// The points of the runs that ended well.
std::span<const Measurement> measured_points(const Curve& curve);

/// Whether the fit may be carried on past the last point. It may not where a larger run has failed, or where
/// no larger input could be made.
bool is_extrapolated(const Curve& curve);

/// A heading, and a row for each curve that begins with one of `marks`. What was not measured says so.
Table growth_table(const ProfileResult& result, std::span<const std::string_view> marks);

Sentence conclusion(const ProfileResult& result);

}  // namespace gavel::report
