#include "judge/toolchain/scripts.hpp"

#include "judge/system/files.hpp"

namespace gavel {

std::vector<Language> tool_languages() {
  // Only regular files are kept of a build, so each link that it makes is replaced by a copy.
  constexpr const char* kBuild = R"(set -e
if [ -f build ]; then ./build; fi
find . -type l -exec sh -c 'cp -RL "$1" .copy && rm "$1" && mv .copy "$1" || rm -rf .copy' sh {} ';'
[ -f run ] || { echo "the build script left no file 'run'"; exit 1; })";
  // Bash would go on after a command that does not exist, and take it for one that failed.
  constexpr const char* kShellGuard = R"(command_not_found_handle() {
  echo "${BASH_SOURCE[1]}: line ${BASH_LINENO[0]}: $1: command not found" >&2
  kill -ABRT $$
}
)";
  constexpr const char* kPython2Guard = R"(import os, sys
def crash(kind, error, trace):
    sys.__excepthook__(kind, error, trace)
    os._exit(250)
sys.excepthook = crash
)";
  return {{.id = kScripted,
           .name = "shell",
           .compiler = {"sh"},
           .runtime = {"env"},
           .compile = {"{compiler}", "-c", kBuild},
           .run = {"{runtime}", "{build}/run"},
           .keep_sources = true,
           .many_processes = true,
           .syntax = Syntax::other},
          {.id = "shell",
           .name = "shell",
           .extensions = {".sh"},
           .runtime = {"bash"},
           .compile = {"{runtime}", "-n", "-O", "extglob", "{main}"},
           .run = {"{runtime}", "{build}/{main}"},
           .keep_sources = true,
           .many_processes = true,
           .syntax = Syntax::shell,
           .guard = {.files = {{"gavel_guard.bash", kShellGuard}},
                     .environment = {"BASH_ENV={build}/gavel_guard.bash"}}},
          {.id = kPython2,
           .name = "Python 2",
           .extensions = {".py"},
           .runtime = {"python2", "python2.7", "pypy2"},
           .locate = {"-S", "-c", "import sys; print(sys.executable)"},
           .run = {"{runtime}", "-sB", "{build}/{main}"},
           .keep_sources = true,
           .imports = Imports::python,
           .guard = {.files = {{"gavel_guard/sitecustomize.py", kPython2Guard}},
                     .environment = {"PYTHONPATH={build}/gavel_guard"}}},
          {.id = "checktestdata",
           .name = "checktestdata",
           .extensions = {".ctd"},
           .runtime = {"checktestdata", "pyctd"},
           .run = {"{runtime}", "{build}/{main}"},
           .many_processes = true}};
}

bool is_scripted(const Source& source) {
  return source.tool && !source.text &&
         (fs::is_regular_file(source.path / "build") || fs::is_regular_file(source.path / "run"));
}

}  // namespace gavel
