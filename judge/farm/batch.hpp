#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/farm/shipping.hpp"
#include "judge/grading/grade.hpp"

/// What a client tells the workers. A change here is a new version of the schema.
namespace gavel::farm {

/// The command's options that change the problem, with their values.
using Overrides = std::map<std::string, Words>;

/// What all the jobs of a batch share. A worker opens the problem from its own files, as the client did, so
/// the farm need not know what kinds of problem there are.
struct Manifest {
  std::string problem;  ///< Its folder in `files`; empty if the options alone describe it.
  Bundle files;
  Overrides overrides;
  Limits limits;  ///< The client's, since a package may derive them from timings.
  Words test_names;
  std::vector<Test> tests;  ///< As built, and without their specs.
};

/// One job.
struct Parcel {
  Submission submission;  ///< Its paths are names in `files`.
  Bundle files;
};

std::string pack(const Manifest& manifest);
std::string pack(const Parcel& parcel);
Manifest unpack_manifest(std::string_view packed);
Parcel unpack_parcel(std::string_view packed);

}  // namespace gavel::farm
