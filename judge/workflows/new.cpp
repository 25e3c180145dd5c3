#include "judge/workflows/new.hpp"

#include <fmt/core.h>

#include <array>
#include <random>

#include "judge/problem/contest.hpp"
#include "judge/problem/problem.hpp"
#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"
#include "judge/system/new_files.hpp"
#include "judge/yaml/quote.hpp"

namespace gavel {
namespace {

/// A random one, of version 4.
std::string new_uuid() {
  std::random_device random;
  std::array<unsigned, 8> parts{};
  for (unsigned& part : parts) part = random() & 0xFFFFU;
  return fmt::format("{:04x}{:04x}-{:04x}-4{:03x}-{:04x}-{:04x}{:04x}{:04x}", parts[0], parts[1], parts[2],
                     parts[3] >> 4U, 0x8000U | parts[4] >> 2U, parts[5], parts[6], parts[7]);
}

/// Adds the files of a problem, with `start` before their names.
void add_from_templates(const Words& templates, const std::string& start, NewFiles& files) {
  for (const std::string& name : templates) {
    const fs::path source = installed("share/gavel/templates") / name;
    for (const fs::path& file : files_below(source)) {
      std::string text(read_file(file).view());
      if (file.filename() == kProblemFile) {
        text.insert(
            0, "# yaml-language-server: $schema=" + installed("share/gavel/gavel.schema.json").string() +
                   "\n" + "uuid: " + new_uuid() + "  # tells this problem from all others, so keep it\n");
      }
      files[start + file.lexically_relative(source).string()] = {[text] { return Blob(text); }};
    }
  }
}

std::vector<fs::path> write_into_vacant(const fs::path& folder, const NewFiles& files) {
  if (!is_vacant(folder))
    throw UserError({folder}, "this is there already, and nothing was written", "choose another name");
  write_files(folder, files);
  return files_below(folder);
}

}  // namespace

std::vector<fs::path> write_new_problem(const fs::path& folder, const Words& templates) {
  NewFiles files;
  add_from_templates(templates, "", files);
  return write_into_vacant(folder, files);
}

std::vector<fs::path> write_new_contest(const fs::path& folder, const Words& problems,
                                        const Words& templates) {
  NewFiles files;
  std::string list;
  for (const std::string& name : problems) {
    if (name.empty() || name.starts_with('.') || name.find('/') != std::string::npos || name == kContestFile)
      throw UserError({}, "'" + name + "' cannot be the name of a problem's folder",
                      "give a plain name, such as sums");
    if (files.contains(name + "/" + kProblemFile)) throw UserError({}, "'" + name + "' is named twice");
    add_from_templates(templates, name + "/", files);
    list += "  " + yaml::quoted(name) + ": {weight: 1}\n";
  }
  const std::string title = (fs::absolute(folder) / "").lexically_normal().parent_path().filename();
  const Blob text("title: " + yaml::quoted(title) + "\n" +
                  std::string(read_file(installed("share/gavel/templates") / kContestFile).view()) + list);
  files[kContestFile] = {[text] { return Blob(text); }};
  return write_into_vacant(folder, files);
}

}  // namespace gavel
