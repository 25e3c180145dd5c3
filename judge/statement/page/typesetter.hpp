#pragma once

#include <string>
#include <vector>

#include "judge/run/runner.hpp"

namespace gavel::statement {

/// One of the installed programs that make pages. It runs in the sandbox, where it sees the files that it is
/// given and its own installation.
class Typesetter {
 public:
  /// Throws UserError, which names Debian's `package`, if `program` is not installed. `purpose` is what needs
  /// it.
  Typesetter(Runner& runner, const std::string& program, const std::string& package,
             const std::string& purpose);

  /// The result has the files that the program leaves. Throws if the machine is to blame for a failure.
  RunResult run(const std::vector<std::string>& arguments, const Blob& input,
                std::vector<NamedBlob> files = {}) const;

  /// Why a run failed, for a message.
  std::string failure(const RunResult& result) const;

 private:
  Runner& runner_;
  std::string program_;
  Command command_;
};

/// The file of that name among those that a run has left; empty if there is none.
Blob file_of(const RunResult& result, const std::string& name);

}  // namespace gavel::statement
