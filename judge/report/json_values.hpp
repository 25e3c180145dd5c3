#pragma once

#include <nlohmann/json.hpp>

#include <string>

#include "judge/grading/results.hpp"
#include "judge/system/units.hpp"

/// What the JSON views are made of. It is slow to compile, so only their .cpp files include it.
namespace gavel::report {

using Json = nlohmann::ordered_json;

/// The text is all ASCII, so that nothing in it can act on a terminal.
inline std::string dump(const Json& value) {
  return value.dump(-1, ' ', true, Json::error_handler_t::replace) + "\n";
}

/// For views that hold results among other things.
Json json_of_score(double score);
Json json_of_submission(const SubmissionResult& result);

inline double milliseconds(Duration time) { return static_cast<double>(time.count()) / 1000; }

template <typename Items, typename Convert>
Json list(const Items& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

}  // namespace gavel::report
