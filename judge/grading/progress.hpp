#pragma once

#include <cstddef>
#include <string>

#include "checkers/diagnostic.hpp"

namespace gavel {

/// Is told how work is going. Its methods are called from any thread.
class Progress {
 public:
  virtual ~Progress() = default;

  /// A stage of `steps` steps begins, and the one before is over.
  virtual void begin(const std::string& stage, std::size_t steps) = 0;
  virtual void advance(std::size_t steps) = 0;
  /// Something that the user should know, and that does not stop the work.
  virtual void warn(const Diagnostic& warning) = 0;
};

/// Passes on only the warnings, for one of several pieces of work that share a progress bar.
class WarningsOnly final : public Progress {
 public:
  explicit WarningsOnly(Progress& shared) : shared_(shared) {}

  void begin(const std::string& /*stage*/, std::size_t /*steps*/) override {}
  void advance(std::size_t /*steps*/) override {}
  void warn(const Diagnostic& warning) override { shared_.warn(warning); }

 private:
  Progress& shared_;
};

}  // namespace gavel
