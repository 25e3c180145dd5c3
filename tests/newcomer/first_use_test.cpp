// Installing, and the first five minutes.

#include <algorithm>
#include <csignal>
#include <regex>
#include <sstream>
#include <thread>

#include "judge/system/files.hpp"
#include "tests/support/workspace.hpp"

namespace gavel::test {
namespace {

using Newcomer = Workspace;

Words lines_of(const std::string& text) {
  Words lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

TEST_F(Newcomer, ThePackageWorksFromAnywhere) {
  ASSERT_EQ(
      run({"cpack", "--config", fs::path(GAVEL_BUILD_DIR) / "CPackConfig.cmake", "-B", top / "packages"})
          .status,
      0);
  ASSERT_EQ(run({"dpkg-deb", "--extract", glob(top / "packages", "*.deb").at(0), top / "root"}).status, 0);
  const fs::path prefix = top / "root/usr";
  launcher = {prefix / "bin/gavel"};
  EXPECT_THAT(gavel({"--version"}).out, testing::StartsWith("gavel "));
  const fs::path stock = prefix / "share/gavel/problems/stock";
  const Outcome stress = gavel({"stress", stock, stock / "solutions/linear.py", "--cases", "50", "--json"});
  EXPECT_EQ(stress.status, 0) << stress.all();
  EXPECT_EQ(stress.json()["programs"][0]["way"].text(), "snapshot");
  EXPECT_THAT(run({"man", "-l", prefix / "share/man/man1/gavel.1"}).out, HasSubstr("--against"));

  write("CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.25)\nproject(Mine CXX)\nfind_package(Gavel 0.1 REQUIRED)\n"
        "add_executable(mine mine.cpp)\ntarget_link_libraries(mine Gavel::headers)\n");
  write("mine.cpp",
        "#include <gavel/check.hpp>\n#include <gavel/gen.hpp>\nint main() { return "
        "gavel::Random(1).integer(5, 5); }");
  fs::copy(folder, top / "project");
  ASSERT_EQ(run({"cmake", "-GNinja", "-S", top / "project", "-B", top / "built",
                 "-DCMAKE_PREFIX_PATH=" + prefix.string()})
                .status,
            0);
  ASSERT_EQ(run({"cmake", "--build", top / "built"}).status, 0);
  EXPECT_EQ(run({top / "built/mine"}).status, 5);
}

TEST_F(Newcomer, ShellsCompleteCommandsAndOptions) {
  const std::string complete =
      ". \"$0\"; COMP_WORDS=(gavel \"$@\"); COMP_CWORD=$#; _gavel; echo \"${COMPREPLY[*]}\"";
  const std::string bash = GAVEL_BUILD_DIR "/share/bash-completion/completions/gavel";
  EXPECT_EQ(run({"bash", "-c", complete, bash, "str"}).out, "stress\n");
  EXPECT_EQ(run({"bash", "-c", complete, bash, "stress", "--aga"}).out, "--against\n");
  const std::string zsh = "_arguments() { print -l -- \"$@\" }; words=(gavel stress -); CURRENT=3; . \"$0\"";
  EXPECT_THAT(run({"zsh", "-c", zsh, GAVEL_BUILD_DIR "/share/zsh/vendor-completions/_gavel"}).out,
              HasSubstr("--input[describes the input: 'int n"));
}

TEST_F(Newcomer, EachHelpFitsAScreenAndBeginsWithAnExample) {
  const std::string overview = gavel({"--help"}).out;
  const std::regex entry("\n  gavel (\\w+)");
  int commands = 0;
  for (std::sregex_iterator name(overview.begin(), overview.end(), entry), end; name != end;
       ++name, ++commands) {
    const Words help = lines_of(gavel({(*name)[1], "--help"}).out);
    EXPECT_THAT(help.at(0), testing::StartsWith("Example: gavel " + (*name)[1].str()));
    EXPECT_LT(help.size(), 24U) << help[0];
    for (const std::string& line : help) EXPECT_LE(line.size(), 80U) << line;
  }
  EXPECT_GE(commands, 12);
}

TEST_F(Newcomer, ANewProblemOfEachKindPassesVerifyAndOverwritesNothing) {
  for (const Words& arguments :
       {Words{"new", "a"}, Words{"new", "b", "--scored"}, Words{"new", "c", "--interactive"}}) {
    ASSERT_EQ(gavel(arguments).status, 0);
    const Outcome outcome = gavel({"verify", arguments[1], "--json"});
    EXPECT_EQ(outcome.json()["errors"].dump() + outcome.json()["warnings"].dump(), "[][]");
    write(arguments[1] + "/gavel.yaml", "mine");
    EXPECT_EQ(gavel(arguments).status, 2);
    EXPECT_EQ(read(arguments[1] + "/gavel.yaml"), "mine");
  }
}

TEST_F(Newcomer, WatchJudgesAgainOnEachSave) {
  write("tests/1.in", "\n");
  write("tests/1.ans", "2\n");
  write("a.c", "int main(void) { oops }");
  const Running watching = start_gavel({"judge", "tests", "a.c", "--watch", "--json", "--csv", "marks.csv"});
  const auto verdict = [&](std::size_t round) {
    const auto rounds_done = [&]() -> std::size_t {
      return std::ranges::count_if(lines_of(read(watching.err)),
                                   [](const std::string& line) { return line.starts_with("Waiting"); });
    };
    for (int tries = 0; tries < 3000 && rounds_done() <= round; ++tries) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    const Words rounds = lines_of(read(watching.out));
    return rounds.size() == round + 1 ? Value(rounds.back())["submissions"][0]["verdict"].text()
                                      : "rounds: " + std::to_string(rounds.size());
  };
  EXPECT_EQ(verdict(0), "CE");
  replace_file(path("a.c"), "#include <stdio.h>\nint main(void) { puts(\"3\"); }");
  EXPECT_EQ(verdict(1), "WA");
  write("tests/1.ans", "3\n");
  EXPECT_EQ(verdict(2), "AC");
  write(top / "2.in", "\n");
  write(top / "2.ans", "4\n");
  fs::create_directory(path("tests/more"));
  EXPECT_EQ(verdict(3), "AC");
  fs::rename(top / "2.ans", path("tests/more/2.ans"));
  EXPECT_EQ(verdict(4), "AC");
  fs::rename(top / "2.in", path("tests/more/2.in"));
  EXPECT_EQ(verdict(5), "WA");
  fs::rename(path("tests/more"), top / "more");
  EXPECT_EQ(verdict(6), "AC");
  ::kill(watching.pid, SIGTERM);
  watching.wait();
}

TEST_F(Newcomer, AFullDiskOrAClosedPipeIsNeverASuccess) {
  const std::string generate = "\"$0\" gen --input 'int n 10^6..10^6; int a[n] 1..9' ";
  const Outcome full = run({"bash", "-c", generate + "> /dev/full", launcher[0]});
  EXPECT_EQ(full.status, 3);
  EXPECT_THAT(full.err, HasSubstr("No space left"));
  const Outcome closed = run({"bash", "-o", "pipefail", "-c", generate + "| head -1", launcher[0]});
  EXPECT_EQ(closed.all(), "1000000\n");
  EXPECT_EQ(closed.status, 128 + SIGPIPE);
}

/// What a search took differs from run to run, so a page may show any figures there.
std::string without_timings(const std::string& text) {
  static const std::regex figure(R"([\d.,]+ (cases?|m?s|[KM]iB|values(?= to))\b)");
  return std::regex_replace(text, figure, "FIGURE");
}

/// Whether `text` is `pattern`, where "..." stands for anything.
bool fits(std::string_view text, std::string_view pattern) {
  const std::size_t gap = pattern.find("...");
  if (gap == std::string_view::npos) return text == pattern;
  if (!text.starts_with(pattern.substr(0, gap))) return false;
  for (std::size_t at = gap; at <= text.size(); ++at) {
    if (fits(text.substr(at), pattern.substr(gap + 3))) return true;
  }
  return false;
}

TEST_F(Newcomer, TheExamplesInTheDocsWork) {
  fs::copy(source_path("problems"), path("problems"), fs::copy_options::recursive);
  environment["PATH"] = GAVEL_BUILD_DIR "/bin:" + std::string(std::getenv("PATH"));
  std::vector<fs::path> pages = glob(source_path("docs"), "*.md");
  pages.push_back(source_path("README.md"));
  int examples = 0;
  for (const fs::path& page : pages) {
    const Words lines = lines_of(read(page));
    for (std::size_t at = 0; at < lines.size(); ++at) {
      if (lines[at] != "```console") continue;
      for (++at; lines.at(at).starts_with("$ "); ++examples) {
        std::string command = lines[at++].substr(2);
        while (command.ends_with('\\')) command += "\n" + lines.at(at++);
        std::string expected;
        while (lines.at(at) != "```" && !lines[at].starts_with("$ ")) expected += lines[at++] + "\n";
        const std::string got = run({"bash", "-c", command}).all();
        EXPECT_TRUE(fits(without_timings(got), without_timings(expected))) << page << ": " << command << "\n"
                                                                           << got;
      }
    }
  }
  EXPECT_GE(examples, 5);
}

}  // namespace
}  // namespace gavel::test
