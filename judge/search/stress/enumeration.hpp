#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "generators/input/sample/enumerator.hpp"
#include "judge/search/loop/input_source.hpp"
#include "judge/search/stress/input_buffer.hpp"

namespace gavel {

/// A set of small inputs, all of which have passed or were refused by a validator.
struct EnumeratedSet {
  std::uint64_t passed = 0;
  std::uint64_t refused = 0;
  std::string sentence;  ///< Such as "all 340 inputs with n ≤ 4 and values in 1..4". It counts both kinds.
  bool exhaustive = false;  ///< The description allows no other input.
};

/// One pass over the smallest inputs in order. Batches finish in any order, so it keeps track of how many
/// inputs from the first on have passed. Not safe for several threads.
class Enumeration {
 public:
  explicit Enumeration(const input::Description& description) : enumerator_(description) {}

  /// Puts the next inputs into the empty buffer.
  void list(const Batch& batch, InputBuffer& buffer, const input::StopCondition& stop);
  void observe(const Batch& batch, std::span<const CaseOutcome> outcomes);

  std::uint64_t listed() const { return listed_; }
  /// How many inputs from the first on have passed or were refused.
  std::uint64_t cleared() const { return open_.empty() ? listed_ : open_.begin()->second.first_open; }
  /// Whether there is nothing more to list, or the reference has proved too slow to go on.
  bool ended() const { return ended_; }
  /// Whether every possible input has been listed, and none so far has been left without a verdict.
  bool covers_everything() const { return listed_all_ && !has_gap_; }

  /// The widest set that lies within the cleared inputs.
  EnumeratedSet shown() const;

 private:
  /// A batch with inputs that have not been cleared.
  struct OpenBatch {
    std::uint64_t start = 0;
    std::uint64_t first_open = 0;
    std::vector<bool> cleared;
  };

  input::Enumerator enumerator_;
  std::uint64_t listed_ = 0;
  std::map<std::uint64_t, OpenBatch> open_;  ///< By the batch's number.
  std::vector<std::uint64_t> refused_;       ///< The places of the inputs that a validator refused.
  bool ended_ = false;
  bool listed_all_ = false;
  bool has_gap_ = false;
};

}  // namespace gavel
