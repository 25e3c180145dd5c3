#include "judge/workflows/contest/kit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "checkers/text.hpp"
#include "judge/system/files.hpp"
#include "judge/system/regex.hpp"
#include "judge/toolchain/project.hpp"
#include "judge/workflows/contest/feedback.hpp"
#include "judge/workflows/statement/packaged_statement.hpp"

namespace gavel {
namespace {

/// It adds only what it names, so nothing new in a problem can slip in.
class KitMaker {
 public:
  explicit KitMaker(const PreparedProblem& prepared) : prepared_(prepared), problem_(prepared.problem) {}

  Package make() {
    add_tests();
    add_statement_sources();
    add_typeset_statement(prepared_, {"statement.html", "statement-typeset.tex"}, kit_);
    for (const auto& [language, files] : problem_.languages.additions.files) {
      for (const Additions::File& file : files)
        add_copy(fs::path("graders") / language / file.name, file.path);
    }
    for (const fs::path& file : problem_.attachments) add_copy("attachments" / file.filename(), file);
    kit_.add("limits.txt", limits_text());
    return std::move(kit_);
  }

 private:
  NewFile later(const TestFile& file) const {
    return {[&cache = prepared_.runtime.cache, &file] { return file.load(cache); }};
  }

  void add_tests() {
    std::size_t samples = 0;
    std::set<Hash> shown;
    for (const Test& test : prepared_.tests()) {
      // The inputs are what contestants work on.
      if (problem_.output_only()) kit_.files["inputs/" + test.name() + ".in"] = later(test.input);
      if (!is_public_test(problem_, *test.spec)) {
        hidden_.insert(test.answer.hash);
        if (!problem_.output_only()) hidden_.insert(test.input.hash);
        continue;
      }
      const std::string stem = fmt::format("samples/{}", ++samples);
      kit_.files[stem + ".in"] = later(test.input);
      if (!problem_.interactor()) kit_.files[stem + ".ans"] = later(test.answer);
      shown.insert({test.input.hash, test.answer.hash});
    }
    std::erase_if(hidden_, [&](const Hash& hash) { return shown.contains(hash) || hash == hash_of(""); });
    if (samples == 0) kit_.losses.emplace_back("samples: no test is marked as one");
    if (problem_.output_only())
      kit_.losses.emplace_back(
          "any secret input: contestants need those of an output-only problem, so all are in it");
  }

  void add_copy(const fs::path& name, const fs::path& file) {
    const Blob bytes = read_file(file);
    if (hidden_.contains(hash_of(bytes.view())) || hidden_.contains(hash_of(clean_text(bytes.view()))))
      return kit_.losses.push_back(file.string() + ", which is the same as a hidden test");
    kit_.files[name.lexically_normal()] = {[bytes] { return Blob(bytes); }};
  }

  /// Packages keep the jury's solution and slides beside the statement, so a further file is copied only if
  /// it is the statement in another form, or a picture that the statement names.
  void add_statement_sources() {
    static const Regex for_jury("(?i)solution|tutorial|editorial|analysis|slide");
    std::vector<fs::path> files = problem_.statement;
    std::erase_if(files,
                  [](const fs::path& file) { return for_jury.search(file.filename().native()).has_value(); });
    if (files.empty()) {
      kit_.losses.emplace_back("a statement: the problem has none");
      return;
    }
    const auto first_word = [](const fs::path& file) {
      return file.filename().string().substr(0, file.filename().string().find('.'));
    };
    std::string texts;
    for (const fs::path& file : files) {
      if (first_word(file) != first_word(files[0]) || is_for_typesetting_only(problem_, file)) continue;
      add_copy(file.filename(), file);
      texts += read_file(file).view();
    }
    for (const fs::path& file : files) {
      if (has_extension(file, {".png", ".jpg", ".jpeg", ".svg", ".gif", ".pdf"}) &&
          texts.find(file.stem()) != std::string::npos)
        add_copy(file.filename(), file);
    }
  }

  std::string limits_text() const {
    const Limits& limits = problem_.limits;
    std::string text =
        fmt::format("{}\n\nTime limit: {}\nMemory limit: {}\nOutput limit: {}\n", printable(problem_.name),
                    to_text(limits.cpu), to_text(limits.memory), to_text(limits.output));
    for (const Language& language : prepared_.builder.languages()) {
      if (language.usual.time_multiplier != 1)
        text += fmt::format("Time limit in {}: {}\n", language.name,
                            to_text(scaled(limits.cpu, language.usual.time_multiplier)));
    }
    if (!problem_.input_file.empty()) text += "Input file: " + printable(problem_.input_file) + "\n";
    if (!problem_.output_file.empty()) text += "Output file: " + printable(problem_.output_file) + "\n";
    if (problem_.interactor())
      text += "This problem is interactive. The samples are what the interactor reads.\n";
    if (problem_.passes() > 1)
      text += fmt::format("A solution is run up to {} times on each test.\n", problem_.passes());
    if (!problem_.interactor() && std::holds_alternative<Source>(problem_.checker))
      text += "An output may be right although it differs from the sample's answer.\n";
    return text;
  }

  const PreparedProblem& prepared_;
  const Problem& problem_;
  std::set<Hash> hidden_;  ///< Of the inputs and answers that are no sample's.
  Package kit_;
};

}  // namespace

Package kit_of(const PreparedProblem& prepared) { return KitMaker(prepared).make(); }

Package kit_of(const Contest& contest, const std::vector<const PreparedProblem*>& problems) {
  Package kit;
  std::string list = printable(contest.title) + "\n\n";
  for (std::size_t index = 0; index < problems.size(); ++index) {
    const ContestProblem& listed = contest.problems[index];
    const Package one = kit_of(*problems[index]);
    kit.add_folder(listed.name, one.files);
    for (const std::string& loss : one.losses) kit.losses.push_back("for " + listed.name + ", " + loss);
    list += fmt::format("{}  {}, in {}/\n", listed.letter, printable(problems[index]->problem.name),
                        printable(listed.name));
  }
  if (contest.deadline) list += "\nDeadline: " + to_text(*contest.deadline) + "\n";
  kit.add("problems.txt", list);
  return kit;
}

}  // namespace gavel
