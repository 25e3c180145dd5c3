#include "tests/support/workspace.hpp"

namespace gavel::test {
namespace {

/// Each checker here reads one number. It accepts 1, and has a way to fail for each of the numbers from 101
/// on. It refuses all others on purpose.
class CheckerCrash : public Workspace {
 protected:
  CheckerCrash() {
    write("echo.c", "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", n); }\n");
  }

  /// Judges the outputs 1, 2 and 101 to 100 + `ways`, and returns their verdicts.
  std::string verdicts(const std::string& name, const std::string& checker, int ways, Words more = {}) {
    write(name, checker);
    for (int test = 1; test <= ways + 2; ++test) {
      write("t/" + std::to_string(test) + ".in", std::to_string(test <= 2 ? test : 98 + test) + "\n");
      write("t/" + std::to_string(test) + ".ans", "1\n");
    }
    more.insert(more.begin(), {"judge", "t", "echo.c", "--checker", name, "--all", "--json"});
    const Outcome outcome = gavel(more);
    if (outcome.status == 2) return outcome.all();
    std::string found;
    for (const Value& test : outcome.json()["submissions"][0]["tests"].items()) {
      found += (found.empty() ? "" : " ") + test["verdict"].text();
      messages_.push_back(test["message"].text());
    }
    return found;
  }

  Words messages_;
};

constexpr const char* kPythonChecker = R"(import sys
said = open(sys.argv[2]).read().strip()
def in_thread(work):
    import threading
    threading.Thread(target=work).start()
if said == "101": said.splt()
elif said == "102": in_thread(lambda: 1 // 0)
elif said == "103": import not_installed
elif said == "104": sys.exit("Traceback (most recent call last):")
elif said == "105": in_thread(lambda: sys.exit(1))
elif said != "1": sys.exit(1)
)";

TEST_F(CheckerCrash, InPython) {
  ASSERT_EQ(verdicts("check.py", kPythonChecker, 5), "AC WA JE JE JE WA WA");
  EXPECT_THAT(messages_[2], HasSubstr("File \"check.py\", line 6"));
  EXPECT_THAT(messages_[3], HasSubstr("ZeroDivisionError"));
  for (const std::string& message : messages_) EXPECT_THAT(message, Not(HasSubstr("sitecustomize")));
}

TEST_F(CheckerCrash, InPyPy) { EXPECT_EQ(verdicts("check.pypy", kPythonChecker, 5), "AC WA JE JE JE WA WA"); }

TEST_F(CheckerCrash, InJavaScript) {
  ASSERT_EQ(verdicts("check.js", R"(const said = require('fs').readFileSync(process.argv[3], 'utf8').trim();
if (said == '101') said.splt();
else if (said == '102') Promise.reject(new Error('late'));
else if (said == '103') require('not-installed');
else if (said != '1') process.exit(1);
)",
                     3),
            "AC WA JE JE JE");
  EXPECT_THAT(messages_[2], HasSubstr("said.splt is not a function"));
  EXPECT_THAT(messages_[4], HasSubstr("Cannot find module"));
}

TEST_F(CheckerCrash, InJava) {
  ASSERT_EQ(verdicts("Check.java", R"(package jury;
class Check {
  public static void main(String[] files) throws Exception {
    String said = java.nio.file.Files.readString(java.nio.file.Path.of(files[1])).trim();
    if (said.equals("101")) throw new IllegalStateException("typo");
    else if (said.equals("102")) new Thread(() -> Integer.parseInt("x")).start();
    else if (!said.equals("1")) System.exit(1);
  }
})",
                     2),
            "AC WA JE JE");
  EXPECT_THAT(messages_[2], testing::EndsWith("typo\n\tat jury.Check.main(Check.java:5)"));
}

TEST_F(CheckerCrash, InCSharp) {
  ASSERT_EQ(verdicts("check.cs", R"(class Check {
  static int Main(string[] files) {
    string said = System.IO.File.ReadAllText(files[1]).Trim();
    if (said == "101") throw new System.Exception("typo");
    if (said == "102") {
      var thread = new System.Threading.Thread(() => int.Parse("x"));
      thread.Start();
      thread.Join();
    }
    return said == "1" ? 0 : 1;
  }
})",
                     2),
            "AC WA JE JE");
  EXPECT_THAT(messages_[2], HasSubstr("typo"));
}

