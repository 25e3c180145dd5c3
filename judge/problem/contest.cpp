#include "judge/problem/contest.hpp"

#include <array>
#include <ctime>

namespace gavel {

std::string letter_at(std::size_t index) {
  constexpr std::size_t kLetters = 26;
  return (index < kLetters ? "" : letter_at(index / kLetters - 1)) +
         static_cast<char>('A' + index % kLetters);
}

std::optional<LocalTime> parse_local_time(const std::string& text) {
  namespace chrono = std::chrono;
  for (const char* layout : {"%Y-%m-%d", "%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M", "%Y-%m-%d %H:%M:%S",
                             "%Y-%m-%dT%H:%M:%S", "%Y-%m-%d-%H-%M-%S"}) {
    std::tm parts{};
    parts.tm_hour = 23;
    parts.tm_min = parts.tm_sec = 59;
    if (::strptime(text.c_str(), layout, &parts) != text.c_str() + text.size()) continue;
    const chrono::year_month_day date{chrono::year(parts.tm_year + 1900),
                                      chrono::month(static_cast<unsigned>(parts.tm_mon) + 1),
                                      chrono::day(static_cast<unsigned>(parts.tm_mday))};
    // A year of two digits is most likely a day.
    if (!date.ok() || parts.tm_year < 0) return std::nullopt;
    return chrono::local_days(date) + chrono::hours(parts.tm_hour) + chrono::minutes(parts.tm_min) +
           chrono::seconds(parts.tm_sec);
  }
  return std::nullopt;
}

std::string to_text(LocalTime time) {
  const std::time_t count = time.time_since_epoch().count();
  std::tm parts{};
  ::gmtime_r(&count, &parts);
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M:%S", &parts)};
}

}  // namespace gavel
