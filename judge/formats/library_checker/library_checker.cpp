#include "judge/formats/library_checker/library_checker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "judge/formats/library_checker/info.hpp"
#include "judge/formats/library_checker/statement.hpp"
#include "judge/formats/package_folder.hpp"
#include "judge/system/files.hpp"

namespace gavel::library_checker {
namespace {

constexpr const char* kInfoFile = "info.toml";
constexpr const char* kHashFile = "hash.json";
/// The memory that the site gives. Some answers are far larger than Gavel's usual output limit.
constexpr Bytes kSiteLimit = mib(1024);

/// The headers of the nearest folder `common`, which the repository has two levels above each problem.
std::vector<fs::path> common_headers(const fs::path& problem) {
  fs::path folder = fs::canonical(problem);
  for (int level = 0; level <= 3; ++level, folder = folder.parent_path()) {
    std::error_code none;
    // A link might have come with the package, and lead anywhere.
    if (!fs::is_directory(fs::symlink_status(folder / "common", none))) continue;
    std::vector<fs::path> headers = glob(folder / "common", "*.h");
    std::erase_if(headers,
                  [&](const fs::path& file) { return !fs::is_regular_file(fs::symlink_status(file, none)); });
    if (!headers.empty()) return headers;
  }
  return {};
}

class RepositoryProblemReader {
 public:
  explicit RepositoryProblemReader(Problem& problem)
      : package_(problem), problem_(problem), info_(read_info(package_.path(kInfoFile))) {
    amendments_.headers = common_headers(problem.folder);
    amendments_.written_headers[fs::absolute(problem.folder / "params.h").lexically_normal()] =
        info_.params_header;
  }

  void read() {
    if (!info_.title.empty()) problem_.name = info_.title;
    if (package_.has("task.md")) {
      problem_.statement = {package_.path("task.md")};
      problem_.statement_texts = statements_in(problem_.statement[0], info_);
    }
    // Library Checker passes over such keys, and problems of its own have them.
    problem_.caveats.insert(problem_.caveats.end(), info_.unknown_keys.begin(), info_.unknown_keys.end());
    if (amendments_.headers.empty()) {
      problem_.caveats.push_back({{problem_.folder},
                                  "Library Checker's folder 'common' is neither here nor above",
                                  "its programs need the headers in it, so copy it here"});
    }
    problem_.limits.cpu = scaled(std::chrono::seconds(1), info_.seconds);
    problem_.limits.memory = problem_.limits.output = kSiteLimit;
    problem_.languages.same_time_for_all = true;
    problem_.exact_bytes = true;
    problem_.checker = program(info_.checker, "testlib");
    problem_.validators = {program(info_.verifier, "testlib")};
    problem_.reference = program({"sol/correct.cpp"});
    for (const TestSeries& series : info_.tests) add_tests(series);
    for (const ListedSolution& solution : info_.solutions) add_solution(solution);
    read_hashes();
    note_unused_files();
  }

 private:
  fs::path used_file(const NamedFile& file) {
    fs::path path =
        package_.file(file.name, file.place.file.empty() ? Place{package_.path(kInfoFile)} : file.place);
    used_.insert(path);
    return path;
  }

  Source program(const NamedFile& file, const std::string& protocol = "") {
    used_file(file);
    Source source = package_.program(file.name, protocol, file.place);
    source.standard = "c++17";
    source.amendments = amendments_;
    return source;
  }

  void add_tests(const TestSeries& series) {
    const auto& [name, place] = series.file;
    check_test_count(problem_.tests.size() + series.number, place);
    const fs::path file = fs::path("gen") / name;
    const bool is_generator = file.extension() == ".cpp";
    if (!is_generator && file.extension() != ".in")
      throw UserError(place, "this name must end in .cpp or .in");
    const Source generator = is_generator ? program({file, place}) : Source();
    for (std::size_t index = 0; index < series.number; ++index) {
      TestSpec test{fmt::format("{}_{:02}", file.stem().string(), index), place};
      if (!names_.insert(test.name).second) throw UserError(place, "two tests would be named " + test.name);
      if (is_generator) {
        test.input = GeneratedInput{{generator, {std::to_string(index)}, false}};
      } else {
        test.input = FileInput{used_file({file.parent_path() / (test.name + ".in"), place})};
      }
      test.sample = file.stem() == "example";
      problem_.tests.push_back(std::move(test));
    }
    // A generator's one argument is its seed. The others make tests of one shape or of full size.
    const std::string stem = file.stem();
    if (is_generator &&
        (stem == "random" || stem == "small" || stem == "small_random" || stem == "random_small"))
      problem_.stress.push_back({generator});
  }

  void add_solution(const ListedSolution& listed) {
    ExpectedSolution solution{program({"sol/" + listed.file.name, listed.file.place})};
    if (listed.is_function) {
      for (const std::string& name : package_.entries("grader")) {
        const fs::path file = package_.path("grader/" + name);
        if (name == "grader.cpp" || file.extension() != ".cpp") solution.source.companions.push_back(file);
      }
    }
    Expectation wanted{.permitted = listed.expected, .required = listed.expected};
    wanted.permitted.insert(wanted.permitted.end(), listed.allowed.begin(), listed.allowed.end());
    if (std::ranges::count(wanted.permitted, Verdict::AC) == 0)
      wanted.permitted.insert(wanted.permitted.begin(), Verdict::AC);
    if (wanted.permitted.size() == 1) {
      solution.verdicts = {Verdict::AC};
    } else {
      solution.details = {std::move(wanted)};
      solution.runs_until.emplace();
    }
    problem_.solutions.push_back(std::move(solution));
  }

  void read_hashes() {
    const fs::path file = package_.path(kHashFile);
    if (!has_entry(file))
      return problem_.errors.push_back({{file}, "this file is missing, so nothing pins the tests"});
    // JSON is YAML too, and that reader knows the place of each entry.
    const yaml::Node hashes = package_.yaml(kHashFile);
    std::map<std::string, const yaml::Entry*> left;
    for (const yaml::Entry& entry : hashes.entries()) left[entry.key] = &entry;
    const auto take = [&](const std::string& name) {
      const auto found = left.extract(name);
      if (found && !found.mapped()->value.text().empty()) return found.mapped()->value.text();
      problem_.errors.push_back({{file}, "it has no hash for " + name});
      return std::string();
    };
    for (TestSpec& test : problem_.tests) {
      test.input_hash = take(test.name + ".in");
      test.answer_hash = take(test.name + ".out");
    }
    for (const auto& [name, entry] : left)
      problem_.errors.push_back({entry->place, std::string(kInfoFile) + " has no test that makes " + name});
  }

  void note_unused_files() {
    for (const char* pattern : {"gen/*.cpp", "gen/*.in", "sol/*.cpp"}) {
      for (const fs::path& file : glob(problem_.folder, pattern)) {
        if (!used_.contains(file.lexically_normal()))
          problem_.warnings.push_back({{file}, std::string(kInfoFile) + " does not list this file"});
      }
    }
  }

  PackageFolder package_;
  Problem& problem_;
  Info info_;
  Amendments amendments_;
  std::set<fs::path> used_;
  std::set<std::string> names_;
};

}  // namespace

ProblemFormat format() {
  return {.name = "Library Checker",
          .detect = [](const fs::path& folder) { return has_entry(folder / kInfoFile); },
          .read = [](Problem& problem, bool /*closed*/) { RepositoryProblemReader(problem).read(); }};
}

}  // namespace gavel::library_checker
