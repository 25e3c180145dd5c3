#include "judge/grading/unclean_files.hpp"

#include <map>

#include "checkers/text.hpp"

namespace gavel {
namespace {

struct TextFlaw {
  std::string what;
  bool is_error = false;
};

/// The worst thing about a text that is not clean.
TextFlaw flaw_of_text(std::string_view text) {
  if (is_utf16(text)) return {"is saved as UTF-16", true};
  if (without_bom(text).size() < text.size()) return {"starts with a byte order mark (BOM)", true};
  if (text.find("\r\n") != std::string_view::npos) return {"has CRLF line ends"};
  return {"has no final newline"};
}

}  // namespace

void note_unclean_files(const Cache& cache, TestSet& set) {
  std::map<std::pair<std::string, bool>, std::vector<Diagnostic>> by_flaw;
  const auto note = [&](const TestFile& file, const std::optional<Diagnostic>& refusal) {
    if (!file.unclean) return;
    const TextFlaw flaw = flaw_of_text(file.load(cache).view());
    by_flaw[{flaw.what, flaw.is_error || refusal}].push_back(
        {{file.file}, refusal ? ", and for that it is " + refusal->message : ""});
  };
  for (const Test& test : set.tests) {
    note(test.input, test.refusal_as_stored);
    note(test.answer, std::nullopt);
  }
  for (const auto& [kind, files] : by_flaw) {
    const auto& [what, is_error] = kind;
    const std::string others = files.size() == 1 ? "" : ", like " + counted(files.size() - 1, "other") + ",";
    (is_error ? set.errors : set.caveats)
        .push_back({files[0].place, "this file" + others + " " + what + files[0].message,
                    "contest systems use it as it is, so save it as UTF-8 with LF ending every line"});
  }
}

}  // namespace gavel
