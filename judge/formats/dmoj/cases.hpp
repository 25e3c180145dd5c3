#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "judge/formats/dmoj/scope.hpp"

namespace gavel::dmoj {

/// The file names that a case gives, each with the place where it does. A name that is not given is empty.
struct Case {
  Scope scope;
  std::string input;
  std::string answer;
  Place input_place;
  Place answer_place;
  double points = 0;
};

/// An item of `test_cases`: a batch, or a single case.
struct Item {
  Place place;
  bool is_batch = false;
  std::vector<Case> cases;
  std::vector<std::size_t> dependencies;  ///< The numbers of batches, from 1.
};

/// The keys that bear on a single case, and that it may inherit.
const Words& case_keys();

/// The items of a list of cases.
std::vector<Item> listed_items(const yaml::Node& list, const Scope& root, const PackageFolder& package);

/// The items that the patterns of `test_cases`, or DMOJ's usual ones, find among the `names` of an archive.
std::vector<Item> matched_items(const Words& names, const Scope& root, const PackageFolder& package);

}  // namespace gavel::dmoj
