#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/grading/evidence.hpp"
#include "judge/grading/prepared_problem.hpp"

namespace gavel {

/// What a report shows of a problem, beside the results on it.
struct ReportContext {
  struct TestExcerpt {
    std::string name;
    Excerpt input;
    Excerpt answer;
  };

  std::string name;
  Limits limits;
  std::map<std::string, Limits> language_limits;  ///< By the language's name.
  std::vector<TestExcerpt> tests;
};

ReportContext report_context_of(const PreparedProblem& prepared, const std::vector<Test>& tests);

}  // namespace gavel
