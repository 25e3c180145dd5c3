#include "judge/workflows/contest/student_files.hpp"

#include <unistd.h>

#include <algorithm>

#include "judge/archive/zip.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/project.hpp"
#include "judge/workflows/hand_in_rules.hpp"

namespace gavel {
namespace {

class UploadWalk {
 public:
  explicit UploadWalk(Cache& cache) : cache_(cache) {}

  /// Links may lead to files below `bound`.
  void add(StudentFile entry, const fs::path& bound, int zips_left) {
    try {
      if (fs::is_symlink(entry.real) && !leads_to_file_in(entry.real, bound)) {
        entry.fault = why_not_followed(entry.real);
      } else if (fs::is_directory(entry.real)) {
        return add_folder(entry, bound.empty() ? fs::canonical(entry.real) : bound, zips_left);
      } else if (is_zip(entry.real)) {
        return add_zip(entry, zips_left);
      } else if (!fs::is_regular_file(entry.real) || ::access(entry.real.c_str(), R_OK) != 0) {
        entry.fault = "cannot be read";
      }
    } catch (const UserError& error) {
      entry.fault = "cannot be unpacked: " + error.diagnostic().message;
    } catch (const fs::filesystem_error& error) {
      if (!is_caused_by_files(error)) throw;
      entry.fault = "cannot be read: " + error.code().message();
    }
    files.push_back(std::move(entry));
  }

  std::vector<StudentFile> files;

 private:
  static bool leads_to_file_in(const fs::path& link, const fs::path& bound) {
    std::error_code broken;
    return !bound.empty() && fs::is_regular_file(link, broken) && is_within(fs::canonical(link), bound);
  }

  void add_folder(const StudentFile& folder, const fs::path& bound, int zips_left) {
    for (const fs::path& entry : entries_without_litter(folder.real)) {
      const fs::path name = entry.filename();
      if (name.native().starts_with('.') || is_clutter(name / "file")) continue;
      add({folder.name / name, folder.shown / name, entry}, bound, zips_left);
    }
  }

  void add_zip(const StudentFile& zip, int zips_left) {
    if (zips_left == 0) throw UserError({}, "it lies more than " + counted(kMostNestedZips, "zip") + " deep");
    const fs::path folder = unpack_zip(cache_, zip.real, kHandInZip);
    const std::size_t before = files.size();
    add_folder({zip.name, zip.shown, folder}, fs::canonical(folder), zips_left - 1);
    cache_.require_whole(folder);
    if (files.size() == before) files.push_back({zip.name, zip.shown, zip.real, "holds no source"});
  }

  Cache& cache_;
};

}  // namespace

std::vector<StudentFile> files_in_upload(Cache& cache, const StudentFile& upload) {
  UploadWalk walk(cache);
  walk.add(upload, {}, kMostNestedZips);
  for (StudentFile& file : walk.files) {
    if (file.name.empty()) file.name = file.shown.filename();
  }
  return std::move(walk.files);
}

std::string stem_of_file(const fs::path& name) { return usual_name(name.filename()).stem(); }

std::string stem_of_folder(const fs::path& name) {
  return has_extension(name, {".zip"}) ? name.stem() : name.filename();
}

fs::path folder_of_files(Cache& cache, const std::vector<const StudentFile*>& files, const fs::path& top) {
  Key key("student's files");
  std::vector<NamedBlob> copies;
  Bytes size;
  for (const StudentFile* file : files) {
    const std::string name = top.empty() ? file->name : file->name.lexically_relative(top);
    if (!file->fault.empty()) throw UserError({}, name + " " + file->fault);
    size = size + Bytes{fs::file_size(file->real)};
    if (size > kLargestSource) throw UserError({}, "a program may have at most " + to_text(kLargestSource));
    const Blob bytes = read_file(file->real);
    // A course's site takes two uploads of one name.
    if (const auto twin = std::ranges::find(copies, name, &NamedBlob::name); twin != copies.end()) {
      if (twin->bytes.view() == bytes.view()) continue;
      throw UserError({}, "there are two different files named " + name, "keep only one");
    }
    copies.push_back({name, bytes});
    key.add(name).add(bytes.view());
  }
  const Hash hash = key.hash();
  if (const auto known = cache.find_folder(hash)) return *known;
  return cache.put_folder(hash, copies);
}

}  // namespace gavel
