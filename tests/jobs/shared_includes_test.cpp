#include "judge/toolchain/include_history.hpp"
#include "judge/toolchain/leading_imports.hpp"
#include "tests/support/job_lines.hpp"

namespace gavel::test {
namespace {

using testing::ElementsAre;

TEST(LeadingImports, IncludesCountOnlyBeforeAnythingThatCouldChangeThem) {
  EXPECT_THAT(
      leading_includes("// a\n/* b\n*/\n#include<set>\n # include <map> // c\nint x;\n#include <list>\n"),
      ElementsAre("set", "map"));
  for (const std::string first : {"#define _GLIBCXX_DEBUG\n", "#if 0\n", "#pragma GCC target(\"avx2\")\n",
                                  "// joined \\\n", "/* open\n", "#include \"own.h\"\n"})
    EXPECT_THAT(leading_includes(first + "#include <set>\n"), ElementsAre()) << first;
  EXPECT_THAT(standard_headers_leading({"set", "gmpxx.h", "map"}), ElementsAre("set"));
}

TEST(LeadingImports, ModulesCountOnlyBeforeAnythingThatCouldTell) {
  const Words known{"re", "heapq", "typing"};
  EXPECT_THAT(
      leading_modules("#!x\n'''import typing'''\nimport sys, re as r; input = sys.stdin.readline\n"
                      "sys.setrecursionlimit(10**6)\nfrom heapq import *  # y\nx = 1\nimport typing\n",
                      known),
      ElementsAre("re", "heapq"));
  for (const std::string first : {"import own\n", "sys.path.insert(0, 'x')\n", "sys.setrecursionlimit(5)\n",
                                  "if 0:\n ", "'''a''' + '''\n"})
    EXPECT_THAT(leading_modules(first + "import re\n", known), ElementsAre()) << first;
}

TEST(IncludeHistory, WhatSeveralProgramsShareIsPrecompiledAndServesOnlyThoseThatHaveAllOfIt) {
  IncludeHistory history;
  const HeaderSet shared{"iostream", "vector"};
  EXPECT_FALSE(history.add_program({"iostream", "vector", "map"}, 3));
  EXPECT_FALSE(history.add_program({"iostream", "vector", "set"}, 3));
  EXPECT_FALSE(history.add_program({"cstdio"}, 3));
  history = IncludeHistory(history.fields());
  ASSERT_EQ(history.add_program({"iostream", "vector", "set"}, 3), shared);
  history.add_precompiled(shared);
  EXPECT_EQ(history.best_for({"iostream", "vector", "list"}), shared);
  EXPECT_FALSE(history.best_for({"iostream", "list"}));
  EXPECT_FALSE(history.add_program({"iostream", "vector", "set"}, 3));
}

class SharedIncludes : public Workspace {};

TEST_F(SharedIncludes, APrecompiledSetChangesNoVerdictAndNoMessage) {
  use_empty_cache();
  const std::string test = inline_tests({{"", "1"}});
  const auto job = [&](const std::string& head, const std::string& body) {
    return job_line(head + "#include <cstdio>\nint main() { " + body + "; std::puts(\"1\"); }", test, "cpp");
  };
  const std::string all = "#include <set>\n#include <map>\n#include <list>\n#include <cassert>\n";
  const std::string broken = job(all, "std::set<int> s; s.insert(\"x\")");
  std::string lines = broken;
  for (const char* body : {"std::set<int> a", "std::map<int, int> b", "std::list<int> c"})
    lines += job(all, body);
  lines += broken + job("#include <map>\n#include <list>\n#include <cassert>\n", "std::set<int> a") +
           job(all, "assert(false)") + job("#define NDEBUG\n" + all, "assert(false)") +
           job(all + "#define NDEBUG\n#include <cassert>\n", "assert(false)");
  write("jobs.jsonl", lines);
  const auto results = job_results(gavel({"batch", "jobs.jsonl", "--jobs", "1"}).out);
  ASSERT_EQ(job_verdicts(results), "CE AC AC AC CE CE RE AC AC");
  EXPECT_EQ(results[4]["message"].text(), results[0]["message"].text());
  int sets = 0;
  for (const auto& entry : fs::recursive_directory_iterator(top / "cache"))
    sets += entry.path().extension() == ".gch" ? 1 : 0;
  EXPECT_EQ(sets, 1);
}

}  // namespace
}  // namespace gavel::test
