#include "judge/workflows/submissions.hpp"

#include <algorithm>

#include "checkers/word_list.hpp"
#include "judge/archive/zip.hpp"
#include "judge/grading/output_only.hpp"
#include "judge/problem/problem_folder.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/project.hpp"
#include "judge/workflows/blackboard.hpp"
#include "judge/workflows/contest/single_problem.hpp"
#include "judge/workflows/hand_in_rules.hpp"

namespace gavel {
namespace {

/// Why the link `entry`, which leads out of its folder or nowhere, gives no file.
std::string why_stray(const fs::path& entry) {
  return entry.filename().string() + " " + why_not_followed(entry);
}

/// Throws UserError if `entry` is a link that leads out of `folder`, or nowhere.
void refuse_stray_link(const fs::path& entry, const fs::path& folder) {
  if (!fs::is_symlink(entry)) return;
  std::error_code broken;
  const fs::path target = fs::canonical(entry, broken);
  const fs::path top = fs::canonical(folder);
  if (broken || target == top || !is_within(target, top)) throw UserError({}, why_stray(entry));
}

bool is_named_as_moodle_student(const fs::path& folder) {
  return folder.filename().string().find("_assignsubmission_") != std::string::npos;
}

bool has_main_file(const fs::path& folder) {
  return std::ranges::any_of(entries_without_litter(folder), [](const fs::path& file) {
    return file.has_extension() && is_one_of(file.stem().native(), {"main", "Main", "__main__"});
  });
}

/// Turns arguments into hand-ins. A fault in one hand-in becomes its row, and does not stop the others.
class Collector {
 public:
  explicit Collector(const PreparedProblem& prepared) : prepared_(prepared) {}

  void add_argument(const fs::path& argument) {
    if (is_zip(argument)) return add_zip(argument, argument, kMostNestedZips);
    if (fs::is_directory(argument)) return add_class(argument, argument, false, kMostNestedZips);
    hand_ins_.push_back({argument, lone_submission(argument)});
  }

  std::vector<HandIn> take() { return std::move(hand_ins_); }

 private:
  void add_zip(const fs::path& zip, const fs::path& shown, int zips_left) {
    const fs::path folder = unpack_zip(prepared_.runtime.cache, zip, kBatchZip);
    add_class(folder, shown, true, zips_left);
    prepared_.runtime.cache.require_whole(folder);
  }

  /// Adds the hand-ins in `folder`. If all that it holds is one folder or zip, that may be a wrapping around
  /// everyone's work.
  void add_class(const fs::path& folder, const fs::path& shown, bool in_zip, int zips_left) {
    const std::vector<fs::path> entries = listed(folder, shown);
    if (entries.size() == 1 && !fs::is_symlink(entries[0]) && !holds_outputs(prepared_.problem, folder)) {
      const fs::path& only = entries[0];
      const fs::path inner = shown / only.filename();
      if (fs::is_directory(only) && !is_named_as_moodle_student(only) &&
          ((in_zip && !has_main_file(only)) || holds_several_programs(only)))
        return add_class(only, inner, in_zip, zips_left);
      if (is_zip(only) && zips_left > 0 && holds_several_programs(only))
        return add_zip(only, inner, zips_left - 1);
      if (in_zip && fs::is_directory(only) && !is_named_as_moodle_student(only)) warn_of_merging(only, inner);
    }
    add_entries(folder, entries, shown);
  }

  /// Whether the language of `source` builds all of a folder's sources into one program.
  bool is_compiled_with_others(const fs::path& source) const {
    return std::ranges::any_of(prepared_.builder.languages(), [&](const Language& language) {
      return is_one_of("{sources}", language.compile) && has_extension(source, language.extensions);
    });
  }

  /// A zipped folder with a main file and other sources is one program, unless the others are students'
  /// failed attempts, which nothing can tell.
  void warn_of_merging(const fs::path& folder, const fs::path& shown) const {
    const std::vector<fs::path> sources =
        sources_among(own_files({folder}), folder, prepared_.builder.extensions());
    if (sources.size() < 2 || !is_compiled_with_others(sources[0])) return;
    prepared_.progress.warn({{shown},
                             "its " + counted(sources.size(), "source") + " were taken for one program",
                             "if each is a student's, unpack the zip and name this folder"});
  }

