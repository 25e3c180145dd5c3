#include "judge/formats/hydro/programs.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "checkers/builtin.hpp"
#include "checkers/suggestion.hpp"
#include "checkers/word_list.hpp"
#include "judge/formats/online_judge.hpp"
#include "judge/formats/unused_files.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/defaults.hpp"

namespace gavel::hydro {
namespace {

/// Gavel's id for a language of Hydro's, such as cc.cc14o2; empty if it has none.
std::string language_for(const std::string& key) {
  static const std::map<std::string, std::string> families{
      {"c", "c"},       {"cc", "cpp"},    {"cpp", "cpp"},    {"py", "python"}, {"py3", "python"},
      {"java", "java"}, {"kt", "kotlin"}, {"pas", "pascal"}, {"rs", "rust"},   {"js", "javascript"},
      {"go", "go"},     {"rb", "ruby"},   {"cs", "csharp"}};
  if (key == "py.pypy3") return "pypy";
  const auto found = families.find(key.substr(0, key.find('.')));
  return found == families.end() || key == "py.py2" ? "" : found->second;
}

std::vector<fs::path> extra_files(const yaml::Node& root, const char* key, const DataFolder& data) {
  std::vector<fs::path> files;
  const yaml::Node* list = find_any(root, {key});
  if (list == nullptr) return files;
  for (const yaml::Node& node : list->items()) {
    files.push_back(data.file(node.text(), node.place()));
    if (is_one_of(files.back().filename().native(), {"compile.sh", "execute.sh"}))
      throw UserError(node.place(),
                      "Gavel does not run " + node.text() + " in place of a language's own commands",
                      "for a function grader, take it out of this list and write 'grader' in gavel.yaml");
  }
  return files;
}

/// A program is a file's name, or a map of that and its language.
const yaml::Node& name_in(const yaml::Node& program) {
  return program.kind() == yaml::Node::Kind::map ? program.at("file") : program;
}

Source judging_source(const yaml::Node& root, const yaml::Node& node, const DataFolder& data) {
  const yaml::Node& name = name_in(node);
  Source source = data.package.program(data.name_of(name.text()), "", name.place());
  const yaml::Node* stated = node.kind() == yaml::Node::Kind::map ? find_any(node, {"lang"}) : nullptr;
  const std::size_t at = name.text().find('@');
  const std::string key = stated != nullptr && stated->text() != "auto" ? stated->text()
                          : at != std::string::npos                     ? name.text().substr(at + 1)
                                                                        : "";
  source.language = language_for(key);
  if (!key.empty() && source.language.empty())
    throw UserError(node.place(), "Gavel has no language for Hydro's '" + key + "'");
  source.standard = key.starts_with("cc.cc") ? "c++" + key.substr(5, 2) : "c++17";
  for (const fs::path& extra : extra_files(root, "judge_extra_files", data)) {
    if (extra != source.path) source.companions.push_back(extra);
  }
  const fs::path beside = data.name / "testlib.h";
  source.amendments.headers =
      data.package.has(beside) ? std::vector{data.package.path(beside)} : installed_testlib(data.package);
  return source;
}

/// Chooses the protocol, and notes what the program wants from Hydro and will not get.
void give_protocol(Source& source, const std::string& type, Problem& problem) {
  source.protocol = type == "testlib" || type == "kattis" ? "hydro-" + type : type;
  if (source.is_folder()) throw UserError({source.path}, "this is not a file");
  const Blob code = read_file(source.path);
  const auto has = [&](std::string_view text) { return code.view().find(text) != std::string_view::npos; };
  if (type == "testlib" && !has("#include \"") && !has("testlib") && !has("\"ok") && !has("'ok") &&
      !has("points ")) {
    source.protocol = "testlib";
    problem.caveats.push_back(
        {{source.path},
         "its exit status decides here, but Hydro accepts only if standard error starts with "
         "'ok ', which this never seems to write"});
  }
  for (const auto& [mark, what] : {std::pair<const char*, const char*>{
                                       type == "syzoj" ? "\"code\"" : "user_code", "the submission's source"},
                                   {"HYDRO_", "Hydro's environment variables"},
                                   {"state.txt", "a state.txt that the solution sees too"}}) {
    if (has(mark))
      problem.caveats.push_back(
          {{source.path}, std::string("this seems to want ") + what + ", which Gavel does not give"});
  }
}

/// The built-in checker that does what one of those that come with testlib does.
Comparison stock_checker(const yaml::Node& name) {
  static const std::map<std::string, std::string> equals{{"wcmp", "tokens"},
                                                         {"ncmp", "tokens"},
                                                         {"icmp", "tokens"},
                                                         {"hcmp", "tokens"},
                                                         {"caseicmp", "tokens"},
                                                         {"casencmp", "tokens"},
                                                         {"casewcmp", "tokens"},
                                                         {"lcmp", "lines"},
                                                         {"fcmp", "testlib-fcmp"},
                                                         {"uncmp", "tokens-unordered"},
                                                         {"yesno", "tokens-nocase"},
                                                         {"nyesno", "tokens-nocase"},
                                                         {"acmp", "float-abs:1.5e-6"},
                                                         {"rcmp", "float-abs:1.5e-6"},
                                                         {"rncmp", "float-abs:1.5e-5"},
                                                         {"dcmp", "float:1e-6"},
                                                         {"rcmp4", "float:1e-4"},
                                                         {"rcmp6", "float:1e-6"},
                                                         {"rcmp9", "float:1e-9"}};
  const auto found = equals.find(name.text());
  if (found == equals.end())
    throw UserError(name.place(), "Gavel has no checker '" + name.text() + "'",
                    "put its source here, and name that file");
  Comparison rules = parse_comparison(found->second).value();
  if (rules.absolute_tolerance) rules.exact_integers = false;
  return rules;
}

void read_rates(const yaml::Node& rates, Problem& problem) {
  std::map<std::string, double> seen;
  for (const yaml::Entry& entry : rates.entries()) {
    const std::string language = language_for(entry.key);
    if (language.empty() || entry.value.number() == 0) continue;
    const double rate = read_multiplier(entry.value);
    if (const double first = seen.try_emplace(language, rate).first->second; first == rate) {
      problem.languages.time_multipliers.push_back({language, rate, entry.place});
    } else {
      problem.caveats.push_back(
          {entry.place, "Gavel has one rate for all of " + language + ", and takes the first"});
    }
  }
}

}  // namespace

void read_judging_program(const yaml::Node& root, bool interactive, const DataFolder& data) {
  Problem& problem = data.package.problem;
  if (interactive) {
    Source interactor = judging_source(root, root.at("interactor"), data);
    give_protocol(interactor, "testlib", problem);
    problem.task = InteractiveTask{std::move(interactor)};
    return;
  }
  data.package.note_unused_keys(root, {"interactor"}, "write 'type: interactive'");
  const yaml::Node* stated = find_any(root, {"checker_type"});
  const std::string type = stated == nullptr ? "default" : stated->text();
  if (type == "default" || type == "strict") {
    problem.checker = parse_comparison("hydro-" + type).value();
    if (const yaml::Node* unused = find_any(root, {"checker"});
        unused != nullptr && !name_in(*unused).text().empty())
      data.package.note_unused_keys(root, {"checker"}, "Hydro runs it only if 'checker_type' names its type");
    else
      note_unnamed_judging_programs(data.package.path(data.name), "config.yaml", problem.caveats);
    return;
  }
  if (const Words types{"default", "strict", "testlib", "kattis", "lemon", "syzoj", "hustoj", "qduoj"};
      !is_one_of(type, types))
    throw UserError(stated->place(), "unknown checker type '" + type + "'", suggestion(type, types));
  const yaml::Node& node = root.at("checker");
  if (type == "testlib" && name_in(node).text().find('.') == std::string::npos) {
    problem.checker = stock_checker(name_in(node));
    return;
  }
  Source checker = judging_source(root, node, data);
  give_protocol(checker, type, problem);
  problem.checker = std::move(checker);
}

void read_submission_rules(const yaml::Node& root, const DataFolder& data) {
  Problem& problem = data.package.problem;
  problem.languages.same_time_for_all = true;
  problem.languages.time_multipliers = {{"java", 2}, {"kotlin", 2}};
  if (const yaml::Node* rates = find_any(root, {"time_limit_rate"})) read_rates(*rates, problem);
  if (const yaml::Node* rates = find_any(root, {"memory_limit_rate"});
      rates != nullptr && !rates->entries().empty())
    data.package.note_unused_keys(root, {"memory_limit_rate"}, "");
  if (const yaml::Node* keys = find_any(root, {"langs"})) {
    for (const yaml::Node& key : keys->items()) {
      const std::string language = language_for(key.text());
      problem.allowed_languages.push_back(language.empty() ? key.text() : language);
      if (key.text() == "py") problem.allowed_languages.emplace_back("pypy");
      if (language == "csharp") problem.allowed_languages.emplace_back("dotnet");
    }
  }
  for (const fs::path& file : extra_files(root, "user_extra_files", data)) {
    problem.languages.additions.files[""].push_back({file.filename(), file});
    if (is_one_of(file.extension().native(), {".c", ".cc", ".cpp"}))
      problem.caveats.push_back(
          {{file}, "this is linked with each submission, where Hydro only puts it beside that"});
  }
}

}  // namespace gavel::hydro
