#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/grading/evidence.hpp"
#include "judge/grading/test_set.hpp"

namespace gavel {

/// What a report shows of a problem, beside the results on it.
struct Backdrop {
  struct Glimpse {
    std::string name;
    Excerpt input;
    Excerpt answer;
  };

  std::string name;
  Limits limits;
  std::map<std::string, Limits> language_limits;  ///< By the language's name.
  std::vector<Glimpse> tests;
};

Backdrop backdrop_of(Workbench& bench, const std::vector<Test>& tests);

}  // namespace gavel