  /// Whether judging a folder or a zip as one hand-in would leave a program in it unjudged.
  bool holds_several_programs(const fs::path& entry) const {
    const ProgramBuilder& builder = prepared_.builder;
    try {
      const Source source{is_zip(entry) ? unpack_zip(prepared_.runtime.cache, entry, kHandInZip) : entry};
      const std::vector<fs::path> files = own_files(source);
      const std::size_t sources = sources_among(files, source.path, builder.extensions()).size();
      const std::size_t zips = sources_among(files, source.path, {".zip"}).size();
      if (zips > 1) return true;
      return sources > 1 &&
             (prepared_.problem.languages.additions.graders || !unjudged_beside_main(source).empty());
    } catch (const TwoPrograms&) {
      return true;
    } catch (const UserError&) {
      // Its row will give the reason.
      return false;
    } catch (const fs::filesystem_error& error) {
      if (!is_caused_by_files(error)) throw;
      return false;
    }
  }

  /// Says which of a folder's sources is run and which is not; empty if they all make one program.
  std::string unjudged_beside_main(const Source& folder) const {
    const Language& language = prepared_.builder.language_of(folder);
    const SourceFiles program = gather(folder, language, prepared_.problem.languages.additions);
    const Words unused = unused_sources(program, language);
    if (unused.empty()) return {};
    return program.main + " was taken for the program, and not " + unused[0] +
           (unused.size() > 1 ? " or " + counted(unused.size() - 1, "other file") : "");
  }

  void add_entries(const fs::path& folder, std::vector<fs::path> entries, const fs::path& shown) {
    if (holds_outputs(prepared_.problem, folder)) return hand_ins_.push_back({shown, {folder}});
    if (entries.empty()) throw UserError({shown}, "there are no submissions in it");
    const auto attempts = take_blackboard_attempts(entries);
    for (const auto& attempt : attempts) entries.push_back(folder / attempt.first);
    std::ranges::sort(entries);
    for (fs::path& entry : entries) {
      HandIn& hand_in = hand_ins_.emplace_back(HandIn{(shown / entry.filename()).lexically_normal()});
      try {
        refuse_stray_link(entry, folder);
        if (const auto attempt = attempts.find(entry.filename()); attempt != attempts.end()) {
          for (const fs::path& upload : attempt->second) refuse_stray_link(upload, folder);
          entry = folder_of_attempt(prepared_.runtime.cache, attempt->first, attempt->second);
        }
        // It may include nothing from outside, since what lies beside it is someone else's work.
        hand_in.source = {program_in(entry.lexically_normal(), hand_in, kMostNestedZips)};
        choose_by_name(hand_in);
      } catch (const UserError& error) {
        hand_in.fault = Diagnostic{{}, error.diagnostic().message, error.diagnostic().hint}.text();
      } catch (const fs::filesystem_error& error) {
        if (!is_caused_by_files(error)) throw;
        hand_in.fault = "it cannot be read: " + error.code().message();
      }
    }
  }

  /// A student may have handed in the programs for several problems together.
  void choose_by_name(HandIn& hand_in) const {
    if (!hand_in.source.is_folder() || holds_outputs(prepared_.problem, hand_in.source.path)) return;
    if (const auto named = program_named_for_problem(prepared_, hand_in.source.path, hand_in.path)) {
      hand_in = {hand_in.path, named->source, named->fault};
    } else {
      warn_of_guess(hand_in);
    }
  }

  /// A hidden entry, such as .git, is a hand-in only if it is a program's source or a zip.
  std::vector<fs::path> listed(const fs::path& folder, const fs::path& shown) const {
    const auto is_program = [&](const fs::path& file) {
      return has_extension(file, {".zip"}) || has_extension(file, prepared_.builder.extensions());
    };
    std::vector<fs::path> entries = entries_without_litter(folder);
    std::erase_if(entries, [&](const fs::path& entry) {
      if (!entry.filename().native().starts_with('.') || is_program(entry)) return false;
      std::error_code no_folder;
      if (std::ranges::any_of(fs::directory_iterator(entry, no_folder), is_program))
        prepared_.progress.warn({{shown / entry.filename()}, "this folder is hidden, and is not judged"});
      return true;
    });
    return entries;
  }

