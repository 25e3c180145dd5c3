#include "judge/grading/output_only.hpp"

#include <algorithm>

#include "judge/grading/evidence.hpp"
#include "judge/system/files.hpp"

namespace gavel {
namespace {

/// The file for the test `name`, named NAME, output_NAME or by the last part of NAME; empty if there is none.
fs::path output_for(const fs::path& path, const std::string& name) {
  for (const std::string& stem : {name, fs::path(name).filename().string(), "output_" + name}) {
    for (const char* extension : {".out", ".ans", ".txt"}) {
      fs::path file = path.filename() == stem + extension ? path : path / (stem + extension);
      // Links are not followed, since one could lead to the test's answer file.
      if (fs::is_regular_file(fs::symlink_status(file)) &&
          is_within(fs::canonical(file), fs::canonical(path)))
        return file;
    }
  }
  return {};
}

}  // namespace

bool holds_outputs(const Problem& problem, const fs::path& path) {
  return problem.output_only() && std::ranges::any_of(problem.tests, [&](const TestSpec& test) {
           return !output_for(path, test.name).empty();
         });
}

TestResult judge_output(const PreparedProblem& prepared, const fs::path& path, const Test& test) {
  const fs::path file = output_for(path, test.name());
  if (file.empty()) return {.verdict = Verdict::WA, .message = "there is no file " + test.name() + ".out"};
  const Bytes limit = prepared.problem.limits.output;
  if (fs::file_size(file) > limit.count)
    return {.verdict = Verdict::OLE, .message = "the file is larger than " + to_text(limit)};
  Blob output;
  try {
    output = as_test_data(prepared.problem, read_file(file), file);
  } catch (const UserError& error) {
    return {.verdict = Verdict::WA, .message = error.what()};
  }
  const Blob answer = test.answer.load(prepared.runtime.cache);
  const TestOptions& options = test.spec->options;
  const Judgement judgement =
      prepared.checker().check(test.input.load(prepared.runtime.cache), output, answer, &options);
  return {.verdict = judgement.verdict,
          .message = judgement.message,
          .evidence = pack_evidence({output.view(), answer.view()}, judgement.verdict,
                                    prepared.checker().comparison(options)),
          .fraction = judgement.fraction,
          .points = judgement.points};
}

}  // namespace gavel
