#include "judge/grading/result_store.hpp"

#include <sys/utsname.h>

namespace gavel {
namespace {

constexpr std::size_t kFields = 6;

std::string key_of(const Test& test) {
  return test.input.hash.substr(0, 32) + test.answer.hash.substr(0, 32);
}

}  // namespace

ResultStore::ResultStore(Workbench& bench, const Checker& checker, const Plan& plan) : cache_(bench.cache) {
  const Problem& problem = bench.problem;
  const Limits limits = plan.limits(problem.limits);
  utsname machine{};
  ::uname(&machine);
  Key key("results");
  key.add(plan.key)
      .add(checker.key())
      .add({problem.input_file, problem.output_file, machine.nodename, machine.release});
  key.add(limits.cpu.count()).add(limits.memory.count).add(limits.output.count);
  key_ = key.hash();

  const Words fields = cache_.recall(key_).value_or(Words());
  for (std::size_t at = 0; at + kFields <= fields.size(); at += kFields) {
    const auto number = [&](std::size_t offset) { return std::stoull(fields[at + offset]); };
    results_[fields[at]] = {"",
                            static_cast<Verdict>(number(1)),
                            Duration(number(2)),
                            Duration(number(3)),
                            Bytes{number(4)},
                            fields[at + 5],
                            true};
  }
}

const TestResult* ResultStore::find(const Test& test) const {
  const auto found = results_.find(key_of(test));
  return found == results_.end() ? nullptr : &found->second;
}

void ResultStore::add(const Test& test, const TestResult& result) {
  if (result.verdict == Verdict::JE || result.verdict == Verdict::SKIP) return;
  results_[key_of(test)] = result;
  changed_ = true;
}

void ResultStore::save() {
  if (!changed_) return;
  Words fields;
  for (const auto& [key, result] : results_) {
    fields.insert(fields.end(),
                  {key, std::to_string(static_cast<int>(result.verdict)), std::to_string(result.cpu.count()),
                   std::to_string(result.wall.count()), std::to_string(result.memory.count), result.message});
  }
  cache_.remember(key_, fields);
}

}  // namespace gavel
