// Users store recipes, seeds and `cases: [edge, worst]` in place of the tests that these make, so the names
// and bytes of those tests must never change. Each line of the .txt files beside this one starts with the
// first 16 digits of a SHA-256 that Gavel 0.1.0 gave. Add lines for new features, but never change one.

#include <fstream>
#include <string>
#include <vector>

#include "tests/support/workspace.hpp"

namespace gavel::test {
namespace {

constexpr std::size_t kDigits = 16;

struct StoredHash {
  std::string hash;
  std::string subject;  ///< The rest of the line.
};

class ReleasedBytes : public Workspace {
 protected:
  static std::vector<StoredHash> stored(const std::string& name) {
    std::vector<StoredHash> all;
    std::ifstream file(source_path("tests/stability") / name);
    for (std::string line; std::getline(file, line);)
      all.push_back({line.substr(0, kDigits), line.substr(kDigits + 1)});
    EXPECT_FALSE(all.empty()) << name;
    return all;
  }

  /// Covers the names and the bytes of all the inputs of a problem.
  std::string hash_of_tests(const fs::path& problem) const {
    fs::remove_all(path("out"));
    const Outcome made = gavel({"gen", problem, "--out", "out"});
    EXPECT_EQ(made.status, 0) << made.all();
    return run({"bash", "-c", "cd out && LC_ALL=C && sha256sum -- *.in | sha256sum"}).out.substr(0, kDigits);
  }
};

TEST_F(ReleasedBytes, EdgeWorstAndRandomCasesKeepTheirNamesAndBytes) {
  write("problem/zero.c", "#include <stdio.h>\nint main(void) { puts(\"0\"); }\n");
  for (const auto& [hash, description] : stored("cases.txt")) {
    write("problem/gavel.yaml", "input: |\n  " + description + R"(
reference: zero.c
tests:
  case: {cases: [edge, worst]}
  drawn: {random: {}, count: 3}
  saved: {random: {n: max}, seed: 7}
)");
    EXPECT_EQ(hash_of_tests("problem"), hash) << description;
  }
}

TEST_F(ReleasedBytes, EveryShapeAndKindOfPinKeepsItsBytes) {
  for (const auto& [hash, subject] : stored("pins.txt")) {
    const std::size_t tab = subject.find('\t');
    const Words arguments{"gen",    "--input", subject.substr(tab + 1), "--set", subject.substr(0, tab),
                          "--seed", "12345"};
    write("sample", gavel(arguments).out);
    EXPECT_EQ(run({"sha256sum", "sample"}).out.substr(0, kDigits), hash) << subject;
  }
}

TEST_F(ReleasedBytes, TheShippedProblemsKeepTheirTests) {
  for (const auto& [hash, name] : stored("problems.txt"))
    EXPECT_EQ(hash_of_tests(source_path("problems") / name), hash) << name;
}

}  // namespace
}  // namespace gavel::test
