#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "checkers/diagnostic.hpp"
#include "judge/run/verdict.hpp"

namespace gavel::library_checker {

/// A file's name, and where info.toml gives it.
struct NamedFile {
  std::string name;
  Place place;
};

struct TestSeries {
  NamedFile file;  ///< A generator, or NAME.in for the files NAME_00.in and so on.
  std::size_t number = 0;
};

struct ListedSolution {
  NamedFile file;
  std::vector<Verdict> expected;  ///< Some test must get one of these.
  std::vector<Verdict> allowed;   ///< Any test may get these too.
  bool is_function = false;
};

/// What info.toml says.
struct Info {
  std::string title;
  double seconds = 0;
  NamedFile checker;
  NamedFile verifier;
  std::vector<TestSeries> tests;
  std::vector<ListedSolution> solutions;
  std::string params_header;  ///< The text of params.h.
  std::vector<Diagnostic> unknown_keys;
};

/// Throws UserError if the file is malformed, or a value is missing or of the wrong kind.
Info read_info(const std::filesystem::path& file);

}  // namespace gavel::library_checker
