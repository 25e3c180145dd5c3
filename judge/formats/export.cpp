#include "judge/formats/export.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"

namespace gavel {
namespace {

/// Puts one of Gavel's headers beside the sources, since some systems take no subfolders in a program.
void embed(const std::string& header, SourceFiles& program) {
  const std::string name = "gavel_" + fs::path(header).filename().string();
  for (NamedBlob& file : program.files) {
    std::string text(file.bytes.view());
    for (const std::string& written : {"<" + header + ">", '"' + header + '"'}) {
      if (const std::size_t at = text.find(written); at != std::string::npos)
        text.replace(at, written.size(), '"' + name + '"');
    }
    file.bytes = Blob(std::move(text));
  }
  program.files.push_back({name, read_file(installed("include") / header)});
}

}  // namespace

void ExportedFiles::add_script(const std::string& name, std::string text) {
  add(name, std::move(text));
  files[name].executable = true;
}

void ExportedFiles::add_all(const std::string& folder, const std::vector<Additions::File>& added) {
  const auto& constants = source_.problem.languages.additions.constants;
  for (const auto& [name, path] : added)
    add(folder + "/" + name, with_constants(std::string(read_file(path).view()), constants));
}

void ExportedFiles::add_attachments(const std::string& folder) {
  for (const fs::path& file : source_.problem.attachments) {
    const std::string name = folder + "/" + file.filename().string();
    if (files.contains(name))
      note_loss("all but one of the attachments that are named " + file.filename().string());
    add(name, read_file(file));
  }
}

void ExportedFiles::note_loss(const std::string& what) {
  if (std::ranges::count(losses, what) == 0) losses.push_back(what);
}

SourceFiles ExportedFiles::files_of(const Source& program, bool alone) const {
  SourceFiles own;
  if (!source_.builder.unavailable(program).empty()) {
    const bool is_folder = fs::is_directory(program.path);
    for (const fs::path& file : is_folder ? files_below(program.path) : std::vector{program.path})
      own.files.push_back(
          {is_folder ? file.lexically_relative(program.path) : file.filename(), read_file(file)});
    return own;
  }
  const BuildPlan& plan = source_.builder.plan(program);
  own = plan.files;
  if (!program.tool && !source_.problem.languages.additions.files.empty()) {
    Language language = *plan.language;
    // With a grader, it has no entry point of its own.
    language.entry.clear();
    own = gather(program, language, {.constants = source_.problem.languages.additions.constants});
  }
  for (const std::string& header : own.system_headers) {
    if (alone && fs::path(header).parent_path() == "gavel") embed(header, own);
  }
  return own;
}

void ExportedFiles::add_files(const std::string& folder, const SourceFiles& program) {
  for (const NamedBlob& file : program.files) {
    const std::string name = (fs::path(folder) / file.name).lexically_normal();
    add(name, file.bytes);
    files[name].executable = file.name == "build" || file.name == "run";
  }
}

std::string ExportedFiles::add_program(const std::string& folder, const Source& program, bool alone) {
  const SourceFiles own = files_of(program, alone);
  const bool single = own.files.size() == 1 && !fs::is_directory(program.path);
  const std::string stem = folder + "/" + plain_name(program.path.stem());
  const std::string ending = single ? program.path.extension().string() : "/";
  const auto taken = [&](const std::string& name) {
    const auto next = files.lower_bound(name);
    return next != files.end() && next->first.starts_with(name);
  };
  std::string name = stem + ending;
  for (int copy = 2; taken(name); ++copy) name = fmt::format("{}_{}{}", stem, copy, ending);
  if (single) {
    add(name, own.files[0].bytes);
    return name;
  }
  name.pop_back();
  add_files(name, own);
  return name;
}

Words common_validator_arguments(const TestOptions& options, const Problem& problem, ExportedFiles& out) {
  if (!options.validator_environment.empty() && !problem.validators.empty())
    out.note_loss("the environment variables that validators are given");
  if (!options.unused_validators.empty())
    out.note_loss("validators for some tests alone: each now checks all the tests");
  const auto& all = options.validator_arguments;
  if (all.empty()) return {};
  if (!all.contains("") && problem.validators.size() > 1)
    out.note_loss("arguments for one validator alone: all get them");
  return all.begin()->second;
}

std::string plain_name(std::string name) {
  for (char& c : name)
    c = c == '/' ? '-' : std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '-' ? c : '_';
  return name.empty() || name[0] == '-' ? "_" + name : name;
}

}  // namespace gavel
