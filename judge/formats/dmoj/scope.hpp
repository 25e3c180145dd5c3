#pragma once

#include <string>
#include <vector>

#include "judge/formats/package_folder.hpp"

namespace gavel::dmoj {

/// A map of init.yml with the maps around it, from which it inherits the keys that it lacks.
class Scope {
 public:
  explicit Scope(const yaml::Node& root) : maps_{root} {}

  Scope with(const yaml::Node& inner) const;
  const yaml::Node& own() const { return maps_.back(); }

  /// The nearest value of `key`, in which `-` may stand for `_`. Null if there is none, or if that is null.
  const yaml::Node* find(const std::string& key) const;
  /// Throws UserError where `find` gives null.
  const yaml::Node& at(const std::string& key) const;
  bool is_true(const std::string& key) const;

  /// Notes each of its own keys that is not `known` in either spelling.
  void check_keys(const PackageFolder& package, Words known) const;

 private:
  std::vector<yaml::Node> maps_;
};

/// Whether Python takes the value for true, once it is read as YAML 1.1.
bool truth_of(const yaml::Node& node);

/// What Python's `str` makes of the value, once it is read as YAML 1.1: `no` gives "False", and `0x10` "16".
std::string python_text(const yaml::Node& node);

/// Throws UserError for a key, at any depth, whose value DMOJ would run as Python.
void refuse_python_keys(const yaml::Node& node);

}  // namespace gavel::dmoj
