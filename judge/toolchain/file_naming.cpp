#include "judge/toolchain/file_naming.hpp"

#include <algorithm>

#include "checkers/text.hpp"
#include "judge/system/file_names.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/java_classes.hpp"
#include "judge/toolchain/project.hpp"

namespace gavel {
namespace {

/// Class names and includes give files their names, so those may be ones that no folder can hold.
void check_names(const std::vector<NamedBlob>& files, const Place& place) {
  std::vector<fs::path> names;
  names.reserve(files.size());
  for (const NamedBlob& file : files) names.push_back(fs::path(file.name).lexically_normal());
  std::ranges::sort(names);
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::string& name = names[index].native();
    if (!is_usable_name(name))
      throw UserError(place, "no file can have the name '" + printable(name, 60) + "'");
    if (index + 1 < names.size() && is_within(names[index + 1], names[index]))
      throw UserError(place, "two of its files would have the name " + name, "keep only one");
  }
}

}  // namespace

SourceFiles name_files(const std::map<fs::path, Blob>& files, const std::vector<fs::path>& sources,
                       const fs::path& folder, const Language& language, const Place& place) {
  fs::path top = sources.empty() ? folder : sources.front().parent_path();
  for (const auto& file : files) {
    while (!is_within(file.first, top)) top = top.parent_path();
  }
  SourceFiles result;
  for (const auto& [file, bytes] : files) {
    fs::path name = file.lexically_relative(top);
    const bool is_main = !sources.empty() && file == sources.front();
    const bool is_source = std::ranges::find(sources, file) != sources.end();
    if (is_main && !language.main_name.empty()) name.replace_filename(language.main_name);
    if (is_source) name = usual_name(name);
    if (is_main && !has_extension(name, language.extensions)) name += language.extensions.front();
    if (is_source && language.imports == Imports::java) {
      const JavaClasses classes = find_java_classes(bytes.view(), name.stem());
      if (!classes.public_class.empty()) name.replace_filename(classes.public_class + ".java");
      if (is_main) {
        result.main_class = classes.main;
        result.cannot_start = classes.cannot_start;
      }
    }
    // Hidden files are not collected from the compiler's folder.
    if (is_main && name.filename().native().starts_with('.'))
      name.replace_filename("_" + name.filename().string());
    // As an argument such a name would be taken for an option, or for a file of options.
    if (name.native().starts_with('-') || name.native().starts_with('@')) name = "." / name;
    // The compiler's own product has this name.
    if (name == "program") continue;
    if (!language.keep_sources && *name.begin() == "program") name = "_" + name.native();
    if (is_main) result.main = name;
    if (is_source) result.sources.push_back(name);
    result.files.push_back({name, bytes});
  }
  check_names(result.files, place);
  return result;
}

}  // namespace gavel
