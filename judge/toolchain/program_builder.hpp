#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "judge/toolchain/toolchain.hpp"

namespace gavel {

/// What a problem or a command line may choose about languages.
struct LanguageChoices {
  struct Standard {
    std::string name;  ///< Such as "c++17". It applies to the language that has it, and the last wins.
    Place place;
  };
  struct Multiplier {
    std::string language;
    double factor = 1;
    Place place;
  };

  std::vector<Standard> standards;
  std::vector<Multiplier> time_multipliers;
  Words preferred;  ///< Ids of languages that win over others with the same extension.
  bool sanitize = false;
  Words for_solutions;             ///< Like `preferred`, for solutions alone, and only if they are installed.
  bool same_time_for_all = false;  ///< Only the multipliers that are named here apply.
  Additions additions;
};

/// A program's language is known, but its tools are not installed: not the program's fault.
class MissingToolchain : public UserError {
  using UserError::UserError;
};

/// No language fits a program's name, or has the id that was asked for.
class UnknownLanguage : public UserError {
  using UserError::UserError;
};

/// Builds programs as one problem has them built: with its standards, graders and multipliers. Safe for many
/// threads, and what it returns lives as long as it does.
class ProgramBuilder {
 public:
  /// Throws UserError for a choice that no language has. The programs in the folder `package` come from
  /// another system, and are unlikely to be edited. No include folder of the user's shows the folders in
  /// `hidden`.
  ProgramBuilder(Toolchain& toolchain, LanguageChoices choices, std::filesystem::path package = {},
                 std::vector<std::filesystem::path> hidden = {});

  const std::vector<Language>& languages() const { return languages_; }
  const Tools& tools(const Language& language) const;

  /// The extensions of all the languages.
  const Words& extensions() const { return extensions_; }
  /// The language need not be installed. Throws UnknownLanguage, or UserError if the program is in two.
  const Language& language_of(const Source& source) const;

  bool sanitizes(const Language& language) const {
    return choices_.sanitize && !language.sanitize_flags.empty();
  }

  /// Reads a program as it is now, and keeps nothing of it. Throws MissingToolchain, UnknownLanguage, or
  /// UserError if it cannot be read.
  BuildPlan read(const Source& source) const;
  /// Like `read`, for one of the problem's own programs, which is read once and then stays as it was.
  const BuildPlan& plan(const Source& source) const;
  /// Plans files that are not on disk, or not as they are there. The caller keeps the plan.
  BuildPlan plan(const std::filesystem::path& path, const Language& language, SourceFiles files,
                 const std::string& standard = {}) const;
  /// Why the program's language cannot be used here; empty if it can.
  std::string unavailable(const Source& source) const;

  /// Throws MissingToolchain if it fails because the compiler does not work here.
  Program compile(const BuildPlan& plan, const std::stop_token& stop = {}) const;
  /// Throws MissingToolchain if a program's `run` failed because its runtime does not work here.
  void check_runtime(const BuildPlan& plan, const RunResult& run) const;
  /// Builds and runs the language's `example`. Returns what went wrong, or an empty text.
  const std::string& fault_of(const Language& language, const std::string& standard = {}) const;
  /// Plans and compiles a program that the work cannot go on without: failing to compile is a UserError.
  const Program& require(const Source& source) const;

  /// Like `Program::job`, with the command for the warm engine too, where the language has one.
  Job warm_job(const Program& program, const Limits& stated) const;

 private:
  const Language& language_of(const Source& source, const std::vector<std::filesystem::path>& listed) const;
  /// `language` with the flags, commands and limits of a build of that kind.
  const Language& as_built(const Language& language, BuildKind kind) const;
  bool lacks_modules_of_another(const Language& language, const Source& source,
                                const std::vector<std::filesystem::path>& files) const;
  std::string curing_standard(const BuildPlan& plan, const std::string& errors) const;

  Toolchain& toolchain_;
  LanguageChoices choices_;
  std::filesystem::path package_;
  std::vector<std::filesystem::path> hidden_;
  std::vector<Language> languages_;
  std::vector<Language> tool_languages_;
  Words extensions_;
  Memo<std::pair<const Language*, BuildKind>, Language> debug_languages_;
  Memo<const Language*, Tools> tools_;
  Memo<Words, BuildPlan> plans_;
  Memo<const BuildPlan*, Program> required_;
  Memo<std::pair<const Language*, std::string>, std::string> faults_;
};

}  // namespace gavel
