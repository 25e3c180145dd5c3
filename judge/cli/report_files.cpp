#include "judge/cli/report_files.hpp"

#include <algorithm>

#include "judge/system/files.hpp"
#include "judge/toolchain/language.hpp"

namespace gavel::cli {

namespace options {

Option report() { return {"report", "FILE.html", "write the results as one web page"}; }
Option junit() { return {"junit", "FILE.xml", "write the results as JUnit XML"}; }
Option csv() { return {"csv", "FILE", "write a row for each submission, for a spreadsheet"}; }

}  // namespace options

namespace {

/// Whether a file is a source, a test or a problem. A slip such as `gavel judge --csv *.cpp` must not
/// overwrite one.
bool is_source_or_test(const fs::path& file) {
  Words extensions{".zip", ".in", ".ans", ".yaml"};
  for (const Language& language : load_languages())
    extensions.insert(extensions.end(), language.extensions.begin(), language.extensions.end());
  return std::ranges::find(extensions, file.extension().string()) != extensions.end();
}

void check(const fs::path& file, const std::string& option) {
  const auto refuse = [&](const std::string& why) {
    throw UserError({"--" + option}, "'" + file.string() + "' " + why, "name the file to write");
  };
  std::error_code unseen;
  if (!file.has_filename() || fs::is_directory(file, unseen)) refuse("is a folder");
  if (fs::exists(file, unseen) && is_source_or_test(file)) refuse("would be overwritten");
  if (fs::exists(file, unseen) && ::access(file.c_str(), W_OK) != 0) refuse("cannot be written");
  if (fs::is_other(file, unseen)) return;
  // The file is written under another name and then renamed, so its folder must be writable too.
  fs::path folder = fs::weakly_canonical(fs::absolute(file), unseen).parent_path();
  while (!folder.empty() && !fs::exists(folder, unseen)) folder = folder.parent_path();
  if (!fs::is_directory(folder, unseen) || ::access(folder.c_str(), W_OK) != 0) refuse("cannot be written");
}

}  // namespace

void check_report_files(const Arguments& arguments) {
  for (const Option& option : {options::report(), options::junit(), options::csv()}) {
    for (const std::string& file : arguments.all(option.name)) check(file, option.name);
  }
}

void write_report_file(const Arguments& arguments, const std::string& option,
                       const std::function<std::string()>& make) {
  if (const auto file = arguments.text(option)) save_file(*file, make());
}

}  // namespace gavel::cli
