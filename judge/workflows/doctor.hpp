#pragma once

#include <string>
#include <vector>

#include "judge/grading/prepared_problem.hpp"
#include "judge/run/supervisor_link.hpp"

namespace gavel {

/// What `gavel doctor` found on this machine.
struct DoctorResult {
  struct LanguageState {
    std::string id;
    std::string name;
    Words extensions;
    std::string tool;   ///< Its compiler, or else its runtime.
    std::string fault;  ///< Why it does not work here; empty if it does.
  };

  SandboxLayers layers;
  std::vector<LanguageState> languages;
  std::filesystem::path cache;
  std::size_t cores = 0;
};

/// Tries each layer of the sandbox, and compiles and runs each language's `example` inside it.
DoctorResult examine_machine(const PreparedProblem& prepared);

}  // namespace gavel
