#include "tests/statement/stated_problem.hpp"

namespace gavel::test {
namespace {

using testing::AllOf;

using StatementInPackage = StatedProblem;

TEST_F(StatementInPackage, EachLanguageIsExportedWithItsNameAndItsPictures) {
  write_problem("# Sum\n\n{{bounds n}}\n\n![](art/dot.png)\n\n- a\n  1. b\n\n## Example\n\n{{samples}}\n",
                "name: Sum\n");
  write("p/art/dot.png", kPicture);
  write("p/statement.de.md",
        "# Summe\n\nSiehe [hier](https://example.org/a%20b#c), **fett**, 50% & mehr_x. <!-- Lösung -->\n");
  ASSERT_EQ(gavel({"convert", "p", "--to", "kattis", "--out", "k"}).status, 0);
  EXPECT_THAT(
      read("k/statement/problem.en.tex"),
      AllOf(HasSubstr("\\problemname{Sum}"), HasSubstr("$1 \\le n \\le 10^{5}$"), HasSubstr("{dot.png}"),
            Not(HasSubstr("Example")),
            HasSubstr("\\item{} a\n\n\\begin{enumerate}\n\\item{} b\n\\end{enumerate}\n\\end{itemize}")));
  EXPECT_EQ(read("k/statement/dot.png"), kPicture);
  EXPECT_EQ(read("k/statement/problem.de.tex"),
            "\\problemname{Summe}\n\nSiehe \\href{https://example.org/a\\%20b\\#c}{hier}, \\textbf{fett}, "
            "50\\% \\& mehr\\_x. \n\n");
  EXPECT_THAT(read("k/problem.yaml"), testing::ContainsRegex("de: .?Summe.*en: .?Sum"));

  ASSERT_EQ(gavel({"convert", "p", "--to", "gavel", "--out", "g"}).status, 0);
  EXPECT_EQ(made("p.tex"), (fs::remove(path("p.tex")), made("p.tex", "g")));
}

TEST_F(StatementInPackage, AKattisStatementShowsItsConstantsAndItsOwnSamples) {
  write("p/problem.yaml",
        "problem_format_version: 2025-09\nname: {en: Echo, sv: Eko}\nlimits: {time_limit: 3}\nconstants: "
        "{most: 77}\n");
  write("p/statement/problem.en.tex",
        "\\problemname{}\nAt most \\constant{most}. % a "
        "secret\n\\nextsample\n\\begin{Output}Then.\\end{Output}\n");
  write("p/statement/problem.sv.md", "Högst {{most}}.\n");
  write("p/statement/solution.en.tex", "The trick.\n");
  for (const char* name : {"sample/1", "sample/2", "secret/1"}) {
    write("p/data/" + std::string(name) + ".in", "5\n");
    write("p/data/" + std::string(name) + ".ans", "for the jury\n");
  }
  write("p/data/sample/1.ans.statement", "first\n");
  write("p/data/sample/2.ans.statement", "second\n");
  const std::string latex = made("p.tex");
  EXPECT_THAT(latex, testing::ContainsRegex(
                         "\\{Echo\\}.*3 s.*At most 77.*first.*section\\*\\{Output\\}.*Then.*second"));
  EXPECT_THAT(latex, AllOf(Not(HasSubstr("secret")), Not(HasSubstr("jury")), Not(HasSubstr("trick"))));
  EXPECT_THAT(read("p.sv.tex"), AllOf(HasSubstr("{Eko}"), HasSubstr("Högst 77.")));
}

TEST_F(StatementInPackage, APolygonStatementLosesItsTypedLimits) {
  write("p/problem.xml", R"(<problem><names><name language="russian" value="Эхо"/></names><statements>
    <statement language="russian" path="s/problem.tex" type="application/x-tex"/></statements><judging><testset name="tests">
    <time-limit>2000</time-limit><memory-limit>268435456</memory-limit><test-count>1</test-count>
    <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
    <tests><test method="manual" sample="true"/></tests></testset></judging></problem>)");
  write("p/tests/01", "5\n");
  write("p/tests/01.a", "6\n");
  write("p/s/problem.tex",
        "\\begin{problem}{Эхо}{in}{out}{9 секунд}{1 мегабайт}\n\\InputFile\n<<\\t{a}>>\n\\Example\n"
        "\\begin{example}\\exmp{7}{8}\\end{example}\n\\Note\nВсё.\n\\end{problem}\n");
  const std::string latex = made("p.tex");
  EXPECT_THAT(
      latex,
      testing::ContainsRegex(
          "\\{Эхо\\}.*2 s.*Входные данные.*«.texttt\\{a\\}».*texttt\\{5\\}.*texttt\\{6\\}.*Замечание.*Всё"));
  EXPECT_THAT(latex, Not(HasSubstr("секунд")));
}

TEST_F(StatementInPackage, AKitHasTheFilledInPageAndNoComment) {
  write_problem("# Sum\n\n{{constraints}}\n\n<!-- Use long long. -->\n");
  ASSERT_EQ(gavel({"convert", "p", "--to", "kit", "--out", "kit"}).status, 0);
  EXPECT_THAT(read("kit/statement.html"), HasSubstr("1 \\le n \\le 10^{5}"));
  EXPECT_EQ(run({"grep", "-rlE", "long long|[{][{]constraints", "kit"}).out, "");
}

TEST_F(StatementInPackage, DomjudgeGetsAPdfToShow) {
  write_problem("# Sum\n\nAdd.\n");
  ASSERT_EQ(gavel({"convert", "p", "--to", "domjudge", "--out", "d"}).status, 0);
  EXPECT_THAT(run({"pdftotext", "d/problem.pdf", "-"}).out, AllOf(HasSubstr("Add."), HasSubstr("1.5 s")));
}

TEST_F(StatementInPackage, VerifyWarnsOfTypedBoundsAndExamplesThatDiffer) {
  write_problem(
      "# Sum\n\nAdd ($1 \\le n \\le 1000$).\n\n## Examples\n\n```\n3\n1 2 3\n```\n\n```\n7\n```\n\n"
      "```\n1\n5\n```\n\n```\n5\n```\n\n```\n1\n0\n```\n\n```\n0\n```\n\n![](gone.png)\n");
  const Outcome outcome = gavel({"verify", "p"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(gavel({"verify", "p"}).out,
              HasSubstr("statement.md:3: the statement says 1 <= n <= 1000, but"));
  EXPECT_THAT(
      outcome.all(),
      AllOf(HasSubstr(
                "statement.md:3: the statement says 1 <= n <= 1000, but the description has n in 1..10^5"),
            HasSubstr("statement.md:12: the output of this example is wrong"),
            Not(HasSubstr("statement.md:21")),
            HasSubstr("statement.md:25: the input of this example is not valid"),
            HasSubstr("there is no file 'gone.png'")));
}

}  // namespace
}  // namespace gavel::test
