#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace gavel::report {

/// Passes on what a running program writes. A file or a pipe gets every byte as it is. A terminal gets text
/// and colours, and any other control is spelt out.
class ProgramOutput {
 public:
  explicit ProgramOutput(std::FILE* stream);

  /// Throws if the stream cannot be written.
  void write(std::string_view bytes);

  /// Ends an open line and any colour, so that what Gavel writes next stands apart. It does nothing to a file
  /// or a pipe unless `is_shared`, which says that Gavel writes there too.
  void finish(bool is_shared);

 private:
  void put(std::string_view bytes);

  std::FILE* stream_;
  bool is_terminal_;
  std::string unfinished_;  ///< The start of a character or of a colour code.
  bool is_coloured_ = false;
  bool is_in_line_ = false;
};

/// Whether standard output and standard error lead to the same terminal, file or pipe.
bool outputs_are_joined();

}  // namespace gavel::report
