#pragma once

#include <filesystem>
#include <vector>

#include "judge/toolchain/source.hpp"

/// Tells a program from what else lies in the folder that a student or an IDE has made for it.
namespace gavel {

/// Whether the file at `relative` in a solution's folder is build output, an installed library, an editor's
/// scratch file or a document.
bool is_clutter(const std::filesystem::path& relative);

/// The files of a program's folder, in order of name; for a single file, that file. Hidden files, links that
/// lead out of the folder and a solution's clutter are left out. Those links, and the ones that lead nowhere,
/// are added to `stray_links`.
std::vector<std::filesystem::path> own_files(const Source& source,
                                             std::vector<std::filesystem::path>* stray_links = nullptr);

/// Turns SOL.CPP and SOL.cpp.txt into SOL.cpp. An extension of one letter keeps its case, since ".C" and ".c"
/// are two languages.
std::filesystem::path usual_name(std::filesystem::path file);

/// Whether the usual name of `file` ends in one of `extensions`.
bool has_extension(const std::filesystem::path& file, const Words& extensions);

/// Whether `file` is named as a header of C or C++.
bool is_header(const std::filesystem::path& file);

/// Those of the `files` of `folder` that have one of `extensions`. Copies that end in ".txt" and the scripts
/// of generated web pages count only if there is nothing else.
std::vector<std::filesystem::path> sources_among(std::vector<std::filesystem::path> files,
                                                 const std::filesystem::path& folder,
                                                 const Words& extensions);

/// Whether the file at `relative` in a solution's folder is named as a unit test, or lies in a folder of
/// those.
bool is_named_as_test(const std::filesystem::path& relative);

/// Those of a folder's `sources` that only test the program: they are named as tests, the others never
/// mention them, and one of the others can start it.
std::vector<std::filesystem::path> unit_tests_among(const std::vector<std::filesystem::path>& sources,
                                                    const std::filesystem::path& folder,
                                                    const Language& language);

/// The sources of `program` that take no part in it, although they could be programs of their own.
Words unused_sources(const SourceFiles& program, const Language& language);

/// A folder has two programs in it.
class TwoPrograms : public UserError {
  using UserError::UserError;
};

/// The error for a folder that has two programs in it.
TwoPrograms two_programs(const Source& folder, const std::filesystem::path& one,
                         const std::filesystem::path& other);

/// Keeps the items that `keep` picks, if it picks any.
template <typename Item, typename Keep>
void narrow(std::vector<Item>& items, Keep keep) {
  std::vector<Item> kept;
  for (const Item& item : items) {
    if (keep(item)) kept.push_back(item);
  }
  if (!kept.empty()) items = std::move(kept);
}

}  // namespace gavel
