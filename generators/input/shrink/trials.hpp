#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "generators/input/shrink/shrink.hpp"
#include "generators/input/shrink/table.hpp"

namespace gavel::input {

/// Holds the smallest failing input so far, and puts candidates to the oracle in batches. It passes on only
/// those that are valid, smaller and new. Trying a candidate throws Stopped once `stop` is reached.
class Trials {
 public:
  /// Changes a draft into the candidate with that number; false if there is no such candidate.
  using Edit = std::function<bool(std::size_t number, Draft& draft)>;
  /// Sets a text to the candidate with that number, which must be valid.
  using Source = std::function<bool(std::size_t number, std::string& text)>;

  /// `text` starts as the failing input, and is always the best so far.
  Trials(const Format& format, std::string& text, const Oracle& oracle, const StopCondition& stop);

  const Table& table() const { return table_; }
  const std::string& text() const { return text_; }

  /// Tries the candidates `first`..`end`-1 in order until one fails, keeps that one and returns its number.
  std::optional<std::size_t> edits(std::size_t first, std::size_t end, const Edit& edit);
  /// The same for texts from elsewhere, of which only the shorter are tried.
  bool texts(std::size_t count, const Source& source);
  /// Tries one candidate that need only be no longer, and says whether it is now the input.
  bool rewrite(const std::function<void(Draft& draft)>& change);

 private:
  std::optional<std::size_t> run(std::size_t first, std::size_t end, std::size_t batch_size,
                                 const Source& source);

  const Format& format_;
  const Oracle& oracle_;
  const StopCondition& stop_;
  std::string& text_;
  Table table_;
  Draft draft_;
  Replayer replayer_;
  KeyTable passed_;  ///< the candidates that did not fail
};

}  // namespace gavel::input
