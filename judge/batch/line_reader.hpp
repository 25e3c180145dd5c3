#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "judge/system/descriptor.hpp"
#include "judge/system/units.hpp"

namespace gavel::batch {

struct Line {
  std::size_t number = 0;
  std::string text;
  bool too_long = false;  ///< The text is then only its start.
};

/// Reads a file or a pipe line by line, and hands over each line as soon as it is whole. It reads at most one
/// small buffer ahead.
class LineReader {
 public:
  LineReader(Descriptor input, Bytes longest_line);

  /// The next line that is not blank. There is none at the end of the input, or after `stop`.
  std::optional<Line> next();
  /// Whether there is input, so that `next` is unlikely to wait.
  bool has_input() const;
  /// Unlike the other methods, this may be called from any thread at any time.
  void stop() const;

 private:
  /// Returns false if there is no more to read.
  bool refill();

  Descriptor input_;
  Descriptor stopped_;
  Bytes longest_line_;
  std::string buffer_;
  std::size_t used_ = 0;
  std::size_t lines_ = 0;
  bool at_end_ = false;
};

}  // namespace gavel::batch
