#pragma once

#include <string>
#include <vector>

#include "judge/problem/contest.hpp"
#include "judge/problem/problem.hpp"
#include "judge/system/new_files.hpp"

namespace gavel {

/// All that is to be written for a problem or a contest, and what that leaves out.
struct Package {
  NewFiles files;
  Words losses;

  void add(const std::string& name, const std::string& text) {
    files[name] = {[bytes = Blob(text)] { return bytes; }};
  }
  void add_folder(const std::string& folder, const NewFiles& inside) {
    for (const auto& [name, file] : inside) files[folder + "/" + name] = file;
  }
};

/// One of a contest's problems, with the files that a format's writer has made for it.
struct ExportedProblem {
  const ContestProblem& listed;
  const Problem& problem;
  NewFiles files;
};

}  // namespace gavel
