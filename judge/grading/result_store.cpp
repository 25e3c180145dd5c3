#include "judge/grading/result_store.hpp"

#include <sys/utsname.h>

namespace gavel {
namespace {

constexpr std::size_t kFields = 4;

std::string key_of(const Test& test) {
  return test.input.hash.substr(0, 32) + test.answer.hash.substr(0, 32) +
         key_of(test.spec->options).substr(0, 16);
}

const std::string& this_session() {
  static const std::string session =
      std::to_string(std::chrono::system_clock::now().time_since_epoch().count());
  return session;
}

}  // namespace

ResultStore::ResultStore(const PreparedProblem& prepared, const BuildPlan& plan, Duration time,
                         double patience)
    : cache_(prepared.runtime.cache),
      time_(time),
      timing_(std::to_string(time.count()) + " " + std::to_string(patience)) {
  const Problem& problem = prepared.problem;
  const Limits limits = plan.limits(problem.limits);
  utsname machine{};
  ::uname(&machine);
  Key key("results");
  key.add(plan.key)
      .add(prepared.checker().key())
      .add({problem.input_file, problem.output_file, machine.nodename, machine.release});
  key_ = key.add(limits.memory.count).add(limits.output.count).hash();

  const Words fields = cache_.recall(key_).value_or(Words());
  for (std::size_t at = 0; at + kFields <= fields.size(); at += kFields)
    results_[fields[at]] = {fields[at + 1], fields[at + 2], fields[at + 3]};
}

std::optional<TestResult> ResultStore::find(const Test& test) const {
  const auto found = results_.find(key_of(test));
  if (found == results_.end()) return std::nullopt;
  TestResult result = unpack_test(found->second.packed);
  const bool in_time =
      result.verdict != Verdict::TLE && result.cpu <= time_ && result.wall <= Limits{time_}.wall();
  if (!in_time && found->second.timing != timing_) return std::nullopt;
  result.reused = found->second.session != this_session();
  return result;
}

void ResultStore::add(const Test& test, const TestResult& result) {
  if (result.verdict == Verdict::JE || result.verdict == Verdict::SKIP) return;
  results_[key_of(test)] = {timing_, this_session(), pack(result)};
  changed_ = true;
}

void ResultStore::save() const {
  if (!changed_) return;
  Words fields;
  for (const auto& [key, entry] : results_)
    fields.insert(fields.end(), {key, entry.timing, entry.session, entry.packed});
  cache_.remember(key_, fields);
}

}  // namespace gavel
