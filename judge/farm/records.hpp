#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/farm/file_transfer.hpp"
#include "judge/grading/grade.hpp"
#include "judge/problem/overrides.hpp"

/// What a client tells the workers. A change that makes a worker rule differently on the same record needs a
/// new version of the schema.
namespace gavel::farm {

/// A test as the client has built it.
struct ManifestTest {
  std::string name;
  Test test;  ///< It has no spec, and its files are known only by their hashes.
};

/// What all the jobs of a batch share. A worker opens the problem from its own files, as the client did, so
/// the farm need not know what kinds of problem there are.
struct Manifest {
  std::string problem;  ///< Its folder in `files`; empty if the options alone describe it.
  FileList files;
  ProblemOverrides overrides;  ///< A checker program is named by its path in `files`.
  bool foreign_tests = false;  ///< The tests are those of --tests, and not the problem's own.
  Limits limits;               ///< They are the client's, since a package may derive them from timings.
  std::vector<ManifestTest> tests;
  Hash rules;  ///< The client's `rules_hash`. A manifest of version 1 has none.
};

/// One submission to grade.
struct JobRecord {
  Submission submission;  ///< Its paths are names in `files`.
  FileList files;
};

std::string pack(const Manifest& manifest);
std::string pack(const JobRecord& job);

/// These read the records of version 1 too. They throw std::runtime_error for a damaged record.
Manifest unpack_manifest(std::string_view packed);
JobRecord unpack_job(std::string_view packed);
SubmissionResult unpack_result(std::string_view packed);

/// The same for all batches that have this manifest and these packed jobs.
Hash batch_key(const Hash& manifest, const Binaries& jobs);

}  // namespace gavel::farm
