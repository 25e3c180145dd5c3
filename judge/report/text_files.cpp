// Terminal views of written tests, validated files and the state of the machine.

#include <fmt/core.h>

#include "checkers/text.hpp"
#include "judge/report/terminal.hpp"
#include "judge/report/text.hpp"

namespace gavel::report {

std::string text(const GenResult& result) {
  std::string text;
  for (const Diagnostic& fault : result.faults)
    text += tinted("error: ", Tone::bad) + safe_lines(fault.text(), "    ") + "\n";
  if (!result.faults.empty()) return text + "Nothing was written.\n";
  Bytes total;
  for (const GenResult::Written& test : result.tests) {
    total = total + test.input + test.answer;
    if (!test.input_changed && !test.answer_changed) continue;
    text += fmt::format("Changed the {} of test {}.\n",
                        !test.answer_changed ? "input"
                        : test.input_changed ? "input and the answer"
                                             : "answer",
                        printable(test.name));
  }
  return text + fmt::format("Wrote {} with their answers, {} in all.\n", counted(result.tests.size(), "test"),
                            to_text(total));
}

std::string text(const ConvertResult& result) {
  std::string text =
      fmt::format("Wrote {} to {}.\n", counted(result.files, "file"), printable(result.folder.string()));
  if (!result.losses.empty()) text += "The package does not have:\n";
  for (const std::string& loss : result.losses) text += "  - " + safe_lines(loss, "    ") + "\n";
  return text;
}

std::string text(const std::vector<FileValidation>& files) {
  std::string text;
  for (const FileValidation& file : files) {
    const std::string state = file.undecided ? "no fault found, but the search for its hidden values gave up"
                                             : tinted("valid", Tone::good);
    text +=
        file.error ? safe_lines(file.error->text(), "    ") : printable(file.file.string()) + ": " + state;
    text += '\n';
  }
  return text;
}

std::string text(const DoctorResult& machine) {
  const auto state = [](const std::string& fault) {
    return fault.empty() ? Table::Cell{"works", Tone::good} : Table::Cell{"no", Tone::bad};
  };
  const SandboxLayers& layers = machine.layers;
  Table sandbox;
  sandbox.add({{"namespaces"}, state(layers.no_namespaces)}, layers.no_namespaces);
  sandbox.add({{"Landlock"}, state(layers.no_landlock)},
              layers.no_landlock.empty() ? fmt::format("ABI {}", layers.landlock_abi) : layers.no_landlock);
  sandbox.add({{"seccomp"}, state(layers.no_seccomp)}, layers.no_seccomp);
  Table languages;
  for (const DoctorResult::LanguageState& language : machine.languages) {
    std::string extensions;
    for (const std::string& extension : language.extensions)
      extensions += (extensions.empty() ? "" : " ") + extension;
    languages.add({{language.name}, {extensions}, state(language.fault)},
                  language.fault.empty() ? language.tool : language.fault);
  }
  return fmt::format("Sandbox: {}\n{}\nLanguages\n{}\n{}; the cache is in {}\n",
                     layers.guarantees_hold() ? "all guarantees hold" : printable(layers.refusal()),
                     sandbox.text(), languages.text(), counted(machine.cores, "core"),
                     printable(machine.cache.string()));
}

}  // namespace gavel::report
