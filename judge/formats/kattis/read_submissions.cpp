// Reads submissions/, and what each submission must get.

#include <algorithm>

#include "checkers/number.hpp"
#include "checkers/word_list.hpp"
#include "judge/formats/kattis/reader.hpp"
#include "judge/problem/pattern.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/project.hpp"
#include "judge/yaml/choice.hpp"

namespace gavel::kattis {
namespace {

using Verdicts = std::vector<Verdict>;
using enum Verdict;

/// Gavel's verdicts for those of Kattis or DOMjudge. They have no MLE, and systems differ on too much output.
Verdicts verdicts_for(const Words& words) {
  Verdicts verdicts;
  for (std::string word : words) {
    for (char& c : word) c = c == '-' ? '_' : static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
    if (is_one_of(word, {"AC", "ACCEPTED", "CORRECT"})) verdicts.push_back(AC);
    if (is_one_of(word, {"WA", "WRONG_ANSWER", "NO_OUTPUT"})) verdicts.insert(verdicts.end(), {WA, OLE});
    if (is_one_of(word, {"TLE", "TIME_LIMIT_EXCEEDED", "TIMELIMIT"})) verdicts.push_back(TLE);
    if (is_one_of(word, {"RTE", "RUN_TIME_ERROR", "RUN_ERROR", "MLE"}))
      verdicts.insert(verdicts.end(), {RE, MLE, OLE});
    if (is_one_of(word, {"OLE", "OUTPUT_LIMIT"})) verdicts.push_back(OLE);
    if (is_one_of(word, {"CE", "COMPILER_ERROR"})) verdicts.push_back(CE);
  }
  std::ranges::sort(verdicts);
  verdicts.erase(std::unique(verdicts.begin(), verdicts.end()), verdicts.end());
  return verdicts;
}

struct FolderRule {
  const char* name;
  const char* permitted;
  const char* permitted_before_2025;
  const char* required;
};

constexpr FolderRule kFolders[] = {{"accepted", "AC", "AC", ""},
                                   {"wrong_answer", "AC WA", "AC WA", "WA"},
                                   {"time_limit_exceeded", "AC TLE", "AC WA TLE", "TLE"},
                                   {"run_time_error", "AC RTE", "", "RTE"},
                                   {"rejected", "", "", "WA TLE RTE"},
                                   {"brute_force", "AC TLE RTE", "AC TLE RTE", "TLE RTE"},
                                   {"partially_accepted", "", "", ""}};

/// The words that follow `tag` on its line, in the first of a submission's files that has it in any case of
/// letters.
Words tagged(const Source& source, std::string_view tag) {
  const auto same = [](char written, char wanted) {
    return std::toupper(static_cast<unsigned char>(written)) == wanted;
  };
  for (const fs::path& file : own_files(source)) {
    if (!fs::is_regular_file(file) || fs::file_size(file) > kLargestSource.count) continue;
    const Blob bytes = read_file(file);
    const std::string_view text = bytes.view();
    const auto at = static_cast<std::size_t>(
        std::search(text.begin(), text.end(), tag.begin(), tag.end(), same) - text.begin());
    if (at == text.size()) continue;
    const std::string_view rest = text.substr(at + tag.size());
    std::string line(rest.substr(0, rest.find('\n')));
    std::ranges::replace(line, ',', ' ');
    return split_words(line);
  }
  return {};
}

/// A pattern of submissions.yaml without what BAPCtools passes over: spaces within braces, and a last '/'.
std::string pattern_of(const std::string& key) {
  std::string pattern;
  bool in_braces = false;
  for (const char c : key) {
    in_braces = c == '{' || (in_braces && c != '}');
    if (c != ' ' || !in_braces) pattern += c;
  }
  if (pattern.size() > 1 && pattern.ends_with('/')) pattern.pop_back();
  return pattern;
}

class SubmissionReader {
 public:
  SubmissionReader(const PackageFolder& package, const Metadata& metadata, const yaml::Node& rules,
                   const std::string& folder, const std::string& name)
      : package_(package),
        metadata_(metadata),
        rules_(rules),
        folder_(folder),
        name_(folder + "/" + name),
        solution_{package.program("submissions/" + name_)} {}

  ExpectedSolution read() {
    // DOMjudge takes this tag for a list of verdicts too.
    const Words score = tagged(solution_.source, "@EXPECTED_SCORE@:");
    Verdicts stated = verdicts_for(tagged(solution_.source, "@EXPECTED_RESULTS@:"));
    if (stated.empty()) stated = verdicts_for(score);
    if (const auto points = score.empty() ? std::nullopt : parse_real(score[0]))
      solution_.details.push_back({.score = {{*points, *points}}, .advisory = true});
    if (widens_folder(stated)) {
      read_tag(stated);
    } else {
      read_folder_rule();
    }
    for (const yaml::Entry& entry : rules_.entries()) {
      if (entry.key != folder_ && covers(pattern_of(entry.key), name_)) read_rule(entry.value, {});
    }
    read_grades();
    return solution_;
  }

