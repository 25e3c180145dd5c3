#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "generators/input/language/description.hpp"
#include "generators/input/sample/stop.hpp"

namespace gavel::input {

/// Lists every small input once, in rounds that widen the sizes and a window of values together.
class Enumerator {
 public:
  enum class Step {
    kInput,  ///< An input was appended.
    kBusy,   ///< None was found within a millisecond or so of work, or `stop` was reached; call again.
    kDone,   ///< There are no more, or the next ones are too large to list.
  };

  /// A round that has been listed to its end.
  struct Round {
    std::uint64_t inputs = 0;  ///< Inputs in this and all earlier rounds; 0 if none has ended.
    std::string sentence;      ///< "all 960,799 inputs with n ≤ 7 and values in 1..7"
    bool exhaustive = false;   ///< The description allows no other input.
  };

  explicit Enumerator(const Description& description);
  Enumerator(Enumerator&&) noexcept;
  Enumerator& operator=(Enumerator&&) noexcept;
  ~Enumerator();

  /// Appends the next input to `out`.
  Step next(std::string& out, const StopCondition& stop = {});

  /// The widest round that lies within the first `checked` inputs; by default, within all listed so far.
  Round finished(std::uint64_t checked = UINT64_MAX) const;

 private:
  struct Impl;
  std::unique_ptr<Impl> state_;
};

}  // namespace gavel::input
