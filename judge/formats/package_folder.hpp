#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "judge/problem/problem_folder.hpp"
#include "judge/yaml/yaml.hpp"

namespace gavel {

/// The folder of another system's package, and the problem that is being read from it. Nobody has vetted it,
/// so every path goes through here, and one that leads out of the package is a UserError.
class PackageFolder {
 public:
  explicit PackageFolder(Problem& problem) : problem(problem), folder_(problem.folder, true) {}

  /// A path of the package, which need not exist.
  std::filesystem::path path(const std::filesystem::path& name, const Place& place = {}) const;
  bool has(const std::filesystem::path& name) const;
  /// A path that must exist.
  std::filesystem::path file(const std::string& name, const Place& place) const {
    return folder_.existing(name, place);
  }

  /// The names of what a folder holds, in order, without hidden files or litter; none if there is no such
  /// folder.
  Words entries(const std::filesystem::path& folder) const;
  /// The same for a folder of programs, where notes and headers are left out too.
  Words programs(const std::filesystem::path& folder) const;

  /// A file or a whole folder, once it is known that no link in it leaves the package.
  std::filesystem::path whole(const std::filesystem::path& name) const;
  /// One of the package's programs. A link in its folder may lead out of the package only to a header that
  /// the problems of a contest share.
  Source program(const std::filesystem::path& name, const std::string& protocol = "",
                 const Place& place = {}) const;

  /// The links in `folder` that lead out of the package to a file that the problems of a contest share. Both
  /// the link and that file have one of `extensions`.
  std::vector<std::filesystem::path> shared_files(const std::filesystem::path& folder,
                                                  const Words& extensions) const;

  /// A YAML file with the problem's constants filled in; a null node if there is no such file.
  yaml::Node yaml(const std::filesystem::path& name) const {
    return folder_.yaml(name, problem.languages.additions.constants, &problem.caveats);
  }
  /// The same, with no constants filled in.
  yaml::Node yaml_as_written(const std::filesystem::path& name) const {
    return folder_.yaml(name, {}, &problem.caveats);
  }

  /// Notes each key of `map` that is not `known` as an error.
  void check_keys(const yaml::Node& map, const Words& known) const;
  /// Notes each of `keys` that `map` has as a caveat, since it has no effect.
  void note_unused_keys(const yaml::Node& map, const Words& keys, const std::string& hint) const;
  /// Returns whether `name` looks like a misspelling of one of `known`, and notes that as an error.
  bool check_spelling(const std::filesystem::path& name, const Words& known) const;

  Problem& problem;

 private:
  void check_links(const std::filesystem::path& top, const std::vector<std::filesystem::path>& allowed) const;

  ProblemFolder folder_;
};

/// Splits at white space, but not within quotes. With `escapes`, a backslash works as in a shell.
Words split_words(const std::string& text, bool escapes = false);

/// The first of `keys` that `map` has a value for; null if there is none.
const yaml::Node* find_any(const yaml::Node& map, const Words& keys);

/// A list's texts, or the words of a single one.
Words words_of(const yaml::Node& node);

}  // namespace gavel
