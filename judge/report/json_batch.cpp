#include "judge/report/json_batch.hpp"

#include "judge/report/json_values.hpp"

namespace gavel::report {

std::string json(const batch::JobResult& job) {
  const auto of_job_test = [&](const TestResult& test) {
    Json value{{"name", test.name},
               {"verdict", name_of(test.verdict)},
               {"cpu_ms", milliseconds(test.cpu)},
               {"memory_kib", test.memory.count / 1024},
               {"message", test.message}};
    if (job.has_outputs) {
      value["output"] = test.verdict == Verdict::SKIP ? Json() : Json(test.output);
      value["output_cut"] = test.output_cut;
    }
    return value;
  };
  const SubmissionResult& result = job.result;
  Json value{{"verdict", name_of(result.verdict)},
             {"score", json_of_score(result.score)},
             {"message", result.message},
             {"tests", list(result.tests, of_job_test)},
             {"line", job.line}};
  if (job.refused) value["error"] = result.message;
  if (!result.worker.empty()) value["worker"] = result.worker;
  // The id is given back as it came, with all the digits of a long number.
  return R"({"id":)" + job.id + "," + dump(value).substr(1);
}

}  // namespace gavel::report
