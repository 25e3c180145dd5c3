#include <pugixml.hpp>
#include <sys/stat.h>

#include "judge/archive/zip.hpp"
#include "tests/batches/class_problem.hpp"

namespace gavel::test {
namespace {

using testing::ElementsAre;
using testing::StartsWith;
using testing::ThrowsMessage;

class Zip : public ClassProblem {
 protected:
  fs::path unpack(const std::string& name, const ZipRules& rules = {}) {
    return unpack_zip(cache, path(name), rules);
  }

  void expect_refused(const std::string& name, const std::string& why, const ZipRules& rules = {}) {
    EXPECT_THAT([&] { unpack(name, rules); }, ThrowsMessage<UserError>(HasSubstr(why)));
  }

  /// Makes a zip that the zip program would not: `from` becomes `to`, which is as long, in its headers.
  void rewrite(const std::string& name, const std::string& from, const std::string& to) const {
    std::string bytes = read(name);
    for (std::size_t at = 0; (at = bytes.find(from, at)) != std::string::npos; at += to.size())
      bytes.replace(at, from.size(), to);
    write(name, bytes);
  }

  Cache cache{top / "cache", mib(100)};
};

TEST_F(Zip, KeepsLinksEmptyFoldersAndExecutableBitsAndDropsLitter) {
  write("tree/data/é.in", "1\n");
  write("tree/run", "#!/bin/sh\n");
  write("tree/__MACOSX/data/._é.in", "");
  write("tree/data/.DS_Store", "");
  fs::permissions(path("tree/run"), fs::perms::owner_exec, fs::perm_options::add);
  fs::create_directory(path("tree/empty"));
  fs::create_symlink("../data/é.in", path("tree/data/same.in"));
  zip("pack.zip", "tree", {"."});

  const fs::path tree = unpack("pack.zip");
  EXPECT_EQ(tree.filename(), "pack");
  EXPECT_TRUE(fs::is_symlink(tree / "data/same.in"));
  EXPECT_EQ(read(tree / "data/same.in"), "1\n");
  EXPECT_TRUE(fs::is_empty(tree / "empty"));
  EXPECT_EQ(fs::status(tree / "run").permissions(), fs::perms(0755));
  EXPECT_EQ(fs::status(tree / "data/é.in").permissions(), fs::perms(0644));
  EXPECT_FALSE(fs::exists(tree / "__MACOSX") || fs::exists(tree / "data/.DS_Store"));

  write(tree / "data/é.in", "damaged\n");
  EXPECT_EQ(read(unpack("pack.zip") / "data/same.in"), "1\n");
}

TEST_F(Zip, TakesNamesAsWindowsWritesThem) {
  write("tree/JosQ+sol.c", "x");
  zip("old.zip", "tree", {"JosQ+sol.c"});
  rewrite("old.zip", "JosQ+", "Jos\x82\\");
  EXPECT_EQ(read(unpack("old.zip") / "Jos\x82/sol.c"), "x");
}

TEST_F(Zip, RefusesPathsAndLinksThatLeaveIt) {
  write("tree/QQ/outside", "x");
  for (const char* start : {"../", "///", "..\\"}) {
    fs::remove(path("paths.zip"));
    zip("paths.zip", "tree", {"QQ/outside"});
    rewrite("paths.zip", "QQ/", start);
    expect_refused("paths.zip", "leads out of the zip");
  }
  fs::create_symlink("../..", path("tree/QQ/up"));
  zip("link.zip", "tree", {"."});
  expect_refused("link.zip", "'QQ/up' is a link that leads out");
  EXPECT_FALSE(fs::exists(unpack("link.zip", {.lenient = true}) / "QQ/up"));

  fs::create_symlink(".", path("tree/ZZ"));
  zip("through.zip", "tree", {"ZZ", "QQ/outside"});
  rewrite("through.zip", "QQ/", "ZZ/");
  expect_refused("through.zip", "lies below a file or a link");
}

TEST_F(Zip, AChainOfLinksStaysInside) {
  fs::create_directories(path("tree"));
  fs::create_symlink(".", path("tree/here"));
  fs::create_symlink("here/..", path("tree/above"));
  zip("chain.zip", "tree", {"."});
  const fs::path tree = unpack("chain.zip");
  EXPECT_EQ(fs::canonical(tree / "above"), tree);
}

TEST_F(Zip, RefusesWhatIsPastALimitDamagedOrEncrypted) {
  write("tree/a/b/zeros", std::string(0x12345, '0'));
  zip("big.zip", "tree", {"."});
  expect_refused("big.zip", "at most 64 KiB", {.size = kib(64)});
  expect_refused("big.zip", "in 2 files", {.entries = 2});
  expect_refused("big.zip", "more than 2 folders deep", {.depth = 2});
  rewrite("big.zip", std::string("\x45\x23\x01\x00", 4), std::string("\x45\x00\x00\x00", 4));
  expect_refused("big.zip", "size");

  write("cut.zip", read("big.zip").substr(0, 200));
  expect_refused("cut.zip", "cut.zip: this is not a zip, or it is damaged");
  zip("locked.zip", "tree", {"-P", "word", "."});
  expect_refused("locked.zip", "encrypted");
}

using HandIns = Zip;

TEST_F(HandIns, WhatCannotBeJudgedIsARowThatSaysWhy) {
  write("in/alice/any name.c", solution());
  write("in/bob.c", solution("sum = (int)sum;"));
  write("in/carol.docx", "words");
  fs::create_directory(path("in/dave"));
  write("in/erin/a.c", solution());
  write("in/erin/b.c", solution());
  write("in/frank.zip", "not a zip");
  ASSERT_EQ(::mkfifo(path("in/grace.c").c_str(), 0600), 0);
  write("in/.hidden.c", solution());
  write("in/.git/config", "");

  const Outcome outcome = gavel({"judge", "sum", "in", "--json"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(marks(outcome),
              ElementsAre(".hidden.c AC 100", "alice AC 100", "bob.c WA 30", "carol.docx CE 0", "dave CE 0",
                          "erin CE 0", "frank.zip CE 0", "grace.c CE 0"));
  EXPECT_THAT(message_of(outcome, "carol.docx"), HasSubstr("unknown language"));
  EXPECT_THAT(message_of(outcome, "dave"), HasSubstr("the folder is empty"));
  EXPECT_THAT(message_of(outcome, "erin"), HasSubstr("both a.c and b.c"));
  EXPECT_THAT(message_of(outcome, "frank.zip"), HasSubstr("not a zip"));
  EXPECT_THAT(message_of(outcome, "grace.c"), HasSubstr("neither a file nor a folder"));
}

TEST_F(HandIns, ALinkOutOfTheFolderIsNotFollowed) {
  write("in/honest.c", solution());
  fs::create_directory(path("in/inner"));
  fs::create_symlink("../sum/right.c", path("in/file.c"));
  fs::create_symlink("../sum", path("in/folder"));
  fs::create_symlink(path("sum/right.c"), path("in/inner/mine.c"));
  fs::create_symlink("loop.c", path("in/loop.c"));
  EXPECT_THAT(message_of(gavel({"judge", "sum", "in", "--json"}), "loop.c"), HasSubstr("not followed"));
  fs::remove(path("in/loop.c"));
  zip("in.zip", "in", {"."});

  for (const char* batch : {"in", "in.zip"}) {
    const Outcome outcome = gavel({"judge", "sum", batch, "--json"});
    EXPECT_THAT(marks(outcome), ElementsAre("file.c CE 0", "folder CE 0", "honest.c AC 100", "inner CE 0"));
    for (const char* name : {"file.c", "folder", "inner"})
      EXPECT_THAT(message_of(outcome, name), HasSubstr("not followed"));
  }
}

TEST_F(HandIns, AnEntryThatCannotBeUnpackedCostsOnlyItsOwnHandIn) {
  std::string deep;
  for (int level = 0; level < 33; ++level) deep += "d/";
  write("in/deep/" + deep + "a.c", solution());
  write("in/fine/" + deep + "notes", "");
  write("in/fine/a.c", solution());
  const std::string half(150, 'x');
  write("in/long/" + half + "/" + half + ".c", solution());
  write("in/twice/a1.c", solution());
  write("in/twice/a2.c", solution());
  zip("in.zip", "in", {"."});
  rewrite("in.zip", "twice/a2", "twice/a1");
  rewrite("in.zip", half + "/x", half + "xx");

  const Outcome outcome = gavel({"judge", "sum", "in.zip", "--json"});
  EXPECT_THAT(marks(outcome), ElementsAre("deep CE 0", "fine AC 100", "long CE 0", "twice CE 0"));
  EXPECT_THAT(message_of(outcome, "deep"), HasSubstr("more than 32 folders deep"));
  EXPECT_THAT(message_of(outcome, "long"), HasSubstr("too long a name"));
  EXPECT_THAT(message_of(outcome, "twice"), HasSubstr("a1.c is in the zip twice"));
}

TEST_F(HandIns, ACourseSystemsExportIsOpenedDownToEachProgram) {
  write("project/src/main.c", "#include \"sum.h\"\n");
  write("project/src/sum.h", solution());
  write("export/Week 3/Zoë Ng_17_assignsubmission_file_/sol (1).c", solution());
  write("export/Week 3/smithjo_LATE_41_977_sum-1.c", solution("sum = (int)sum;"));
  write("export/__MACOSX/Week 3/._x.c", "");
  fs::create_directories(path("export/Week 3/Li Wei_18_assignsubmission_file_"));
  fs::create_directories(path("export/Week 3/twice"));
  for (const char* name :
       {"Li Wei_18_assignsubmission_file_/work.zip", "kim_42_978_work.ZIP", "twice/1.zip", "twice/2.zip"})
    zip(std::string("export/Week 3/") + name, ".", {"project"});
  zip("export.zip", "export", {"."});

  const Outcome outcome = gavel({"judge", "sum", "export.zip", "--json"});
  EXPECT_THAT(
      marks(outcome),
      ElementsAre("Li Wei_18_assignsubmission_file_ AC 100", "Zoë Ng_17_assignsubmission_file_ AC 100",
                  "kim_42_978_work.ZIP AC 100", "smithjo_LATE_41_977_sum-1.c WA 30", "twice CE 0"));
  EXPECT_EQ(outcome.json()["submissions"][4]["path"].text(), "export.zip/Week 3/twice");
  EXPECT_THAT(message_of(outcome, "twice"), HasSubstr("1.zip and 2.zip"));

  zip("one.zip", "project", {"src"});
  EXPECT_THAT(marks(gavel({"judge", "sum", "one.zip", "--json"})), ElementsAre("src AC 100"));
}

TEST_F(HandIns, TheCsvHasScoresByGroupAndNoFormulas) {
  write("in/=1+2,\"x\".c", solution("sum = (int)sum;"));
  write("in/ @é\n.txt", "");
  gavel({"judge", "sum", "in", "--csv", "out/marks.csv"});
  EXPECT_THAT(read("out/marks.csv"),
              testing::MatchesRegex(
                  "\xEF\xBB\xBFsubmission,name,verdict,score,\"score small\",\"score full\","
                  "cpu_ms,memory_kib,language,worker,message\r\n"
                  "\"in/ @é\\\\n.txt\",\"' @é\\\\n.txt\",CE,0,0,0,,,\"\",\"\",\"unknown language[^\r]*\"\r\n"
                  "\"in/=1\\+2,\"\"x\"\".c\",\"'=1\\+2,\"\"x\"\".c\",WA,30,30,0,[0-9]+,[0-9]+,\"C\",\"\","
                  "\"test large[^\r]*\"\r\n"));
}

TEST_F(HandIns, JunitIsWellFormedWhateverIsPrinted) {
  write("in/<a&b>.c", solution("fputs(\"]]>\\1\\xff\\xef\\xbf\\xbe<\", stderr); return 1;"));
  write("in/broken.c", "int main( {");
  write("in/right.c", solution());
  gavel({"judge", "sum", "in", "--junit", "results.xml"});
  pugi::xml_document xml;
  ASSERT_TRUE(xml.load_file(path("results.xml").c_str()));
  const auto text = [&](const char* query) { return pugi::xpath_query(query).evaluate_string(xml); };
  EXPECT_EQ(text("//testsuite[1]/@name"), "in/<a&b>.c");
  EXPECT_EQ(text("concat(//testsuite[1]/@tests, //testsuite[1]/@failures, //testsuite[1]/@skipped)"), "514");
  EXPECT_THAT(text("//testsuite[1]//failure"), HasSubstr("]]>\\x01\\xff?<"));
  EXPECT_EQ(text("//testsuite[2]/testcase[@name='build']/failure/@type"), "CE");
  EXPECT_EQ(text("count(//testsuite[3]/testcase[not(*)])"), "5");

  configure("solutions: {overflows.c: AC}\n");
  gavel({"verify", "sum", "--junit", "results.xml"});
  ASSERT_TRUE(xml.load_file(path("results.xml").c_str()));
  EXPECT_EQ(text("count(//testcase[@name='right.c']/*)"), "0");
  EXPECT_THAT(text("//testcase[@name='overflows.c']/failure/@message"), StartsWith("WA"));
}

TEST_F(HandIns, NothingThatASubmissionPrintsOrIsCalledActsOnTheTerminal) {
  for (const char* name : {"a", "b", "c"})
    write(std::string("in/\x1b[2J") + name + ".c", solution("puts(\"\\033[31m\");"));
  write("in/\x1b[2J.txt", "");
  const Outcome outcome = gavel({"judge", "sum", "in"});
  EXPECT_THAT(outcome.out, HasSubstr("  \\x1b[2Ja.c"));
  EXPECT_THAT(outcome.all(), Not(HasSubstr("\x1b")));
}

TEST_F(HandIns, AFileThatCannotOrShouldNotBeWrittenIsRefusedFirst) {
  EXPECT_THAT(gavel({"judge", "sum", "--csv", "sum/overflows.c", "sum/right.c"}).err,
              HasSubstr("would be overwritten"));
  EXPECT_EQ(read("sum/overflows.c"), solution("sum = (int)sum;"));
  EXPECT_THAT(gavel({"judge", "sum", "sum/right.c", "--report", "sum"}).err, HasSubstr("is a folder"));
  EXPECT_THAT(gavel({"verify", "sum", "--junit", "sum/right.c/x.xml"}).err, HasSubstr("cannot be written"));
}

TEST_F(HandIns, AFullDiskCostsNeitherAnEarlierFileNorTheOtherResults) {
  EXPECT_EQ(gavel({"judge", "sum", "sum/right.c", "--report", "report.html"}).status, 0);
  const std::string earlier = read("report.html");
  const Outcome full =
      gavel({"judge", "sum", "sum/overflows.c", "--csv", "/dev/full", "--junit", "results.xml"});
  EXPECT_EQ(full.status, 3);
  EXPECT_THAT(full.err, HasSubstr("No space left on device; --resume"));
  EXPECT_THAT(full.out, HasSubstr("WA on test large"));
  EXPECT_THAT(read("results.xml"), HasSubstr("</testsuites>"));

  // All else that it writes is smaller than the page.
  launcher.insert(launcher.begin(), {"env", "--ignore-signal=XFSZ", "prlimit", "--fsize=20000"});
  const Outcome cut = gavel({"judge", "sum", "sum/overflows.c", "--resume", "--report", "report.html"});
  EXPECT_THAT(cut.err, HasSubstr("cannot write report.html"));
  EXPECT_THAT(cut.out, HasSubstr("WA on test large"));
  EXPECT_EQ(read("report.html"), earlier);
}

TEST_F(HandIns, ARowSaysWhatWentWrongAndLinesUpWithTheOthers) {
  write("in/a.c", "int main(void) {\n  return oops;\n}\n");
  write("in/b.py", "def f():\n    import no_such_module\nf()\n");
  write("in/c.c", "");
  write("in/李明.py", "print 1\n");
  const std::string table = gavel({"judge", "sum", "in", "--csv", "marks.csv"}).out;
  for (const std::string& text : {table, read("marks.csv")}) {
    EXPECT_THAT(text, HasSubstr("a.c:2:10: error: "));
    EXPECT_THAT(text, HasSubstr("status 1: ModuleNotFoundError: No module named 'no_such_module'"));
    EXPECT_THAT(text, HasSubstr("c.c is empty"));
    EXPECT_THAT(text, HasSubstr("line 1: SyntaxError: "));
  }
  EXPECT_THAT(table, HasSubstr("\n  c.c         CE"));
  EXPECT_THAT(table, HasSubstr("\n  李明.py     CE"));
}

TEST_F(HandIns, ResumeGoesOnWhereAKilledBatchStopped) {
  use_empty_cache();
  write("in/a.c", solution());
  // The sandbox is off so that this one can say that its turn has come.
  const std::string flag = top / "reached";
  write("in/b.c",
        solution("fclose(fopen(\"" + flag + "\", \"w\")); while (clock() < CLOCKS_PER_SEC / 10) {}"));
  Words command{"judge", "sum", "in", "--jobs", "1", "--no-sandbox", "--json"};
  const Running first = start_gavel(command);
  const bool reached = eventually([&] { return fs::exists(flag); });
  ::kill(first.pid, SIGKILL);
  first.wait();
  ASSERT_TRUE(reached);

  command.emplace_back("--resume");
  const Outcome second = gavel(command);
  EXPECT_THAT(marks(second), ElementsAre("a.c AC 100", "b.c AC 100"));
  EXPECT_TRUE(second.json()["submissions"][0]["tests"][4]["reused"].is_true());
  EXPECT_FALSE(second.json()["submissions"][1]["tests"][4]["reused"].is_true());
}

}  // namespace
}  // namespace gavel::test
