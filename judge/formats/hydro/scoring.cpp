// Turns subtasks into tests and groups, with the scores and limits that Hydro works out for them.

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "judge/formats/hydro/subtasks.hpp"
#include "judge/formats/online_judge.hpp"

namespace gavel::hydro {
namespace {

constexpr Duration kUsualTime = std::chrono::seconds(1);
constexpr Bytes kUsualMemory = mib(256);

/// Shares what is left of `total` among the parts that state no score. Each gets a whole number, and the last
/// ones get one more.
template <class Part>
void share_out(double total, std::vector<Part>& parts) {
  for (const Part& part : parts) total -= part.score;
  total = std::max(total, 0.0);
  const auto count = static_cast<double>(std::ranges::count(parts, 0.0, &Part::score));
  double index = 0;
  for (Part& part : parts) {
    if (part.score == 0)
      part.score = std::floor(total / count) + (index++ >= count - std::fmod(total, count) ? 1 : 0);
  }
}

template <class Part>
void sort_by_id(std::vector<Part>& parts) {
  if (std::ranges::all_of(parts, [](const Part& part) { return part.id.has_value(); }))
    std::ranges::stable_sort(parts, {}, &Part::id);
}

void inherit_limits(Stated& inner, const Stated& outer) {
  if (inner.time == Duration()) inner.time = outer.time;
  if (inner.memory.count == 0) inner.memory = outer.memory;
}

class GroupMaker {
 public:
  GroupMaker(std::vector<Subtask>& subtasks, const DataFolder& data)
      : subtasks_(subtasks), data_(data), problem_(data.package.problem) {
    for (std::size_t index = 0; index < subtasks.size(); ++index) {
      const std::int64_t id = subtasks[index].id.value_or(static_cast<std::int64_t>(index) + 1);
      if (!indices_.emplace(id, index).second)
        throw UserError(subtasks[index].place, "two subtasks have the id " + std::to_string(id));
      ids_.push_back(id);
    }
  }

  void add_all() {
    for (const std::int64_t id : ids_) group_of(id, 0);
  }

 private:
  /// The number of a subtask's group. It is added, after those that it depends on, if it is new.
  std::size_t group_of(std::int64_t id, std::size_t depth) {
    if (groups_.contains(id)) return groups_.at(id);
    Subtask& subtask = subtasks_[indices_.at(id)];
    if (depth > std::min<std::size_t>(subtasks_.size(), 1000))
      throw UserError(subtask.place, "subtask " + std::to_string(id) + " depends on itself");
    Group group{.name = "subtask-" + std::to_string(id),
                .place = subtask.place,
                .listed = true,
                .rule = subtask.rule};
    for (const yaml::Node& node : subtask.dependencies) {
      if (const std::int64_t needed = node.integer(0, 1'000'000'000); indices_.contains(needed)) {
        group.needs.push_back(group_of(needed, depth + 1));
      } else {
        problem_.errors.push_back({node.place(), "there is no subtask " + node.text() + " to depend on"});
      }
    }
    group.points = points_of(subtask);
    std::vector<Group>& groups = problem_.scoring.groups;
    for (const Case& one : subtask.cases) add_test(one, group, groups.size());
    groups.push_back(std::move(group));
    return groups_[id] = groups.size() - 1;
  }

  double points_of(Subtask& subtask) {
    if (subtask.cases.empty()) throw UserError(subtask.place, "this subtask has no cases");
    if (subtask.rule == Group::Rule::sum) share_out(subtask.score, subtask.cases);
    std::vector<double> worths;
    for (const Case& one : subtask.cases)
      worths.push_back(one.score > 0 || subtask.rule == Group::Rule::sum ? one.score : subtask.score);
    if (subtask.rule == Group::Rule::sum) return std::accumulate(worths.begin(), worths.end(), 0.0);
    if (subtask.rule == Group::Rule::min) {
      worths.push_back(subtask.score);
      return least_worth(worths, subtask.place, problem_);
    }
    if (std::ranges::min(worths) != std::ranges::max(worths))
      throw UserError(subtask.place,
                      "Gavel takes a subtask of the type 'max' only if its cases have the same score");
    if (worths.size() > 1) {
      problem_.caveats.push_back(
          {subtask.place,
           "a case that fails after this subtask has its full score still sets the verdict, "
           "where Hydro may skip it"});
    }
    return worths[0];
  }

  void add_test(const Case& one, const Group& group, std::size_t number) {
    check_test_count(problem_.tests.size() + 1, one.place);
    const auto is_given = [](const std::string& name) { return !name.empty() && name != "/dev/null"; };
    TestSpec test{names_.next(is_given(one.input) ? one.input : ""), one.place, LiteralInput{}};
    if (is_given(one.input)) test.input = FileInput{data_.file(one.input, one.place)};
    if (is_given(one.answer)) {
      test.answer = data_.file(one.answer, one.place);
    } else {
      test.answer_text = "";
    }
    test.groups = {number};
    if (group.rule == Group::Rule::sum) test.points = one.score;
    test.options.worth = test.points.value_or(group.points);
    test.options.time_share = seconds(one.time) / seconds(problem_.limits.cpu);
    test.options.memory_share =
        static_cast<double>(one.memory.count) / static_cast<double>(problem_.limits.memory.count);
    problem_.tests.push_back(std::move(test));
  }

  std::vector<Subtask>& subtasks_;
  const DataFolder& data_;
  Problem& problem_;
  std::vector<std::int64_t> ids_;
  std::map<std::int64_t, std::size_t> indices_;  ///< Of the subtasks, by id.
  std::map<std::int64_t, std::size_t> groups_;   ///< The numbers of the groups made so far, by id.
  TestNames names_;
};

}  // namespace

void add_subtasks(std::vector<Subtask> subtasks, const Stated& usual, const DataFolder& data) {
  Problem& problem = data.package.problem;
  sort_by_id(subtasks);
  share_out(100, subtasks);
  // The problem's limits are the largest that any case has.
  problem.limits.cpu = {};
  problem.limits.memory = {};
  for (Subtask& subtask : subtasks) {
    inherit_limits(subtask, usual);
    inherit_limits(subtask, {.time = kUsualTime, .memory = kUsualMemory});
    sort_by_id(subtask.cases);
    for (Case& one : subtask.cases) {
      inherit_limits(one, subtask);
      problem.limits.cpu = std::max(problem.limits.cpu, one.time);
      problem.limits.memory = std::max(problem.limits.memory, one.memory);
    }
  }
  problem.scoring.has_free_groups = true;
  GroupMaker(subtasks, data).add_all();
}

}  // namespace gavel::hydro
