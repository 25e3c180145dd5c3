#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "generators/input/shrink/input_table.hpp"
#include "generators/input/shrink/shrink.hpp"

namespace gavel::input {

/// Holds the smallest failing input so far, and puts candidates to the oracle in batches. It passes on only
/// those that are valid, smaller and new. Trying a candidate throws Stopped once `stop` is reached.
class CandidateTester {
 public:
  /// Turns an unchanged table into the candidate with that number. Returns false if there is no such
  /// candidate.
  using Edit = std::function<bool(std::size_t number, TableEdits& edited)>;
  /// Sets a text to the candidate with that number, which must be valid.
  using TextMaker = std::function<bool(std::size_t number, std::string& text)>;

  /// `text` starts as the failing input, and is always the best so far.
  CandidateTester(const Grammar& grammar, std::string& text, const Oracle& oracle, const StopCondition& stop);

  const InputTable& table() const { return table_; }
  const std::string& text() const { return text_; }

  /// Tries the candidates `first`..`end`-1 in order until one fails, keeps that one and returns its number.
  std::optional<std::size_t> edits(std::size_t first, std::size_t end, const Edit& edit);
  /// The same for candidates that are whole texts. Only those that are shorter than the present input are
  /// tried.
  bool texts(std::size_t count, const TextMaker& source);
  /// Tries one candidate that may be as long as the present input, and returns whether it was kept.
  bool rewrite(const std::function<void(TableEdits& edited)>& change);

 private:
  std::optional<std::size_t> run(std::size_t first, std::size_t end, std::size_t batch_size,
                                 const TextMaker& source);

  const Grammar& grammar_;
  const Oracle& oracle_;
  const StopCondition& stop_;
  std::string& text_;
  InputTable table_;
  TableEdits edited_;
  Replayer replayer_;
  /// The hashes of the candidates that did not fail, so that none is run twice.
  KeyTable passed_;
};

}  // namespace gavel::input
