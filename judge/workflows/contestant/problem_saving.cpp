#include "judge/workflows/contestant/problem_saving.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "checkers/text.hpp"
#include "judge/problem/problem.hpp"
#include "judge/system/files.hpp"
#include "judge/system/new_files.hpp"
#include "judge/yaml/emit.hpp"

namespace gavel {
namespace {

/// Turns "G. Castle Defense" into "G-Castle-Defense". Of ASCII only letters and digits stay, so the name is
/// no path, no option and not hidden.
std::string folder_name_for(std::string_view name) {
  constexpr std::size_t kLongest = 60;
  std::string folder;
  while (!name.empty() && folder.size() < kLongest) {
    const auto [code, size] = detail::first_character(name);
    const bool is_mark = (code >= 0x2000 && code <= 0x206F) || (code >= 0x3000 && code <= 0x301F) ||
                         (code >= 0xFF00 && code <= 0xFF0F) || code == 0xFF1A || code == 0xFFFD;
    const bool stays = code < 0x80 ? std::isalnum(static_cast<int>(code)) != 0
                                   : size > 0 && code >= 0xC0 && !is_mark && !detail::needs_escape(code);
    if (stays) {
      folder += name.substr(0, size);
    } else if (code != '\'' && !folder.empty() && folder.back() != '-') {
      folder += '-';
    }
    name.remove_prefix(std::max<std::size_t>(size, 1));
  }
  if (folder.ends_with('-')) folder.pop_back();
  return folder.empty() || folder == kFindingsFolder ? "problem" : folder;
}

std::string comment_line(std::string_view text) {
  return text.empty() ? "" : "# " + printable(text, 500) + "\n";
}

/// The comments with which gavel.yaml begins. They tell the problem from others of the same name.
std::string heading_of(const companion::Message& message) {
  return comment_line(message.group) + comment_line(message.url);
}

std::string settings_of(const companion::Message& message, const std::vector<std::string>& notes) {
  using yaml::Value;
  Value settings;
  settings.add("name", Value::text(printable(message.name, 200)));
  if (message.time_limit) {
    const auto milliseconds = message.time_limit->count() / 1000;
    settings.add("time_limit",
                 Value::word(milliseconds % 1000 == 0 ? std::to_string(milliseconds / 1000) + "s"
                                                      : std::to_string(milliseconds) + "ms"));
  }
  if (message.memory_limit)
    settings.add("memory_limit", Value::word(std::to_string(message.memory_limit->count >> 20) + "MiB"));
  Value files = Value::one_line_map();
  if (!message.input_file.empty()) files.add("input", Value::text(message.input_file));
  if (!message.output_file.empty()) files.add("output", Value::text(message.output_file));
  if (!files.empty()) settings.add("files", std::move(files));
  std::string text = heading_of(message) + settings.document();
  for (const std::string& note : notes) text += comment_line("Note: " + note + ".");
  return text;
}

/// The samples of an interactive problem show one dialogue, and no solution can be judged on them.
std::map<std::string, std::string> sample_files_of(const companion::Message& message) {
  std::map<std::string, std::string> files;
  for (std::size_t index = 0; index < message.samples.size(); ++index) {
    const auto& [input, output] = message.samples[index];
    const std::string stem = "sample-" + std::to_string(index + 1);
    if (message.interactive) {
      files[stem + ".dialogue"] =
          "The judge writes:\n" + clean_text(input) + "\nThe solution writes:\n" + clean_text(output);
      continue;
    }
    files[stem + ".in"] = clean_text(input);
    if (!output.empty()) files[stem + ".ans"] = clean_text(output);
  }
  return files;
}

/// Whether the problem was saved in `folder` before. Its user may have added to gavel.yaml since.
bool holds_problem(const fs::path& folder, const std::string& heading,
                   const std::map<std::string, std::string>& samples) {
  const auto text_of = [&](const std::string& name) {
    std::error_code unreachable;
    const bool readable =
        fs::is_regular_file(folder / name, unreachable) && ::access((folder / name).c_str(), R_OK) == 0;
    return readable ? std::optional(clean_text(read_file(folder / name).view())) : std::nullopt;
  };
  const std::optional<std::string> settings = text_of(kProblemFile);
  return settings && settings->find(heading) != std::string::npos &&
         std::ranges::all_of(samples, [&](const auto& file) { return text_of(file.first) == file.second; });
}

}  // namespace

SavedProblem save_problem(const companion::Message& message) {
  SavedProblem saved{message.name,       message.url,          {},           true, message.samples.size(),
                     message.time_limit, message.memory_limit, message.notes};
  if (message.interactive)
    saved.notes.emplace_back(
        "it is interactive, so its samples are no tests; play the judge's part with 'gavel run'");
  std::map<std::string, std::string> texts = sample_files_of(message);
  const std::string name = folder_name_for(message.name);
  // Making the folder claims it, since that fails if anything has the name, even a link that leads nowhere.
  for (std::size_t copy = 1;; ++copy) {
    saved.folder = copy == 1 ? name : name + "-" + std::to_string(copy);
    if (::mkdir(saved.folder.c_str(), 0777) == 0) break;
    checked(errno == EEXIST ? 0 : -1, "cannot make the folder " + saved.folder.string());
    if (holds_problem(saved.folder, heading_of(message), texts)) {
      saved.is_new = false;
      return saved;
    }
  }
  texts[kProblemFile] = settings_of(message, saved.notes);
  NewFiles files;
  for (const auto& file : texts) files[file.first] = {[&file] { return Blob::borrowed(file.second); }};
  try {
    write_files(saved.folder, files);
  } catch (const std::system_error&) {
    ::rmdir(saved.folder.c_str());
    throw;
  }
  return saved;
}

}  // namespace gavel
