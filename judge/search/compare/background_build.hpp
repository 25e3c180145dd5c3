#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

#include "judge/toolchain/program_builder.hpp"

namespace gavel {

/// A program built once more in another way, beside a search. The build starts after a delay and is abandoned
/// when this is destroyed, so a search that has a finding never waits for it. Safe for many threads.
class BackgroundBuild {
 public:
  /// `language` is the original's, with other flags or commands.
  BackgroundBuild(const ProgramBuilder& builder, const BuildPlan& original, Language language,
                  Duration delay);

  /// Null while it is being built, and if it cannot be.
  const Program* ready() const { return built_ && program_.compiled() ? &program_ : nullptr; }
  /// Ends the delay and waits. Returns null if it cannot be built.
  const Program* wait();
  /// Why it could not be built, once `wait` has returned.
  const std::string& errors() const { return program_.errors; }

 private:
  void build(const ProgramBuilder& builder, const BuildPlan& original, const std::stop_token& stop);

  Language language_;
  std::optional<BuildPlan> plan_;
  Program program_;
  std::atomic<bool> built_ = false;
  std::mutex mutex_;
  std::condition_variable_any awaited_;
  bool is_awaited_ = false;
  std::jthread thread_;
};

}  // namespace gavel
