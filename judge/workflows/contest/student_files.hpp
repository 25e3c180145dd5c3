#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "judge/cache/cache.hpp"

namespace gavel {

/// One of the files that a student handed in.
struct StudentFile {
  /// The path that the student gave it. A zip around it counts as a folder.
  std::filesystem::path name;
  std::filesystem::path shown;  ///< Where the teacher finds it, such as "class.zip/ann/sum.py".
  std::filesystem::path real;
  std::string fault;  ///< Why it cannot be read, such as "is encrypted"; usually empty.
};

/// The files in `upload`, which is a file, a folder or a zip, in order of name. Their names start with that
/// of `upload`, which may be empty for a folder or a zip. Hidden files and the folders of tools are left out,
/// and no link is followed out of `upload`, nor if it is one itself.
std::vector<StudentFile> files_in_upload(Cache& cache, const StudentFile& upload);

/// The name of a file without its extension, or that of a folder or a zip without ".zip".
std::string stem_of_file(const std::filesystem::path& name);
std::string stem_of_folder(const std::filesystem::path& name);

/// A folder in the cache that holds copies of `files` alone, under their names from `top` down. Throws
/// UserError if they cannot be read or are too large for a program.
std::filesystem::path folder_of_files(Cache& cache, const std::vector<const StudentFile*>& files,
                                      const std::filesystem::path& top = {});

}  // namespace gavel
