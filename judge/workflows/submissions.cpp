#include "judge/workflows/submissions.hpp"

#include <algorithm>

#include "judge/archive/zip.hpp"
#include "judge/grading/output_only.hpp"
#include "judge/problem/problem_folder.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/project.hpp"

namespace gavel {
namespace {

constexpr ZipRules kBatchZip{.lenient = true};
constexpr ZipRules kHandInZip{
    .size = kLargestSource, .entries = 10'000, .lenient = true, .leaves_out = is_clutter};
constexpr int kMostNestedZips = 3;

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries(fs::directory_iterator(folder), {});
  std::erase_if(entries, [](const fs::path& entry) { return is_litter(entry.filename()); });
  std::ranges::sort(entries);
  return entries;
}

/// Throws UserError if `entry` is a link that leads out of `folder`, or nowhere.
void refuse_stray_link(const fs::path& entry, const fs::path& folder) {
  if (!fs::is_symlink(entry)) return;
  std::error_code broken;
  const fs::path target = fs::canonical(entry, broken);
  const fs::path top = fs::canonical(folder);
  if (!broken && target != top && is_within(target, top)) return;
  const std::string why = why_not_unpacked(entry).value_or(
      "is a link that leads out of the folder, or nowhere; it was not followed");
  throw UserError({}, entry.filename().string() + " " + why);
}

/// Whether a zip's only folder is one student's work, and not a wrapping around everyone's.
bool is_one_hand_in(const fs::path& folder) {
  const auto starts_program = [](const fs::path& file) {
    return file.has_extension() &&
           (file.stem() == "main" || file.stem() == "Main" || file.stem() == "__main__");
  };
  return folder.filename().string().find("_assignsubmission_") != std::string::npos ||
         std::ranges::any_of(entries_of(folder), starts_program);
}

class Collector {
 public:
  explicit Collector(const PreparedProblem& prepared) : prepared_(prepared) {}

  void add_argument(const fs::path& argument) {
    if (is_zip(argument)) return add_zip(argument);
    if (fs::is_directory(argument)) return add_folder(argument, argument);
    hand_ins_.push_back({argument, lone_submission(argument)});
  }

  std::vector<HandIn> take() { return std::move(hand_ins_); }

 private:
  void add_zip(const fs::path& zip) {
    fs::path folder = unpack_zip(prepared_.runtime.cache, zip, kBatchZip);
    fs::path shown = zip;
    for (auto entries = listed(folder); entries.size() == 1; entries = listed(folder)) {
      if (!fs::is_directory(fs::symlink_status(entries[0])) || is_one_hand_in(entries[0])) break;
      if (holds_outputs(prepared_.problem, folder)) break;
      folder = entries[0];
      shown /= folder.filename();
    }
    add_folder(folder, shown);
  }

  void add_folder(const fs::path& folder, const fs::path& shown) {
    if (holds_outputs(prepared_.problem, folder)) return hand_ins_.push_back({shown, {folder}});
    const std::vector<fs::path> entries = listed(folder);
    if (entries.empty()) throw UserError({shown}, "there are no submissions in it");
    for (const fs::path& entry : entries) {
      HandIn& hand_in = hand_ins_.emplace_back(HandIn{(shown / entry.filename()).lexically_normal()});
      try {
        refuse_stray_link(entry, folder);
        // It has no reach, since what lies beside it is another's work.
        hand_in.source = {program_in(entry.lexically_normal(), hand_in, kMostNestedZips)};
      } catch (const UserError& error) {
        hand_in.fault = Diagnostic{{}, error.diagnostic().message, error.diagnostic().hint}.text();
      } catch (const fs::filesystem_error& error) {
        hand_in.fault = "it cannot be read: " + error.code().message();
      }
    }
  }

  /// A hidden entry, such as .git, is a hand-in only if it is a program's source.
  std::vector<fs::path> listed(const fs::path& folder) const {
    std::vector<fs::path> entries = entries_of(folder);
    std::erase_if(entries, [&](const fs::path& entry) {
      return entry.filename().native().starts_with('.') && !is_zip(entry) &&
             !has_extension(entry, prepared_.builder.extensions());
    });
    return entries;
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

    if (holds_outputs(prepared_.problem, entry)) return entry;
    const std::vector<fs::path> files = own_files({entry});
    const std::vector<fs::path> zips = sources_among(files, entry, {".zip"});
    if (!sources_among(files, entry, prepared_.builder.extensions()).empty()) {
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
    if (zips.size() == 1) return program_in(zips[0], hand_in, zips_left);
    for (const fs::path& inner : fs::recursive_directory_iterator(entry)) refuse_stray_link(inner, entry);
    return entry;
  }

  const PreparedProblem& prepared_;
  std::vector<HandIn> hand_ins_;
};

}  // namespace

Source lone_submission(const fs::path& file) {
  ProblemFolder({}).existing(file, {});
  return {file, fs::canonical(file).parent_path()};
}

std::vector<HandIn> find_hand_ins(const PreparedProblem& prepared, const std::vector<fs::path>& arguments) {
  Collector collector(prepared);
  for (const fs::path& argument : arguments) collector.add_argument(argument);
  return collector.take();
}

}  // namespace gavel
