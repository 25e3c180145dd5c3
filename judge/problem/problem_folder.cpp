#include "judge/problem/problem_folder.hpp"

#include "checkers/builtin.hpp"
#include "checkers/suggestion.hpp"
#include "judge/system/files.hpp"

namespace gavel {

fs::path ProblemFolder::existing(const std::string& name, const Place& place) const {
  fs::path path = (folder_ / name).lexically_normal();
  std::error_code error;
  if (!name.empty() && fs::exists(path, error)) return path;
  Words nearby;
  for (const fs::path& other : fs::directory_iterator(fs::absolute(path, error).parent_path(), error)) {
    nearby.push_back(fs::path(name).replace_filename(other.filename()));
  }
  std::string hint = suggestion(name, nearby);
  if (!hint.ends_with('?')) hint = name.find('\\') == std::string::npos ? "" : "write paths with '/'";
  throw UserError(place, "there is no file '" + name + "'", hint);
}

Source ProblemFolder::program(const std::string& name, const Place& place) const {
  const fs::path path = existing(name, place);
  const fs::path folder = fs::canonical(folder_.empty() ? "." : folder_);
  const fs::path real = fs::canonical(path);
  return {path, is_within(real, folder) && folder != "/" ? folder : real.parent_path(), true};
}

CheckerSpec ProblemFolder::checker(const std::string& name, const Place& place) const {
  try {
    if (const auto comparison = parse_comparison(name)) return *comparison;
  } catch (const UserError& error) {
    throw UserError(place, error.diagnostic().message, error.diagnostic().hint);
  }
  if (!fs::path(name).has_extension() || name.find(':') != std::string::npos) {
    std::error_code error;
    if (name.empty() || !fs::exists(folder_ / name, error)) {
      throw UserError(place, "'" + name + "' is neither a built-in checker nor a file",
                      suggestion(name, comparison_names()));
    }
  }
  return program(name, place);
}

}  // namespace gavel
