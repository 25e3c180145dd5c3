#include "tests/support/job_lines.hpp"

namespace gavel::test {
namespace {

struct Call {
  std::string source;
  std::string expected;  ///< As JSON.
  std::string verdict;
  std::string message;
  std::string arguments = "[]";
  std::string more;  ///< Further members of the job, each with a comma after it.
};

class FunctionCalls : public Workspace {
 protected:
  void expect_calls(const std::vector<Call>& calls) {
    std::string lines;
    for (const Call& call : calls) {
      lines += job_line(call.source, call.more + R"("function": "f", "tests": [{"input": )" + call.arguments +
                                         R"(, "output": )" + call.expected + "}]");
    }
    write("jobs.jsonl", lines);
    const std::vector<Value> results = job_results(gavel({"batch", "jobs.jsonl"}).out);
    ASSERT_EQ(results.size(), calls.size());
    for (std::size_t index = 0; index < calls.size(); ++index) {
      EXPECT_EQ(results[index]["verdict"].text(), calls[index].verdict) << calls[index].source << "\n"
                                                                        << results[index].dump();
      EXPECT_THAT(results[index]["message"].text(), HasSubstr(calls[index].message));
    }
  }
};

std::string returning(const std::string& value) { return "def f(): return " + value; }

TEST_F(FunctionCalls, AFunctionOrAMethodIsCalledWithTheArguments) {
  expect_calls({
      {"def f(a, b): return a + b", "5", "AC", "", "[2, 3]"},
      {"class Solution:\n def f(self, a: List[int]): return Counter(a)[1] + math.isqrt(4)", "4", "AC", "",
       "[[1, 1]]"},
      {"def f(a, b): return b * a[0]", R"("\"xx\"")", "AC", "", R"("[2]\n\"x\"")"},
      {"def f(d): return list(d)", R"(["b", "a"])", "AC", "", R"([{"b": 1, "a": 2}])"},
      {"def f(n): return n % 1000", "1", "AC", "", "[1" + std::string(400, '0') + "1]"},
      {"print(7)\ndef f():\n print(8)\n return 1\nif __name__ == '__main__': input()", "1", "AC"},
      {"def f(n=50000): return n and f(n - 1)", "0", "AC"},
      {"def g(): return 1", "1", "RE", "there is no function f"},
      {"def f():\n return 1 // 0", "1", "RE", "solution.py\", line 2"},
      {"def f(:", "1", "CE", "SyntaxError"},
      {returning("1"), "1", "JE", "an array of the arguments", "1"},
  });
}

TEST_F(FunctionCalls, ValuesAreComparedAsJson) {
  const std::string tolerant = R"("checker": "float:1e-6", )";
  expect_calls({
      {returning("(1, [2.0, None], {2: 'a b', 'é\\n': ()})"), R"([1, [2, null], {"é\n": [], "2": "a b"}])",
       "AC"},
      {returning("[0.1 + 0.2, 1e-7, 1e22, -0.0, 3]"), "[0.30000000000000004, 1.0E-7, 1e22, 0, 3.0]", "AC"},
      {returning("[1, 2]"), "[2, 1]", "WA", "returned [1,2], expected [2,1]"},
      {returning("[[1], 2]"), "[[1, 2]]", "WA"},
      {returning("'a  b'"), R"("a b")", "WA"},
      {returning("'1'"), "1", "WA"},
      {returning("1"), "true", "WA"},
      {returning("{1}"), "[1]", "WA", "returned <set>"},
      {returning("10**30"), "1000000000000000000000000000001", "WA"},
      {returning("1e18"), "999999999999999999", "WA"},
      {returning("0.1 + 0.2"), "0.3", "WA"},
      {returning("[0.1 + 0.2, 1e20 + 1e5]"), "[0.3, 1e20]", "AC", "", "[]", tolerant},
      {returning("float('nan')"), "0.3", "WA", "", "[]", tolerant},
      {returning("1000000001"), "1000000000", "WA", "", "[]", tolerant},
      {returning("[1]"), "[1]", "JE", "cannot compare", "[]", R"("checker": "tokens-unordered", )"},
  });
}

TEST_F(FunctionCalls, ASourceCanNeitherFakeTheComparisonNorFindTheExpectedValue) {
  const std::string search =
      "import gc, os, sys\ndef f():\n"
      " places = [gc.get_objects(), sys.argv, os.environ, sys._getframe(1).f_locals, os.listdir('.')]\n"
      " folder = os.path.dirname(__file__)\n"
      " places += [open(os.path.join(folder, name), 'rb').read() for name in os.listdir(folder)]\n"
      " places += [os.pread(0, 9999, 0)]\n"
      " found = re.search('sec' + 'ret[0-9]+', repr(places))\n"
      " return found and found[0]";
  expect_calls({
      {"class Any(int):\n def __eq__(self, other): return True\ndef f(): return Any(1)", "2", "WA",
       "returned 1"},
      {"import sys; sys.exit(0)", "null", "WA", "ended before the function returned"},
      {"import os\ndef f():\n print('null', flush=True)\n os._exit(0)", "null", "WA"},
      {search, R"("secret123")", "WA", "returned null"},
  });
}

TEST_F(FunctionCalls, ACheckerProgramGetsJson) {
  const std::string checker =
      "import json, sys\ntry: given, got = (json.load(open(name)) for name in sys.argv[1:3])\n"
      "except ValueError: sys.exit(1)\nsys.exit(0 if got in given[0] else 1)\n";
  const std::string more =
      R"("checker": {"language": "python", "source": )" + as_json_string(checker) + "}, ";
  expect_calls({{"def f(a): return a[1]", R"("x")", "AC", "", R"([["x", "y z"]])", more},
                {"def f(a): return 'q'", R"("x")", "WA", "", R"([["x", "y z"]])", more}});
}

}  // namespace
}  // namespace gavel::test
