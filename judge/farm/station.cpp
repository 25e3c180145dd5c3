#include "judge/farm/station.hpp"

#include "judge/formats/open.hpp"
#include "judge/problem/gavel_yaml.hpp"
#include "judge/system/files.hpp"

namespace gavel::farm {
namespace {

fs::path below(const fs::path& root, const fs::path& name) {
  return name.empty() ? name : root / fs::path(bundle_name(name)).relative_path();
}

Problem reopen(Depot& depot, const Manifest& manifest, const ApplyOverrides& apply) {
  const fs::path root = depot.lay_out(manifest.files);
  Problem problem =
      manifest.problem.empty() ? empty_problem(root) : open_problem(below(root, manifest.problem));
  problem = apply(std::move(problem), manifest.overrides, root);
  problem.limits = manifest.limits;
  if (manifest.overrides.contains("tests")) {
    problem.tests.clear();
    for (const std::string& name : manifest.test_names)
      problem.tests.push_back({.name = name, .foreign = true});
  }
  return problem;
}

}  // namespace

Station::Station(Depot& depot, Manifest manifest, const ApplyOverrides& apply, Sandbox sandbox,
                 Progress& progress)
    : depot_(depot),
      runtime_(sandbox, 1),
      prepared_(runtime_, reopen(depot, manifest, apply), progress, TimeLimit::as_it_stands),
      tests_(std::move(manifest.tests)) {
  prepared_.checker();
  std::map<std::string, const TestSpec*> specs;
  for (const TestSpec& spec : prepared_.problem.tests) specs[spec.name] = &spec;
  for (std::size_t index = 0; index < tests_.size(); ++index) {
    Test& test = tests_[index];
    const std::string& name = manifest.test_names.at(index);
    test.spec = specs[name];
    if (test.spec == nullptr) throw UserError({}, "the problem has no test " + name + " here");
    depot.fetch(test.input.hash);
    depot.fetch(test.answer.hash);
  }
}

SubmissionResult Station::grade(const Parcel& parcel) {
  const fs::path root = depot_.lay_out(parcel.files);
  Submission submission = parcel.submission;
  submission.source.path = below(root, submission.source.path);
  // All that was sent is the submission's own.
  if (!submission.source.reach.empty()) submission.source.reach = root;
  if (!submission.source.language.empty()) {
    if (const std::string cause = prepared_.builder.unavailable(submission.source); !cause.empty())
      throw UserError({}, cause);
  }
  Graded graded;
  gavel::grade(prepared_, tests_, {submission}, Reuse::no, [&](Graded one) { graded = std::move(one); });
  if (graded.failure) std::rethrow_exception(graded.failure);
  return std::move(graded.result);
}

Duration Station::longest_job() const {
  return std::chrono::minutes(10) + 20 * tests_.size() * prepared_.problem.limits.wall();
}

}  // namespace gavel::farm
