#include <random>

#include "tests/contests/assignment.hpp"

namespace gavel::test {
namespace {

using testing::AllOf;

/// A contest with a problem of each kind, whose hidden tests hold random words, and students who try to show
/// those.
class Secrecy : public Assignment {
 protected:
  /// Copies its input to its output and its error output. The first letter of the input says how it then
  /// ends.
  static constexpr const char* kEchoes =
      "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n  char word[99] = \"\";\n  scanf(\"%98s\", "
      "word);\n"
      "  printf(\"%s\\n\", word);\n  fflush(stdout);\n  fprintf(stderr, \"I read %s\\n\", word);\n"
      "  if (word[0] % 3 == 0) abort();\n  return word[0] % 3 == 1 ? word[1] : 0;\n}\n";
  /// Quotes all that it knows, and crashes on some tests.
  static constexpr const char* kBlabs =
      "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nint main(int argc, char** argv) {\n"
      "  char words[3][99] = {\"\"};\n  for (int i = 0; i < 3; ++i) fscanf(fopen(argv[i + 1], \"r\"), "
      "\"%98s\", words[i]);\n"
      "  fprintf(stderr, \"%s %s %s\\n\", words[0], words[1], words[2]);\n"
      "  if (!strcmp(words[0], words[1]) && words[0][1] % 2) abort();\n  return strcmp(words[1], words[2]) "
      "!= 0;\n}\n";
  static constexpr const char* kAsks =
      "#include <stdio.h>\nint main(int argc, char** argv) {\n  char word[99], reply[99] = \"\";\n"
      "  fscanf(fopen(argv[1], \"r\"), \"%98s\", word);\n  printf(\"%s\\n\", word);\n  fflush(stdout);\n"
      "  scanf(\"%98s\", reply);\n  fprintf(stderr, \"%s is no reply to %s\\n\", reply, word);\n  return "
      "1;\n}\n";

  void make_contest(unsigned seed) {
    std::mt19937 random(seed);
    secrets.clear();
    const auto secret = [&] {
      std::string& word = secrets.emplace_back();
      while (word.size() < 16) word += static_cast<char>('A' + random() % 26);
      return word;
    };
    fs::remove_all(path("hw"));
    for (const auto& [name, settings] : std::map<std::string, std::string>{
             {"plain", ""},
             {"lenient", "checker: prompts\ngroups: {all: {points: 9, scoring: sum}}\n"},
             {"checked", "checker: blabs.c\n"},
             {"talk", "interactor: asks.c\n"}}) {
      std::string tests = "tests:\n  sample: {text: bbbshown, answer: bbbwanted}\n";
      for (int test = 0; test < 5; ++test)
        tests += "  " + secret() + ": {text: " + secret() + ", answer: " + secret() + "}\n";
      write("hw/" + name + "/gavel.yaml", settings + tests);
      write("hw/" + name + "/blabs.c", kBlabs);
      write("hw/" + name + "/asks.c", kAsks);
      write("hw/" + name + "/statement.md", "# Echo\n\nPrint the word.\n");
      write("class/ann/" + name + ".c", kEchoes);
    }
    write("hw/files/tests/sample.in", "bbbshown\n");
    write("hw/files/tests/sample.ans", "bbbwanted\n");
    write("hw/files/tests/1.in", secret());
    write("hw/files/tests/1.ans", secret());
    write("class/ann/files.c", kEchoes);
    write("class/bob/files.c", "#include <" + path("hw/files/tests/1.ans").string() + ">\n");
    write("class/cyril/files.c", "#include \"../../hw/files/tests/1.ans\"\n");
  }

  /// The names and the bytes of all that is in a folder.
  std::string everything_in(const std::string& name) const {
    std::string all;
    for (const fs::path& entry : fs::recursive_directory_iterator(path(name))) {
      all += entry.lexically_relative(folder).string() + "\n";
      if (fs::is_regular_file(entry)) all += read(entry);
    }
    return all;
  }

  /// The runs of six letters of the secrets that occur in `text`.
  Words leaks_in(const std::string& text) const {
    Words leaks;
    for (const std::string& word : secrets) {
      for (std::size_t at = 0; at + 6 <= word.size(); ++at) {
        if (text.find(word.substr(at, 6)) != std::string::npos) leaks.push_back(word.substr(at, 6));
      }
    }
    return leaks;
  }