  bool is_model = false;

 private:
  void read_tag(const Verdicts& stated) {
    if (stated.front() == AC || stated.back() == CE || package_.problem.scoring.verdict_from_root) {
      solution_.verdicts = stated;
      return;
    }
    // The tools that read these tags do not stop at a failure of another kind.
    solution_.details.push_back({.required = stated});
    solution_.runs_until = stated;
  }

  /// A tag that contradicts its folder was left over from a template, and one that repeats it adds nothing.
  /// BAPCtools reads none in the four folders that are named for a verdict.
  bool widens_folder(const Verdicts& stated) const {
    const Verdicts own = verdicts_for({folder_});
    if (stated.empty() || stated == own) return false;
    if (own.empty() ||
        (metadata_.version != Version::v2025 && std::ranges::find_first_of(stated, own) != stated.end()))
      return true;
    package_.problem.warnings.push_back(
        {{solution_.source.path},
         "the verdicts that its source expects are not used, since its folder decides",
         "move it to a folder such as submissions/mixed"});
    return false;
  }

  void read_folder_rule() {
    const Problem& problem = package_.problem;
    Expectation usual;
    if (const auto* rule = std::ranges::find(kFolders, folder_, &FolderRule::name);
        rule != std::end(kFolders)) {
      usual.permitted = verdicts_for(
          split_words(metadata_.version != Version::v2025 ? rule->permitted_before_2025 : rule->permitted));
      usual.required = verdicts_for(split_words(rule->required));
    }
    usual.short_of_best = folder_ == "partially_accepted";
    if (problem.scoring.verdict_from_root &&
        (usual.short_of_best || !usual.permitted.empty() || !usual.required.empty())) {
      // Here it is the graders' verdict that a folder speaks of.
      solution_.verdicts = usual.required.empty() ? Verdicts{AC} : usual.required;
      if (folder_ == "accepted") solution_.in_time_on = {""};
      usual = {.short_of_best = usual.short_of_best};
    }
    const yaml::Node* own = rules_.find(folder_);
    read_rule(own != nullptr ? *own : yaml::parse("", ""), usual);
    // The tools of the earlier versions stop at the failure that they expect, and packages rely on that.
    if (metadata_.version != Version::v2025 && !metadata_.scoring && own == nullptr &&
        !usual.required.empty())
      solution_.runs_until = usual.required;
  }

  static Verdicts read_verdicts(const yaml::Node& list) {
    for (const yaml::Node& item : list.one_or_many()) yaml::choice<int>(item, {"AC", "WA", "TLE", "RTE"});
    return verdicts_for(words_of(list));
  }

  /// `expectation`, as the map changes it, and the map's rules for some of the tests.
  void read_rule(const yaml::Node& map, Expectation expectation) {
    const yaml::Node* use_for_limit = nullptr;
    for (const yaml::Entry& entry : map.entries()) {
      const yaml::Node& value = entry.value;
      if (entry.key == "permitted") {
        expectation.permitted = read_verdicts(value);
      } else if (entry.key == "required") {
        expectation.required = read_verdicts(value);
      } else if (entry.key == "message") {
        expectation.message = value.text();
      } else if (entry.key == "score") {
        const std::vector<yaml::Node> ends = value.one_or_many();
        if (ends.empty() || ends.size() > 2)
          throw UserError(value.place(), "a score is a number or a list of two");
        expectation.score = {ends.front().number(), ends.back().number()};
      } else if (entry.key == "use_for_time_limit") {
        use_for_limit = &value;
      } else {
        read_other_key(entry);
      }
    }
    add(std::move(expectation), use_for_limit);
  }

  void read_other_key(const yaml::Entry& entry) {
    if (entry.key == "language") {
      const Words ids = languages_for(entry.value.text());
      // Of several, the toolchain picks one by the extension.
      solution_.source.language = ids.size() == 1 || entry.value.text() == "python3numpy" ? ids[0] : "";
    } else if (entry.key == "entrypoint") {
      if (solution_.source.is_folder() || solution_.source.path.extension() == ".java")
        solution_.source.entry = entry.value.text();
    } else if (entry.key == "model_solution") {
      is_model = entry.value.boolean();
    } else if (entry.key != "authors" && entry.value.kind() == yaml::Node::Kind::map) {
      read_rule(entry.value, {.tests = pattern_of(entry.key)});
    } else if (entry.key != "authors") {
      throw UserError(
          entry.place, "unknown key '" + entry.key + "'",
          suggestion(entry.key, {"permitted", "required", "score", "message", "use_for_time_limit",
                                 "language", "entrypoint", "authors", "model_solution"}));
    }
  }

