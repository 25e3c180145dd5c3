#include "judge/grading/result_store.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "judge/grading/record.hpp"

namespace gavel {
namespace {

std::string key_of(const Test& test) {
  return test.input.hash.substr(0, 32) + test.answer.hash.substr(0, 32) +
         key_of(test.spec->options).substr(0, 16);
}

/// Covers all that a result depends on, apart from the test and the time limit.
Hash results_key(const PreparedProblem& prepared, const BuildPlan& plan) {
  const Problem& problem = prepared.problem;
  utsname machine{};
  ::uname(&machine);
  Key key("results");
  key.add(plan.key).add(prepared.checker().key()).add(problem.exact_bytes ? 1 : 0);
  key.add({problem.input_file, problem.output_file, machine.nodename, machine.release});

  // The stated memory limit counts as well as the language's own, since it sets the size of a JVM's heap.
  const Limits limits = plan.limits(problem.limits);
  key.add(problem.limits.memory.count).add(limits.memory.count);
  key.add(limits.output.count).add(limits.folder.count).add(limits.grace.count());

  const Language& language = *plan.language;
  key.add(language.many_processes || plan.files.forks ? 1 : 0).add(language.out_of_memory);
  key.add(plan.tools->readable).add(plan.tools->path);

  // The plan covers the bytes of the files that the problem adds, but not that they are in the working
  // folder.
  const Additions& additions = problem.languages.additions;
  key.add(additions.graders ? 1 : 0);
  for (const Additions::File& file : additions.files_for(language)) key.add(file.name);
  key.add(expected_messages(problem));
  key.add(problem.data_files_in_working_folder ? 1 : 0).add(problem.checker_sees_submission ? 1 : 0);
  return key.hash();
}

std::uint64_t this_process() {
  static const std::uint64_t start = std::chrono::system_clock::now().time_since_epoch().count();
  return start;
}

}  // namespace

void ResultStore::entry_fields(Record& record, Entry& entry) {
  record.field("test", entry.test);
  record.field("time_limit", entry.time);
  record.field("overtime", entry.overtime);
  test_result_fields(record, entry.result);
}

void ResultStore::stored_fields(Record& record, Stored& stored) {
  record.field("process", stored.process);
  record.list("results", stored.entries, entry_fields);
}

ResultStore::ResultStore(const PreparedProblem& prepared, const BuildPlan& plan, Duration time,
                         double overtime)
    : cache_(prepared.runtime.cache), time_(time), overtime_(overtime), key_(results_key(prepared, plan)) {
  if (const auto known = cache_.recall(key_)) stored_ = Record::unpack(known->at(0), stored_fields);
  const bool is_earlier = std::exchange(stored_.process, this_process()) != this_process();
  for (std::size_t index = 0; index < stored_.entries.size(); ++index) {
    stored_.entries[index].result.reused |= is_earlier;
    places_[stored_.entries[index].test] = index;
  }
}

std::optional<TestResult> ResultStore::find(const Test& test) const {
  const auto found = places_.find(key_of(test));
  if (found == places_.end()) return std::nullopt;
  const Entry& entry = stored_.entries[found->second];
  const TestResult& result = entry.result;
  const Limits stricter{std::min(time_, entry.time)};
  const bool in_time =
      result.verdict != Verdict::TLE && result.cpu <= stricter.cpu && result.wall <= stricter.wall();
  if (!in_time && (entry.time != time_ || entry.overtime != overtime_)) return std::nullopt;
  return result;
}

void ResultStore::add(const Test& test, const TestResult& result) {
  if (result.verdict == Verdict::JE || result.verdict == Verdict::SKIP) return;
  const auto [place, is_new] = places_.try_emplace(key_of(test), stored_.entries.size());
  if (is_new) stored_.entries.emplace_back();
  stored_.entries[place->second] = {place->first, time_, overtime_, result};
  changed_ = true;
}

void ResultStore::save() const { cache_.remember(key_, {Record::pack(stored_, stored_fields)}); }

}  // namespace gavel