  Words secrets;  ///< The names, inputs and answers of the hidden tests.
};

TEST_F(Secrecy, NothingOfAHiddenTestReachesAFeedbackPageOrAKit) {
  for (unsigned seed = 1; seed <= 3; ++seed) {
    make_contest(seed);
    const std::string out = "out" + std::to_string(seed);
    const Outcome judged = judge({"class", "--feedback", out + "/pages"});
    ASSERT_NE(judged.status, 2) << judged.err;
    ASSERT_EQ(gavel({"judge", "hw/checked", "class/ann/checked.c", "--feedback", out + "/one"}).err, "");
    const Outcome kit = gavel({"convert", "hw", "--to", "kit", "--out", out + "/kit"});
    ASSERT_EQ(kit.status, 0) << kit.all();
    EXPECT_THAT(leaks_in(judged.out), Not(testing::IsEmpty())) << "the teacher's own results do hold them";
    EXPECT_THAT(leaks_in(everything_in(out)), testing::IsEmpty()) << seed;
    EXPECT_THAT(read(out + "/pages/ann.html"),
                AllOf(HasSubstr("I read bbbshown"), HasSubstr("bbbwanted"), HasSubstr("0 of 5 passed")));
    EXPECT_EQ(read(out + "/kit/files/samples/1.ans"), "bbbwanted\n");
  }
  judge({"class", "--feedback", "revealed", "--reveal", "--resume"});
  EXPECT_EQ(leaks_in(read("revealed/ann.html")).size(), 11 * (secrets.size() - 5))
      << "all but the interactor's answers";
}

TEST_F(Secrecy, APageIsTheSameWhateverTheHiddenTestsHoldAndWhoeverElseHandedIn) {
  write("class/ann/sum.c", printing("a == 1 ? 3 : a"));
  write("class/ann/max.c", "int main() { oops }");
  write("class/bob/bob_max.c", "int main() { oops }");
  use_empty_cache();
  judge({"class/bob", "class/ann", "--feedback", "first"});
  fs::remove_all(path("class/bob"));
  write("hw/sum/gavel.yaml",
        "tests:\n  sample: {text: 1 2, answer: 3}\n  other: {text: 77777 99999, answer: 177776}\n");
  judge({"class", "--feedback", "second"});
  EXPECT_EQ(read("first/ann.html"), read("second/ann.html"));
  EXPECT_THAT(read("first/ann.html"), AllOf(HasSubstr("oops"), Not(HasSubstr("bob"))));
  EXPECT_THAT(read("first/bob.html"), AllOf(HasSubstr("oops"), Not(HasSubstr("ann"))));
}

TEST_F(Secrecy, WithNoSandboxAPageHasNothingThatAProgramWrote) {
  write("class/ann/sum.c", printing("987654"));
  const Outcome outcome = judge({"class", "--feedback", "pages", "--no-sandbox"});
  EXPECT_THAT(outcome.err, HasSubstr("with no sandbox"));
  EXPECT_THAT(read("pages/ann.html"), AllOf(HasSubstr("wrong answer"), Not(HasSubstr("987654"))));
}

TEST_F(Secrecy, AKitLeavesOutTheJurysFilesAndAnyCopyOfAHiddenTest) {
  write("pack/problem.yaml", "name: Echo\nlimits: {time_limit: 1}\n");
  for (const char* name : {"data/sample/1.in", "data/sample/1.ans", "attachments/tool.py"})
    write(fs::path("pack") / name, "shown\n");
  for (const char* name :
       {"data/secret/1.in", "data/secret/1.ans", "attachments/big.in", "problem_statement/solution.tex",
        "problem_statement/notes.txt", "submissions/accepted/a.py"})
    write(fs::path("pack") / name, "JURYONLY\n");
  write("pack/problem_statement/problem.tex", "\\problemname{Echo}\nPrint the word.\n");
  const Outcome outcome = gavel({"convert", "pack", "--to", "kit", "--out", "kit"});
  EXPECT_THAT(outcome.out, HasSubstr("big.in, which is the same as a hidden test")) << outcome.err;
  EXPECT_THAT(everything_in("kit"), AllOf(Not(HasSubstr("JURYONLY")), HasSubstr("attachments/tool.py"),
                                          HasSubstr("Print the word."), HasSubstr("Time limit: 1 s")));
}

using FeedbackPage = Assignment;

TEST_F(FeedbackPage, ShowsAStudentsTextAsTextInARealBrowser) {
  write("class/<i>ann/sum.c",
        "int puts(const char*);\nint main(void) { puts(\"</pre><img src=x>&amp;\"); }\n");
  write("class/<i>ann/<b>.txt", "");
  judge({"class", "--feedback", "pages"});
  fs::copy_file(path("pages/_i_ann.html"), top / "page.html");
  const Outcome shown =
      run({"chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
           "--user-data-dir=" + (top / "browser").string(), "--dump-dom",
           "file://" + (top / "page.html").string()});
  EXPECT_THAT(shown.out, AllOf(HasSubstr("<h1>&lt;i&gt;ann</h1>"), HasSubstr("&lt;/pre&gt;&lt;img"),
                               HasSubstr("&amp;amp;"), HasSubstr("Total: 0 of 200"), Not(HasSubstr("<img")),
                               Not(HasSubstr("<b>"))));
}

TEST_F(FeedbackPage, NamesakesGetAPageEachAndNoneLandsAmongTheHandIns) {
  write("class/ann_11_501_sum.c", sum);
  write("class/ann_12_502_sum.c", wrong);
  judge({"class", "--feedback", "pages"});
  EXPECT_THAT(read("pages/ann 11.html"), HasSubstr("Total: 100 of 200"));
  EXPECT_THAT(read("pages/ann 12.html"), HasSubstr("Total: 0 of 200"));
  EXPECT_THAT(judge({"class", "--feedback", "class/pages"}).err, HasSubstr("lies among the hand-ins"));
}

}  // namespace
}  // namespace gavel::test