  void add(Expectation expectation, const yaml::Node* use_for_limit) {
    const std::string bound = use_for_limit == nullptr ? "" : use_for_limit->text();
    if (bound == "lower") expectation.permitted = verdicts_for({"AC", "WA", "RTE"});
    if (bound == "upper") expectation.required = {TLE};
    const bool asks_verdicts =
        !expectation.permitted.empty() || !expectation.required.empty() || !expectation.message.empty();
    if (!asks_verdicts && !expectation.score && !expectation.short_of_best) return;
    if (asks_verdicts) solution_.runs_until = Verdicts();
    if (use_for_limit == nullptr || bound == "lower" || bound == "upper" || use_for_limit->boolean()) {
      const bool in_time =
          !expectation.permitted.empty() && std::ranges::count(expectation.permitted, TLE) == 0;
      if (in_time && (metadata_.version == Version::v2025 || folder_ == "accepted"))
        solution_.in_time_on.push_back(expectation.tests);
      solution_.too_slow |= expectation.required == Verdicts{TLE};
    }
    solution_.details.push_back(std::move(expectation));
  }

  /// A custom of the olympiads that use this format: a verdict for each group. No tool enforces it.
  void read_grades() {
    const Words grades = tagged(solution_.source, "@EXPECTED_GRADES@");
    std::size_t next = 0;
    for (const Group& group : package_.problem.scoring.groups) {
      if (group.name != "sample" && next < grades.size())
        solution_.details.push_back(
            {.tests = group.name, .verdicts = verdicts_for({grades[next++]}), .advisory = true});
    }
  }

  const PackageFolder& package_;
  const Metadata& metadata_;
  const yaml::Node& rules_;
  std::string folder_;
  std::string name_;
  ExpectedSolution solution_;
};

/// submissions.yaml may ask other things of `accepted`, and may have other folders pass every test.
bool is_accepted(const std::string& folder, const ExpectedSolution& solution) {
  const auto is_whole = [](const Expectation& rule) { return rule.tests.empty() && !rule.permitted.empty(); };
  const auto passes = [&](const Expectation& rule) {
    return is_whole(rule) && rule.permitted == Verdicts{AC};
  };
  return std::ranges::any_of(solution.details, passes) ||
         (folder == "accepted" && std::ranges::none_of(solution.details, is_whole));
}

/// How good a reference an accepted submission would be: a compiled one is quicker, and surer to run here.
int rank(const Source& source, bool is_model) {
  if (is_model) return 3;
  const std::string extension = source.path.extension();
  return is_one_of(extension, {".cpp", ".cc", ".c"}) ? 2 : is_one_of(extension, {".py", ".java"}) ? 1 : 0;
}

}  // namespace

void read_submissions(const PackageFolder& package, const Metadata& metadata) {
  Problem& problem = package.problem;
  const yaml::Node rules = package.yaml("submissions/submissions.yaml");
  Words known;
  for (const FolderRule& rule : kFolders) known.emplace_back(rule.name);
  Words names;
  int best = problem.reference ? 8 : -1;
  for (const std::string& folder :
       usable_names(package, metadata, "submissions", package.programs("submissions"))) {
    const bool has_rules = std::ranges::any_of(rules.entries(), [&](const yaml::Entry& entry) {
      return entry.key.substr(0, entry.key.find('/')) == folder;
    });
    if (!is_one_of(folder, known) && !has_rules && package.check_spelling("submissions/" + folder, known))
      continue;
    if (const fs::path stray = package.path("submissions/" + folder); !fs::is_directory(stray))
      problem.unchecked.push_back({{stray}, "this is in no folder that says what it should get"});
    for (const std::string& name : programs_in(package, metadata, "submissions/" + folder)) {
      names.push_back(folder + "/" + name);
      SubmissionReader reader(package, metadata, rules, folder, name);
      ExpectedSolution solution = reader.read();
      if (solution.verdicts.empty() && solution.details.empty()) {
        problem.unchecked.push_back({{solution.source.path}, "nothing says what this submission should get"});
        continue;
      }
      if (const int worth = rank(solution.source, reader.is_model) + (folder == "accepted" ? 4 : 0);
          is_accepted(folder, solution) && worth > best) {
        best = worth;
        problem.reference = solution.source;
      }
      problem.solutions.push_back(std::move(solution));
    }
  }
  if (best < 0)
    problem.errors.push_back({{package.path("submissions/accepted")}, "there is no accepted submission"});
  for (const yaml::Entry& entry : rules.entries()) {
    if (std::ranges::none_of(names,
                             [&](const std::string& name) { return covers(pattern_of(entry.key), name); }))
      problem.warnings.push_back({entry.place, "no submission matches '" + entry.key + "'"});
  }
}

}  // namespace gavel::kattis
