// Any bytes as a line of `gavel batch`.

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "judge/batch/job.hpp"
#include "judge/batch/json_text.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gavel::batch;
  const ParsedLine parsed = parse_job({reinterpret_cast<const char*>(data), size});
  // The id goes into the result as it is, so it must be JSON on one line.
  if (restyled(parsed.id, JsonStyle::compact) != parsed.id) std::abort();
  if (!parsed.job) {
    if (parsed.error.message.empty()) std::abort();
    return 0;
  }
  if (parsed.job->tests.empty() == parsed.job->problem.empty()) std::abort();
  if (parsed.job->function.empty()) return 0;
  for (const InlineTest& test : parsed.job->tests) {
    const auto tokens = restyled(test.output.view(), JsonStyle::tokens);
    if (!tokens || restyled(*tokens, JsonStyle::tokens) != tokens) std::abort();
  }
  return 0;
}
