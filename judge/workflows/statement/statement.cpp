#include "judge/workflows/statement/statement.hpp"

#include <algorithm>
#include <map>

#include "checkers/suggestion.hpp"
#include "checkers/text.hpp"
#include "checkers/word_list.hpp"
#include "judge/formats/export.hpp"
#include "judge/grading/time_limit.hpp"
#include "judge/statement/page/html.hpp"
#include "judge/statement/page/latex_document.hpp"
#include "judge/statement/page/pdf.hpp"
#include "judge/statement/source/escaping.hpp"
#include "judge/statement/source/labels.hpp"
#include "judge/system/files.hpp"
#include "judge/workflows/statement/audit.hpp"
#include "judge/workflows/statement/samples.hpp"

namespace gavel {
namespace {

using statement::Sheet;

const StatementText* text_in(const Problem& problem, const std::string& language) {
  const auto found = std::ranges::find(problem.statement_texts, language, &StatementText::language);
  return found == problem.statement_texts.end() ? nullptr : &*found;
}

/// The languages to be written, the main one first.
Words languages_to_write(const StatementOptions& options, Progress& progress) {
  Words known;
  for (const auto& [problem, letter] : options.problems) {
    if (problem.statement_texts.empty())
      throw UserError({problem.folder}, "the problem has no statement",
                      "write statement.md, or name the file under 'statement' in gavel.yaml");
    for (const StatementText& text : problem.statement_texts) {
      if (!is_one_of(text.language, known)) known.push_back(text.language);
    }
  }
  if (options.language && !is_one_of(*options.language, known))
    throw UserError({"--lang"}, "there is no statement in '" + printable(*options.language, 20) + "'",
                    suggestion(*options.language, known));
  if (options.language) return {*options.language};
  const auto lacking = [&](const std::string& language) {
    return std::ranges::count_if(
        options.problems, [&](const auto& entry) { return text_in(entry.problem, language) == nullptr; });
  };
  std::ranges::stable_sort(known, {}, lacking);
  Words languages;
  for (const std::string& language : known) {
    if (languages.empty() || lacking(language) == 0) {
      languages.push_back(language);
    } else {
      progress.warn({{},
                     "no booklet is made in '" + language + "', which only some of the problems have",
                     "ask for it with --lang " + language});
    }
  }
  return languages;
}

/// A problem's sheet for each language.
std::vector<Sheet> sheets_of(Runtime& runtime, Progress& progress, StatementOptions::Entry entry,
                             const Words& languages) {
  Problem& problem = entry.problem;
  std::vector<Sheet> sheets;
  std::vector<const StatementText*> texts;
  for (const std::string& language : languages) {
    const StatementText* own = text_in(problem, language);
    const StatementText& text = *texts.emplace_back(own != nullptr ? own : &problem.statement_texts.front());
    if (own == nullptr)
      progress.warn(
          {{problem.folder},
           "there is no statement in '" + language + "', so the one in '" + text.language + "' is used"});
    if (!statement::is_typeset(text))
      throw UserError({text.file}, "only a statement in Markdown or LaTeX can be typeset");
    const std::string prefix =
        (entry.letter.empty() ? "" : entry.letter + "-") + (sheets.empty() ? "" : language + "-");
    const Sheet& sheet =
        sheets.emplace_back(Sheet{entry.letter, text.language, statement::read_body(problem, text, prefix)});
    for (const Diagnostic& warning : sheet.body.warnings) progress.warn(warning);
    if (!sheet.body.faults.empty()) throw UserError(sheet.body.faults.front());
    if (!statement::has_labels(text.language))
      progress.warn({{text.file},
                     "Gavel has no headings in '" + text.language + "', so those that it adds are English"});
  }
  for (const std::vector<Diagnostic>* list : {&problem.errors, &problem.caveats}) {
    for (const Diagnostic& warning : *list) progress.warn(warning);
  }
  if (problem.timing && problem.timing->derived) {
    problem.limits.cpu = derive_time_limit({runtime, problem, progress, TimeLimit::as_it_stands});
    problem.timing->derived = false;
    progress.warn({{problem.folder},
                   "the time limit of " + to_text(problem.limits.cpu) +
                       " was derived on this machine, and the judge's may differ",
                   "state one in the package"});
  }
  if (std::ranges::any_of(problem.tests, [](const TestSpec& test) {
        return test.options.time_share != 1 || test.options.memory_share != 1;
      }))
    progress.warn({{problem.folder}, "some tests have lower limits than those that the statement shows"});

  const PreparedProblem prepared(runtime, with_samples_only(problem), progress);
  const std::vector<statement::Sample> samples = samples_to_show(prepared);
  if (samples.empty())
    progress.warn({{problem.folder},
                   "the statement shows no sample",
                   "a test is a sample if its name starts with 'sample'"});
  for (std::size_t at = 0; at < sheets.size(); ++at) {
    sheets[at].samples = samples;
    statement::add_limits(problem, sheets[at]);
    for (const Diagnostic& warning : audit_typed_text(problem, prepared, *texts[at], sheets[at].body))
      progress.warn(warning);
  }
  return sheets;
}

/// `\ref{problem:NAME}` gives the letter of the problem in the folder NAME, or that name if it is not here.
void fill_in_letters(const StatementOptions& options, Sheet& sheet) {
  sheet.body.latex = statement::rewritten(
      sheet.body.latex, std::string(statement::kSkipVerbatim) + R"(\\ref\{problem:([\w-]+)\})",
      [&](const RegexMatch& reference) {
        for (const auto& [problem, letter] : options.problems) {
          if (!letter.empty() && problem.folder.filename() == reference[3])
            return statement::latex_text(letter);
        }
        return statement::latex_text(reference[3]);
      });
}

void refuse_to_replace_sources(const StatementOptions& options, const TypesetStatements& made) {
  std::vector<fs::path> sources = made.pictures_used;
  for (const auto& [problem, letter] : options.problems) {
    sources.insert(sources.end(), problem.statement.begin(), problem.statement.end());
    for (const StatementText& text : problem.statement_texts) sources.push_back(text.file);
  }
  for (const auto& [target, bytes] : made.files) {
    for (const fs::path& source : sources) {
      if (std::error_code none; fs::equivalent(source, target, none))
        throw UserError({target}, "this is one of the statement's own files, so nothing was written",
                        "give --out another name");
    }
  }
}

}  // namespace

TypesetStatements typeset_statements(Runtime& runtime, Progress& progress, const StatementOptions& options) {
  const Words languages = languages_to_write(options, progress);
  const std::size_t count = options.problems.size();
  std::vector<std::vector<Sheet>> sheets(count);
  WarningsOnly shared(progress);
  progress.begin("making samples", count);
  runtime.cores.for_each(count, [&](std::size_t index) {
    sheets[index] = sheets_of(runtime, shared, options.problems[index], languages);
    for (Sheet& sheet : sheets[index]) fill_in_letters(options, sheet);
    progress.advance(1);
  });

  const fs::path& out = options.out;
  const std::string picture_folder = plain_name(out.stem().string()) + "-pictures";
  TypesetStatements made{{.problems = count}};
  StatementResult& result = made.result;
  std::map<fs::path, Blob>& files = made.files;
  progress.begin("typesetting", languages.size());
  for (std::size_t at = 0; at < languages.size(); ++at) {
    statement::Document document{languages[at], options.contest, options.date, options.paper};
    for (const std::vector<Sheet>& of_problem : sheets) {
      document.sheets.push_back(of_problem[at]);
      for (const statement::Picture& picture : of_problem[at].body.pictures)
        made.pictures_used.push_back(picture.file);
    }
    const fs::path path =
        at == 0 ? out : fs::path(out).replace_extension(languages[at] + out.extension().string());
    result.files.push_back({path, languages[at]});
    if (out.extension() == ".pdf") {
      files[path] = statement::pdf_of(document, runtime.runner);
    } else if (out.extension() == ".html") {
      files[path] = Blob(statement::html_of(document, runtime.runner));
    } else {
      statement::LatexDocument latex = statement::latex_document(document, picture_folder, runtime.runner);
      files[path] = Blob(std::move(latex.text));
      for (const NamedBlob& picture : latex.pictures) files[out.parent_path() / picture.name] = picture.bytes;
      if (!latex.pictures.empty()) result.pictures = out.parent_path() / picture_folder;
    }
    progress.advance(1);
  }
  return made;
}

StatementResult write_statements(Runtime& runtime, Progress& progress, const StatementOptions& options) {
  const TypesetStatements made = typeset_statements(runtime, progress, options);
  refuse_to_replace_sources(options, made);
  if (!made.result.pictures.empty()) fs::create_directories(made.result.pictures);
  for (const auto& [path, bytes] : made.files) save_file(path, bytes.view());
  return made.result;
}

}  // namespace gavel
