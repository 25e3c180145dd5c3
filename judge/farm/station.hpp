#pragma once

#include <filesystem>
#include <functional>

#include "judge/farm/batch.hpp"

namespace gavel::farm {

/// Changes a problem by the client's options. Paths among them are the client's, and here lie below `root`.
using ApplyOverrides = std::function<Problem(Problem, const Overrides&, const std::filesystem::path& root)>;

/// A batch's problem, set up on a worker. Safe for many threads.
class Station {
 public:
  /// Throws UserError if the problem cannot be opened, or its checker built, on this machine.
  Station(Depot& depot, Manifest manifest, const ApplyOverrides& apply, Sandbox sandbox, Progress& progress);

  /// Throws UserError if this machine lacks the submission's language.
  SubmissionResult grade(const Parcel& parcel);

  /// Far more than any one submission can take.
  Duration longest_job() const;

 private:
  Depot& depot_;
  Runtime runtime_;
  PreparedProblem prepared_;
  std::vector<Test> tests_;
};

}  // namespace gavel::farm
