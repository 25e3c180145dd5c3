#include "judge/statement/page/typesetter.hpp"

#include <algorithm>
#include <stdexcept>

#include "judge/system/files.hpp"
#include "judge/toolchain/defaults.hpp"
#include "judge/toolchain/tools.hpp"

namespace gavel::statement {

Typesetter::Typesetter(Runner& runner, const std::string& program, const std::string& package,
                       const std::string& purpose)
    : runner_(runner), program_(program) {
  Language installation;
  installation.runtime = {program};
  installation.readable = {"/usr/share/pandoc", "/usr/share/texlive",     "/usr/share/texmf*",
                           "/etc/texmf",        "/var/lib/texmf",         "/etc/papersize",
                           "/usr/share/fonts",  "/usr/local/share/fonts", "/usr/share/fontconfig",
                           "/etc/fonts",        "/var/cache/fontconfig",  "/usr/share/poppler"};
  Tools tools = find_tools(installation);
  if (tools.runtime.empty()) {
    throw UserError({}, purpose + " needs " + program + ", which is not installed",
                    "on Debian or Ubuntu, run: apt-get install " + package);
  }
  // TeX Live's own installer puts the programs in ROOT/bin/PLATFORM.
  if (const fs::path root = tools.runtime.parent_path().parent_path().parent_path();
      fs::exists(root / "texmf-dist")) {
    std::erase_if(tools.readable, [&](const std::string& path) { return is_within(path, root); });
    tools.readable.push_back(root);
  }
  command_ = {.arguments = {tools.runtime},
              .environment = tools.environment,
              .readable = tools.readable,
              .many_processes = true};
  // TeX is kept from files outside its folder even where there is no sandbox, and its log's lines stay whole.
  command_.environment.insert(command_.environment.end(),
                              {"PATH=" + tools.path, "LC_ALL=C.UTF-8", "openin_any=p", "openout_any=p",
                               "MKTEXTFM=0", "max_print_line=1000", "SOURCE_DATE_EPOCH=0"});
}

RunResult Typesetter::run(const std::vector<std::string>& arguments, const Blob& input,
                          std::vector<NamedBlob> files) const {
  RunRequest request{.command = command_,
                     .limits = defaults().compilers,
                     .input = input,
                     .files = std::move(files),
                     .keep_files = true};
  request.command.arguments.insert(request.command.arguments.end(), arguments.begin(), arguments.end());
  RunResult result = runner_.run(request);
  if (result.machine_fault()) throw std::runtime_error(failure(result));
  return result;
}

std::string Typesetter::failure(const RunResult& result) const {
  return program_ + " " + describe_with_errors(result, defaults().compilers);
}

Blob file_of(const RunResult& result, const std::string& name) {
  const auto found = std::ranges::find(result.files, name, &NamedBlob::name);
  return found == result.files.end() ? Blob() : found->bytes;
}

}  // namespace gavel::statement
