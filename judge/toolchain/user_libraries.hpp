#pragma once

#include <filesystem>
#include <vector>

#include "judge/toolchain/source.hpp"

/// The folders of headers and modules that a user has named, in `add` or in a variable such as CPATH.
///
/// A folder of `add` is shown in the sandbox, unless it also holds the problem, the program or the home
/// folder. From those, and from the folders of variables, a program gets copies of the code that it names,
/// and nothing else.
namespace gavel {

/// Where the compiler finds the copies of headers.
constexpr const char* kCopiedHeaders = "gavel_libraries";

/// Moves to `unshown` the include folders that hold one of `hidden`, or the home folder.
void unshow_folders(AddedSettings& added, const std::vector<std::filesystem::path>& hidden);

/// The include folders that the program at `path` is shown.
Words shown_folders(const Language& language, const std::filesystem::path& path);

/// Whether `source` may have a copy of `file` because that lies in a folder of `add`.
bool is_in_added_folder(const std::filesystem::path& file, const Source& source, const Language& language);

/// The copies that `program` needs, under their names in its folder. `hidden` are the problem's folders.
std::vector<NamedBlob> copied_libraries(const SourceFiles& program, const Source& source,
                                        const Language& language,
                                        const std::vector<std::filesystem::path>& hidden);

}  // namespace gavel
