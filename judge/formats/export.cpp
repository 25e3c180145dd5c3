#include "judge/formats/export.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"

namespace gavel {
namespace {

/// Puts one of Gavel's headers beside the sources, since BAPCtools takes no subfolders in a program.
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

/// Gives `group`, which shows the result of `tally`, the rule and the points that come nearest.
void flatten_tally(const Problem& problem, const Tally& tally, Group& group, Draft& draft) {
  const auto holds = [&](const TestSpec& test) { return test.name.starts_with(tally.folder); };
  const bool checker_scores = std::ranges::find_if(problem.tests, holds)->options.needs_points;
  const bool simple = !tally.program && !(checker_scores && group.open_ended) && tally.rejected_score == 0 &&
                      std::ranges::none_of(problem.tallies, [&](const Tally& inner) {
                        return &inner != &tally && inner.folder.starts_with(tally.folder);
                      });
  group.rule = Group::Rule::all;
  group.open_ended = false;
  if (group.name == "sample" && problem.tallies[0].last_only) {
    group.points = 0;
  } else if (simple && tally.total == Tally::Total::min) {
    group.rule = Group::Rule::min;
    if (!checker_scores) group.points = tally.accepted_score;
  } else if (simple && tally.total == Tally::Total::sum && !tally.stops) {
    group.rule = Group::Rule::sum;
    if (!checker_scores)
      group.points = tally.accepted_score * static_cast<double>(std::ranges::count_if(problem.tests, holds));
  } else if (group.points != 0 || group.name != "sample") {
    draft.lose(fmt::format("the grader of {}: the group now earns {:g} points if all its tests pass",
                           group.name, group.points));
  }
}

}  // namespace

void Draft::add_script(const std::string& name, std::string text) {
  add(name, std::move(text));
  files[name].executable = true;
}

void Draft::add_all(const std::string& folder, const std::vector<Additions::File>& added) {
  const auto& constants = source_.problem.languages.additions.constants;
  for (const auto& [name, path] : added)
    add(folder + "/" + name, with_constants(std::string(read_file(path).view()), constants));
}

void Draft::lose(const std::string& what) {
  if (std::ranges::count(losses, what) == 0) losses.push_back(what);
}

SourceFiles Draft::files_of(const Source& program, bool alone) const {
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

void Draft::add_files(const std::string& folder, const SourceFiles& program) {
  for (const NamedBlob& file : program.files) {
    const std::string name = (fs::path(folder) / file.name).lexically_normal();
    add(name, file.bytes);
    files[name].executable = file.name == "build" || file.name == "run";
  }
}

std::string Draft::add_program(const std::string& folder, const Source& program, bool alone) {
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

void flatten_tallies(Problem& problem, Draft& draft) {
  for (const Tally& tally : problem.tallies) {
    const bool adds_up = !tally.program && tally.total == Tally::Total::sum;
    if (!tally.group) {
      const bool above_groups = tally.folder.empty() || tally.folder == "secret/";
      if (above_groups && !adds_up)
        draft.lose("how the groups' scores are put together: they are now added up");
      if (tally.folder == "secret/" &&
          (tally.stops || (!tally.any_accepts && tally.ruling != Tally::Ruling::accept)))
        draft.lose("that a failed group costs the points of the others");
      continue;
    }
    flatten_tally(problem, tally, problem.groups[*tally.group], draft);
  }
  if (problem.less_is_better) draft.lose("that a lower score is better");
  if (problem.lowest_group_counts)
    draft.lose("that the worst group gives the score: the groups are now added up");
}

Words common_validator_arguments(const TestOptions& options, const Problem& problem, Draft& draft) {
  const auto& all = options.validator_arguments;
  if (all.empty()) return {};
  if (!all.contains("") && problem.validators.size() > 1)
    draft.lose("arguments for one validator alone: all get them");
  return all.begin()->second;
}

std::string plain_name(std::string name) {
  for (char& c : name)
    c = c == '/' ? '-' : std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '-' ? c : '_';
  return name.empty() || name[0] == '-' ? "_" + name : name;
}

}  // namespace gavel