TEST_F(CheckerCrash, InRuby) {
  ASSERT_EQ(verdicts("check.rb", R"(said = File.read(ARGV[1]).strip
case said
when "1" then nil
when "101" then said.splt
when "102" then Thread.new { 1 / 0 }.join
when "103" then require "not_installed"
when "104" then at_exit { raise "late" }
else abort "wrong"
end
)",
                     4),
            "AC WA JE JE JE JE");
  EXPECT_THAT(messages_[2], HasSubstr("splt"));
}

TEST_F(CheckerCrash, InGo) {
  EXPECT_EQ(verdicts("check.go", R"(package main
import "os"
func main() {
  bytes, _ := os.ReadFile(os.Args[2])
  switch string(bytes) {
  case "1", "1\n":
  case "101": panic("typo")
  case "102": select {}
  default: os.Exit(2)
  }
})",
                     2),
            "AC WA JE JE");
}

TEST_F(CheckerCrash, InPascal) {
  ASSERT_EQ(verdicts("check.pas", R"(var f: text; said: string;
begin
  assign(f, paramstr(2)); reset(f); readln(f, said);
  if said = '101' then begin assign(f, 'missing.txt'); reset(f) end;
  if said = '102' then runerror(1);
  if said <> '1' then halt(2);
end.)",
                     2),
            "AC WA JE JE");
  EXPECT_THAT(messages_[2], HasSubstr("Runtime error 2"));
}

TEST_F(CheckerCrash, InRust) {
  EXPECT_EQ(verdicts("check.rs", R"(fn main() -> Result<(), Box<dyn std::error::Error>> {
  match std::fs::read_to_string(std::env::args().nth(2).unwrap())?.trim() {
    "1" => {}
    "101" => panic!("typo"),
    "102" => { "x".parse::<i32>()?; }
    _ => std::process::exit(1),
  }
  Ok(())
})",
                     2),
            "AC WA JE JE");
}

TEST_F(CheckerCrash, UnderTheSanitizers) {
  EXPECT_EQ(verdicts("check.c", R"(#include <stdio.h>
#include <stdlib.h>
int main(int count, char** files) {
  int said = 0;
  fscanf(fopen(files[2], "r"), "%d", &said);
  volatile char* block = malloc(4);
  free((char*)block);
  if (said == 101) return block[0] * 0;
  if (said == 102) printf("%d", said * 100000000);
  return said != 1;
})",
                     2, {"--sanitize"}),
            "AC WA JE JE");
}

TEST_F(CheckerCrash, InAShellScript) {
  EXPECT_EQ(verdicts("check.sh", R"(said=$(cat "$2")
if [ "$said" = 101 ]; then no_such_command || exit 1; fi
[ "$said" = 1 ]
)",
                     1),
            "AC WA JE");
  EXPECT_THAT(verdicts("check.sh", "if true; then\n", 1), HasSubstr("does not compile"));
}

TEST_F(CheckerCrash, InALanguageThatTheUserAdded) {
  write("languages.yaml", R"(perl:
  extensions: [.pl]
  runtime: [perl]
  run: ['{runtime}', '{build}/{main}']
  guard:
    files: {Guard.pm: '$SIG{__DIE__} = sub { return if $^S; print STDERR @_; exit 250 }; 1;'}
    replace: {'{runtime}': ['{runtime}', '-I{build}', -MGuard]}
)");
  environment["GAVEL_LANGUAGES"] = path("languages.yaml");
  EXPECT_EQ(verdicts("check.pl", R"(open(my $file, '<', $ARGV[1]); my $said = <$file>;
open($file, '<', 'missing') or die $! if $said == 101;
exit($said != 1 ? 1 : 0);
)",
                     1),
            "AC WA JE");
}

TEST_F(CheckerCrash, InAStressTest) {
  write("check.py",
        "import sys\nsaid = open(sys.argv[2]).read()\nif said == '7': said.splt()\n"
        "sys.exit(said.strip() != open(sys.argv[1]).read().strip())\n");
  const Outcome outcome = gavel({"stress", "echo.c", "--checker", "check.py", "--input", "int n 1..9"});
  EXPECT_THAT(outcome.all(), HasSubstr("AttributeError"));
  EXPECT_THAT(outcome.all(), HasSubstr("JE: the checker failed"));
  EXPECT_THAT(outcome.all(), Not(HasSubstr("WA")));
}

}  // namespace
}  // namespace gavel::test
