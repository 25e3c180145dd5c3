#include "judge/farm/worker_problem.hpp"

#include "judge/farm/rules_hash.hpp"
#include "judge/formats/open.hpp"
#include "judge/system/files.hpp"

namespace gavel::farm {
namespace {

/// Where a client's file lies on this machine.
fs::path below(const fs::path& root, const fs::path& name) {
  return name.empty() ? name : root / fs::path(client_path(name)).relative_path();
}

Problem reopen(FileFetcher& fetcher, const Manifest& manifest) {
  const fs::path root = fetcher.lay_out(manifest.files);
  ProblemOverrides overrides = manifest.overrides;
  const bool names_program = overrides.checker && overrides.checker->starts_with('/');
  if (names_program) overrides.checker = below(root, *overrides.checker);
  if (overrides.interactor) overrides.interactor = below(root, *overrides.interactor);
  Problem problem = with_overrides(
      manifest.problem.empty() ? empty_problem(root) : open_problem(below(root, manifest.problem)),
      overrides);
  // The client has sent only the headers that it let the checker reach from its own working folder.
  if (names_program) std::get<Source>(problem.checker).include_root = root;
  if (overrides.interactor) problem.interactor()->include_root = root;
  problem.limits = manifest.limits;
  if (manifest.foreign_tests) {
    problem.tests.clear();
    for (const ManifestTest& listed : manifest.tests)
      problem.tests.push_back({.name = listed.name, .external = true, .options = problem.usual});
  }
  return problem;
}

}  // namespace

WorkerProblem::WorkerProblem(Runtime& runtime, FileFetcher& fetcher, const Manifest& manifest,
                             Progress& progress)
    : fetcher_(fetcher), prepared_(runtime, reopen(fetcher, manifest), progress, TimeLimit::as_it_stands) {
  prepared_.checker();
  std::map<std::string, const TestSpec*> specs;
  for (const TestSpec& spec : prepared_.problem.tests) specs[spec.name] = &spec;
  for (const ManifestTest& listed : manifest.tests) {
    Test& test = tests_.emplace_back(listed.test);
    test.spec = specs[listed.name];
    if (test.spec == nullptr) throw UserError({}, "the problem has no test " + listed.name + " here");
    fetcher.fetch(test.input.hash);
    fetcher.fetch(test.answer.hash);
  }
  if (!manifest.rules.empty() && manifest.rules != rules_hash(prepared_, tests_)) {
    throw UserError({}, "the problem has another checker, other added files or other test options here",
                    "name its files by relative paths, and use the same Gavel everywhere");
  }
}

std::optional<SubmissionResult> WorkerProblem::grade(const JobRecord& job, const std::stop_token& stop) {
  const fs::path root = fetcher_.lay_out(job.files);
  Submission submission = job.submission;
  Source& source = submission.source;
  source.path = below(root, source.path);
  for (fs::path& companion : source.companions) companion = below(root, companion);
  // The client has sent only the files that it let the submission reach.
  if (!source.include_root.empty()) source.include_root = root;
  if (!source.language.empty()) {
    if (const std::string cause = prepared_.builder.unavailable(source); !cause.empty())
      throw UserError({}, cause);
  }
  std::optional<Graded> graded;
  gavel::grade(
      prepared_, tests_, {submission}, Reuse::no, [&](Graded one) { graded = std::move(one); }, stop);
  if (!graded) return std::nullopt;
  if (graded->failure) std::rethrow_exception(graded->failure);
  return std::move(graded->result);
}

Duration WorkerProblem::longest_job() const {
  return std::chrono::minutes(10) +
         20 * tests_.size() * prepared_.problem.passes() * prepared_.problem.limits.wall();
}

}  // namespace gavel::farm
