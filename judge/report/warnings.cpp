#include "judge/report/warnings.hpp"

#include <mutex>

#include "judge/report/terminal.hpp"

namespace gavel::report {
namespace {

struct WarningLog {
  std::mutex mutex;
  std::vector<std::string> texts;
};

WarningLog& warning_log() {
  static WarningLog log;
  return log;
}

}  // namespace

void show_warning(const std::string& text) {
  // A worker runs for weeks, and must not keep them all.
  constexpr std::size_t kMostKept = 10'000;
  WarningLog& log = warning_log();
  const std::scoped_lock lock(log.mutex);
  complain("warning: ", text);
  if (log.texts.size() < kMostKept) log.texts.push_back(text);
}

std::vector<std::string> shown_warnings() {
  WarningLog& log = warning_log();
  const std::scoped_lock lock(log.mutex);
  return log.texts;
}

void forget_warnings() {
  WarningLog& log = warning_log();
  const std::scoped_lock lock(log.mutex);
  log.texts.clear();
}

}  // namespace gavel::report