  /// A hand-in that has lost a source is not judged. The loss of any other file is worth a warning.
  void account_for(const std::vector<fs::path>& stray_links, bool has_others, const HandIn& hand_in) const {
    for (const fs::path& link : stray_links) {
      if (!has_others || has_extension(link, prepared_.builder.extensions()))
        throw UserError({}, why_stray(link));
      if (why_not_unpacked(link)) prepared_.progress.warn({{hand_in.path}, why_stray(link)});
    }
  }

  /// Nothing marks the file that starts a Python or JavaScript program, so the user is told of a guess.
  void warn_of_guess(const HandIn& hand_in) const {
    const fs::path& folder = hand_in.source.path;
    const std::vector<fs::path> sources =
        sources_among(own_files({folder}), folder, prepared_.builder.extensions());
    if (sources.size() < 2 || is_compiled_with_others(sources[0])) return;
    try {
      if (std::string guess = unjudged_beside_main({folder}); !guess.empty())
        prepared_.progress.warn({{hand_in.path}, std::move(guess)});
    } catch (const UserError&) {
      // Its row will give the reason.
    }
  }

  /// The file or folder that holds a hand-in's program, once the zips around it are unpacked.
  fs::path program_in(const fs::path& entry, const HandIn& hand_in, int zips_left) const {
    if (is_zip(entry)) {
      if (zips_left == 0)
        throw UserError({}, "the program lies more than " + counted(kMostNestedZips, "zip") + " deep");
      const fs::path folder = unpack_zip(prepared_.runtime.cache, entry, kHandInZip);
      fs::path program = program_in(folder, hand_in, zips_left - 1);
      if (program == folder && files_below(folder).empty())
        throw UserError({}, entry.filename().string() + " holds no source");
      return program;
    }
    if (fs::is_regular_file(entry)) return entry;
    if (!fs::is_directory(entry)) throw UserError({}, "it is neither a file nor a folder");

    std::vector<fs::path> stray_links;
    const std::vector<fs::path> files = own_files({entry}, &stray_links);
    const std::vector<fs::path> zips = sources_among(files, entry, {".zip"});
    const std::vector<fs::path> sources = sources_among(files, entry, prepared_.builder.extensions());
    const bool has_outputs = holds_outputs(prepared_.problem, entry);
    account_for(stray_links, has_outputs || !sources.empty() || !zips.empty(), hand_in);
    if (has_outputs) return entry;
    if (!sources.empty()) {
      for (const fs::path& zip : zips) {
        prepared_.progress.warn(
            {{hand_in.path}, zip.filename().string() + " is not judged; the sources beside it are"});
      }
      return entry;
    }
    if (zips.size() > 1) {
      throw UserError({},
                      zips[0].filename().string() + " and " + zips[1].filename().string() +
                          " could each hold the program",
                      "keep only one");
    }
    return zips.empty() ? entry : program_in(zips[0], hand_in, zips_left);
  }

  const PreparedProblem& prepared_;
  std::vector<HandIn> hand_ins_;
};

}  // namespace

Source lone_submission(const fs::path& file) {
  ProblemFolder({}).existing(file, {});
  const fs::path folder = fs::canonical(file).parent_path();
  return {file, is_within(folder, fs::current_path()) ? fs::current_path() : folder};
}

std::vector<HandIn> find_hand_ins(const PreparedProblem& prepared, const std::vector<fs::path>& arguments) {
  Collector collector(prepared);
  for (const fs::path& argument : arguments) collector.add_argument(argument);
  std::vector<HandIn> hand_ins = collector.take();
  // Files from several folders may be several people's, who must not get at each other's headers.
  const auto apart = [](const fs::path& one, const fs::path& other) {
    return one.parent_path() != other.parent_path();
  };
  if (std::ranges::adjacent_find(arguments, apart) != arguments.end()) {
    for (HandIn& hand_in : hand_ins) {
      Source& source = hand_in.source;
      if (!source.include_root.empty()) source.include_root = fs::canonical(source.path).parent_path();
    }
  }
  return hand_ins;
}

}  // namespace gavel
