#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/run/request.hpp"
#include "judge/toolchain/language.hpp"

namespace gavel {

/// How a program is built. docs/contestant.md says what a debug build has.
enum class BuildKind : std::uint8_t { usual, debug, for_gdb };

/// What another judge does to a program before it compiles it.
struct Amendments {
  std::string defines;   ///< Lines that are put before each C or C++ source.
  std::string preamble;  ///< More such lines, for the author's own sources alone.
  /// Headers from elsewhere. A quoted include that finds no file finds the one of its name.
  std::vector<std::filesystem::path> headers;
  /// The texts of headers that the judge writes, by the absolute paths where it would put them.
  std::map<std::filesystem::path, std::string> written_headers;
  bool unbuffered = false;        ///< Standard output needs no flushing, in C, C++ and Python.
  std::string pascal_defines;     ///< Directives that are put before each Pascal source.
  bool windows_integers = false;  ///< C and C++ may write `__int64` and `%I64d`.
  bool angle_includes = false;    ///< An include in angle brackets finds the program's companions too.

  bool operator==(const Amendments&) const = default;
  /// Differs between any two that differ.
  Words identity() const;
};

/// A program as a user names it.
struct Source {
  /// A file, or a folder all of whose files belong to the program.
  std::filesystem::path path;
  /// The folder within which a file's includes and imports are followed. If empty, the file stands alone.
  std::filesystem::path include_root;
  /// Whether it may include other sources too, and not only headers. A submission may not, since the sources
  /// beside it can be other people's.
  bool includes_sources = false;
  /// The id of its language, if that is not to be told from the extension.
  std::string language;
  bool tool = false;  ///< It is a generator, validator, checker or the like, and no solution.
  /// For a checker, an interactor or a validator: the name of its protocol, if that is stated.
  std::string protocol;
  std::string entry;     ///< Where a folder's program starts, if that is not to be guessed.
  std::string standard;  ///< Such as "c++17", in place of the problem's choice.
  /// Files from elsewhere that it finds beside itself.
  std::vector<std::filesystem::path> companions;
  /// The bytes of a program that is not on disk. `path` is then only its name, and is never opened.
  std::optional<Blob> text;
  BuildKind build = BuildKind::usual;
  Amendments amendments;
  /// If set, a run calls this Python function, or this method of `Solution`, as docs/batch.md describes.
  std::string function;

  bool is_folder() const { return !text && std::filesystem::is_directory(path); }
};

/// What a problem adds to programs before they are compiled.
struct Additions {
  struct File {
    std::string name;
    std::filesystem::path path;
  };

  /// Files for solutions, by the language's id; under "" for the languages that have none of their own.
  std::map<std::string, std::vector<File>> files;
  /// They hold a function grader: a solution needs one in its language, and goes by the name `solution`.
  bool graders = false;
  /// By the language's first extension: the name that a solution of one file goes by, in place of the usual
  /// one.
  std::map<std::string, std::string> solution_names;
  /// `{{name}}` in any source is replaced by its value.
  std::map<std::string, std::string> constants;
  Amendments amendments;  ///< For solutions that have none of their own.

  const std::vector<File>& files_for(const Language& language) const;
};

/// `text` with each `{{name}}` of `constants` replaced.
std::string with_constants(std::string text, const std::map<std::string, std::string>& constants);

/// The files that a compiler is given.
struct SourceFiles {
  std::vector<NamedBlob> files;
  std::string main;      ///< The file where the program starts.
  Words sources;         ///< The files to compile: the main one, and a folder's others that nothing includes.
  Words system_headers;  ///< What they include from outside, in the order met.
  std::vector<Diagnostic>
      missing_includes;              ///< For each quoted include that is not among the files, why not.
  std::string main_class;            ///< For Java.
  bool tool = false;                 ///< As in Source.
  bool forks = false;                ///< A file that the problem added starts processes.
  Bytes own_size;                    ///< Of the author's own files, without those that the problem added.
  std::string cannot_start;          ///< Why it could not be run even if it compiled; usually empty.
  bool unbuffered = false;           ///< As in Amendments.
  std::vector<NamedBlob> libraries;  ///< Copies from the user's libraries, which go beside `files`.
  std::string function;              ///< As in Source.
};

/// The most that one program's files may hold together.
constexpr Bytes kLargestSource = mib(64);

/// Reads a program and what it includes. Throws UserError if a folder holds no program, or two.
SourceFiles gather(const Source& source, const Language& language, const Additions& additions = {});
/// The same, where the caller has `own_files(source)` already.
SourceFiles gather(const Source& source, const std::vector<std::filesystem::path>& listed,
                   const Language& language, const Additions& additions);

}  // namespace gavel
