#pragma once

#include "judge/formats/cms/test_list.hpp"
#include "judge/formats/package_folder.hpp"

namespace gavel::cms {

/// The file of a task's settings.
struct Settings {
  yaml::Node map;
  /// It is the task.yaml.orig from which task-maker writes task.yaml, and which has other defaults.
  bool is_original = false;

  /// CMS takes the scoring from here, and not from gen/GEN, only if all three keys are there.
  bool states_scoring() const {
    return find_any(map, {"score_type"}) != nullptr && find_any(map, {"score_type_parameters"}) != nullptr &&
           find_any(map, {"n_input"}) != nullptr;
  }
};

/// Adds the graders or stubs and the official solution. It comes after the kind of task is known.
void read_official_solution(const PackageFolder& package, const std::string& task_name);

/// Adds the tests and the validators. If the settings give other tests than `list`, that is emptied.
void read_tests(const PackageFolder& package, const Settings& settings, TestList& list);

/// Puts the tests into groups.
void read_scoring(const PackageFolder& package, const Settings& settings, const TestList& list);

/// Adds the solutions that say what they should get. It comes after the groups are known.
void read_expected_results(const PackageFolder& package);

}  // namespace gavel::cms
