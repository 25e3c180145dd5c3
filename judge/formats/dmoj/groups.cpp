// A batch earns what its worst case does. Other cases are added up, and those that stand together make one
// group. After a failure that is worth no points DMOJ runs nothing more, so all later groups need that group.

#include "judge/formats/dmoj/groups.hpp"

#include <algorithm>
#include <optional>

#include "judge/formats/online_judge.hpp"

namespace gavel::dmoj {
namespace {

Group group_of_batch(const Item& batch, const std::vector<std::size_t>& earlier_batches, Problem& problem) {
  Group group{
      .name = "batch-" + std::to_string(earlier_batches.size() + 1), .place = batch.place, .listed = true};
  std::vector<double> worths;
  for (const Case& one : batch.cases) worths.push_back(one.points);
  group.points = least_worth(worths, batch.place, problem);
  for (const std::size_t number : batch.dependencies) group.needs.push_back(earlier_batches.at(number - 1));
  if (group.points == 0 && !group.needs.empty()) {
    problem.caveats.push_back(
        {batch.place,
         "if a batch that this one depends on fails, the later tests earn nothing, where DMOJ "
         "goes on with them"});
  }
  return group;
}

}  // namespace

void make_groups(const std::vector<Item>& items, Problem& problem) {
  std::vector<Group>& groups = problem.scoring.groups;
  problem.scoring.has_free_groups = true;
  std::vector<std::size_t> batches;
  std::optional<std::size_t> last_without_points;
  std::size_t next_test = 0;
  std::size_t first_number = 0;
  const Item* before = nullptr;
  for (const Item& item : items) {
    const double points = item.cases[0].points;
    const bool joins = before != nullptr && !before->is_batch && !item.is_batch &&
                       (before->cases[0].points == 0) == (points == 0);
    before = &item;
    if (joins) {
      groups.back().name = "cases-" + std::to_string(first_number) + "-" + std::to_string(next_test + 1);
      groups.back().points += points;
    } else {
      first_number = next_test + 1;
      groups.push_back(item.is_batch ? group_of_batch(item, batches, problem)
                                     : Group{.name = "case-" + std::to_string(first_number),
                                             .place = item.place,
                                             .points = points,
                                             .listed = true,
                                             .rule = points > 0 ? Group::Rule::sum : Group::Rule::all});
      std::vector<std::size_t>& needs = groups.back().needs;
      if (last_without_points && std::ranges::count(needs, *last_without_points) == 0)
        needs.push_back(*last_without_points);
      if (groups.back().points == 0) last_without_points = groups.size() - 1;
      if (item.is_batch) batches.push_back(groups.size() - 1);
    }
    for (std::size_t count = 0; count < item.cases.size(); ++count) {
      TestSpec& test = problem.tests.at(next_test++);
      test.groups = {groups.size() - 1};
      if (!item.is_batch) test.points = points;
    }
  }
}

}  // namespace gavel::dmoj
