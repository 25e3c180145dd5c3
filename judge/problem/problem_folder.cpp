#include "judge/problem/problem_folder.hpp"

#include "checkers/builtin.hpp"
#include "checkers/suggestion.hpp"
#include "judge/system/files.hpp"

namespace gavel {

bool has_entry(const fs::path& path) {
  std::error_code unreachable;
  return fs::exists(fs::symlink_status(path, unreachable));
}

ProblemFolder::ProblemFolder(fs::path folder, bool closed)
    : folder_(std::move(folder)), bound_(closed ? fs::canonical(folder_) : fs::path()) {}

fs::path ProblemFolder::confined(const fs::path& path, const Place& place) const {
  if (bound_.empty() || path.empty()) return path;
  std::error_code error;
  const bool is_plain_entry = path.filename() != ".." && !fs::is_symlink(path, error);
  if (is_plain_entry && inside_.contains(path.parent_path())) return path;
  fs::path real = fs::weakly_canonical(fs::absolute(path), error);
  // A link that leads nowhere is judged by where it points.
  if (!error && fs::is_symlink(fs::symlink_status(real))) real = real.parent_path() / fs::read_symlink(real);
  if (!error && is_within(real, bound_)) {
    if (is_plain_entry && is_within(real.parent_path(), bound_) && path.has_filename() &&
        path.filename() != ".")
      inside_.insert(path.parent_path());
    return path;
  }
  const Place at = place.file.empty() ? Place{path} : place;
  const std::string what =
      place.file.empty() ? "this" : "'" + path.lexically_proximate(folder_).string() + "'";
  if (error) throw UserError(at, what + " cannot be followed: " + error.message());
  if (!fs::exists(real, error))
    throw UserError(at, what + " leads out of the package, to " + real.lexically_normal().string() +
                            ", which is not there");
  throw UserError(at, what + " leads out of the package and is refused",
                  "if you trust it, copy its target in, as 'cp -rL' does");
}

yaml::Node ProblemFolder::yaml(const fs::path& name, const std::map<std::string, std::string>& constants,
                               std::vector<Diagnostic>* repeats) const {
  const fs::path file = confined((folder_ / name).lexically_normal(), {});
  if (!has_entry(file)) return yaml::parse("", file);
  if (std::error_code unreachable; !fs::exists(file, unreachable))
    throw UserError({file}, "this is a link to a file that is not there");
  if (!fs::is_regular_file(file)) throw UserError({file}, "this is not a file");
  yaml::check_size(fs::file_size(file), file);
  const std::string text = with_constants(std::string(read_file(file).view()), constants);
  return repeats == nullptr ? yaml::parse(text, file) : yaml::parse_as_python(text, file, *repeats);
}

fs::path ProblemFolder::existing(const std::string& name, const Place& place) const {
  fs::path path = confined((folder_ / name).lexically_normal(), place);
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
