#include "judge/workflows/contestant/gdb.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>

#include "judge/run/inherited_limits.hpp"
#include "judge/run/process.hpp"
#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"
#include "judge/workflows/contestant/build_notes.hpp"

namespace gavel {
namespace {

constexpr const char* kInputName = ".input";

/// A crash usually stops deep inside a library. This selects the innermost frame whose source lies in the
/// folder of sources. A gdb without Python complains of it and goes on.
constexpr const char* kSelectOwnFrame =
    "python import os; own = lambda f: f.find_sal().symtab and not "
    "os.path.isabs(f.find_sal().symtab.filename) "
    "and os.path.isfile('../sources/' + f.find_sal().symtab.filename); "
    "exec('frame = gdb.newest_frame() if gdb.selected_thread() else None\\n"
    "while frame and not own(frame): frame = frame.older()\\n"
    "if frame: frame.select(); gdb.execute(\"frame\"); gdb.execute(\"info locals\")')";

/// A new folder that only the user can enter, and that is removed with all that it holds.
class GdbFolder {
 public:
  GdbFolder() : path_(fs::absolute(fs::temp_directory_path()) / "gavel-gdb-XXXXXX") {
    checked(::mkdtemp(path_.data()) != nullptr ? 0 : -1, "making a folder for gdb");
  }
  GdbFolder(const GdbFolder&) = delete;
  GdbFolder& operator=(const GdbFolder&) = delete;
  ~GdbFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  fs::path sources() const { return fs::path(path_) / "sources"; }
  fs::path work() const { return fs::path(path_) / "work"; }

 private:
  std::string path_;
};

/// gdb starts the program through a shell.
std::string gdb_run_command(const Words& arguments, bool has_input) {
  std::string command = "run";
  for (std::size_t index = 1; index < arguments.size(); ++index) {
    command += " '";
    for (const char c : arguments[index]) command += c == '\'' ? "'\\''" : std::string(1, c);
    command += "'";
  }
  return has_input ? command + " < " + kInputName : command;
}

}  // namespace

bool open_in_gdb(const PreparedProblem& prepared, Source solution, const std::optional<Blob>& input,
                 const TestOptions& options, const std::function<void()>& on_start) {
  const Language& language = prepared.builder.language_of(solution);
  if (language.debug.gdb_flags.empty())
    throw UserError({solution.path}, "gdb is not set up for " + language.name, "--debug works without it");
  if (input && prepared.problem.interactor() != nullptr) {
    throw UserError({"--gdb"}, "an interactor cannot talk to a program in gdb",
                    "play its part by hand, with 'gavel run' and no input");
  }
  const auto gdb = find_on_path("gdb", environment("PATH").value_or("/usr/bin:/bin"));
  if (!gdb) throw UserError({"--gdb"}, "there is no 'gdb' on PATH", "install it, or give --debug");

  solution.build = BuildKind::for_gdb;
  prepared.progress.begin("compiling", 0);
  const Program& program = prepared.builder.require(solution);
  warn_of_local_files(prepared, solution);
  const RunRequest request = Checker::request(prepared.solution_job(program, prepared.problem.limits),
                                              input.value_or(Blob()), options);
  const GdbFolder folder;
  for (const NamedBlob& file : program.plan->files.files) {
    write_file(folder.sources() / file.name, file.bytes.view());
    // gdb would warn of a source that is newer than the program.
    fs::last_write_time(folder.sources() / file.name, fs::last_write_time(request.command.arguments.at(0)));
  }
  for (const NamedBlob& file : request.files) write_file(folder.work() / file.name, file.bytes.view());
  write_file(folder.work() / kInputName, request.input.view());

  Words commands{"directory ../sources", "set confirm off"};
  for (const std::string& setting : request.command.environment) {
    // A sanitizer's report must end in a signal, or the program is gone before gdb can look at it.
    const bool is_sanitizer = setting.starts_with("ASAN_OPTIONS=") || setting.starts_with("UBSAN_OPTIONS=");
    commands.push_back("set environment " + setting + (is_sanitizer ? ":abort_on_error=1" : ""));
  }
  commands.insert(commands.end(),
                  {gdb_run_command(request.command.arguments, input.has_value()), kSelectOwnFrame});
  Words arguments{"-quiet", "-return-child-result"};
  for (const std::string& command : commands) arguments.insert(arguments.end(), {"-ex", command});
  arguments.push_back(request.command.arguments.at(0));

  // Deep recursion must have the stack that it has in an ordinary run.
  rlimit stack = inherited_limit(RLIMIT_STACK);
  stack.rlim_cur = std::min<rlim_t>(stack.rlim_max, request.limits.memory.count);
  ::setrlimit(RLIMIT_STACK, &stack);
  on_start();
  return run_on_terminal(*gdb, arguments, folder.work()) == 0;
}

}  // namespace gavel
