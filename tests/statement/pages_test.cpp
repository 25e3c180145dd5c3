#include "tests/statement/stated_problem.hpp"

namespace gavel::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;

using StatementPage = StatedProblem;

TEST_F(StatementPage, AWebPageHoldsItsFormulasPicturesLimitsSamplesAndGroups) {
  write_problem(
      "# Sum\n\nAdd $a_i$ up.[^1]\n\n![A dot](<art/a dot.png>)\n\n{{constraints}}\n\n[^1]: Quickly.\n",
      "groups:\n  few: {points: 40, where: n <= 10}\n  all: {points: 60}\n");
  write("p/art/a dot.png", kPicture);
  const std::string page = made("p.html");
  for (const char* part :
       {"<h1>Sum</h1>", "Time limit: <b>1.5 s</b>", "Memory limit: <b>256 MiB</b>",
        "<msub><mi>a</mi><mi>i</mi></msub>", "<img src=\"data:image/png;base64,iVBORw0KGgo", "alt=\"A dot\"",
        "1 \\le n \\le 10^{5}", "n \\le 10<", "No further constraints", "\n3\n1 2 3\n</pre>", "\n6\n</pre>",
        "Quickly."})
    EXPECT_THAT(page, HasSubstr(part));
  EXPECT_THAT(page, AllOf(Not(HasSubstr("424242")), Not(HasSubstr("<script"))));
}

TEST_F(StatementPage, EveryKindOfMarkdownKeepsItsWordsInBothKindsOfPage) {
  write_problem(
      "*alpha* ~~bravo~~ `charlie` [delta $q_1$](https://example.org) echo<sub>foxtrot</sub>\n\n"
      "| golf $q_2$ | hotel |\n|---|---|\n| **india $q_3$** {{bounds n}} | juliett<br>kilo[^1] |\n\n"
      "7. lima\n   - mike $q_4$\n\n> november\\\n> oscar\n\n### papa $q_5$\n\n    quebec\n\n[^1]: romeo "
      "$q_6$\n");
  const std::string text = made("p.pdf");
  const std::string page = made("p.html");
  for (const char* word :
       {"alpha", "bravo", "charlie", "delta", "echo", "foxtrot", "golf", "hotel", "india", "juliett", "kilo",
        "lima", "mike", "november", "oscar", "papa", "quebec", "romeo"}) {
    EXPECT_THAT(text, HasSubstr(word));
    EXPECT_THAT(page, HasSubstr(word));
  }
  for (const std::string digit : {"1", "2", "3", "4", "5", "6"}) {
    EXPECT_THAT(text, HasSubstr("q" + digit));
    EXPECT_THAT(page, HasSubstr("<mi>q</mi><mn>" + digit));
  }
  EXPECT_THAT(text, AllOf(HasSubstr("7. lima"), HasSubstr("1 ≤ n ≤ 105")));
  EXPECT_THAT(page,
              AllOf(HasSubstr("<ol start=\"7\">"), HasSubstr("juliett<br>"), HasSubstr("november<br>")));
}

TEST_F(StatementPage, ABookletHasACoverAndEachProblemUnderItsLetter) {
  write_problem("# Αθροισμα\n\nСумма ≤ 10⁹.\n\n![](dot.svg)\n", "", "c/one");
  write("c/one/dot.svg",
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="4"/></svg>)");
  write_problem("# Second\n\n{{sample}}\n\nThat is all.\n", "memory_limit: 64MiB\n", "c/two");
  write("c/contest.yaml", "title: Cup & Co. 100%\nproblems: [two, one]\n");
  const std::string text = made("c.pdf", "c");
  EXPECT_THAT(text, AllOf(HasSubstr("Cup & Co. 100%"), ContainsRegex("A +Second +1.5 s +64 MiB +2\n"),
                          ContainsRegex("B +Αθροισμα +1.5 s +256 MiB +3\n"), HasSubstr("Сумма")));
  EXPECT_THAT(text, ContainsRegex(
                        "Problem A.*Sample input +Sample output\n+ *3 +6\n *1 2 3.*That is all.*Problem B"));
}

TEST_F(StatementPage, SamplesAndTitlesStayText) {
  const std::string odd = R"(\input{x} $a_b^c$ 5% #& ~ <b>'"` -- \end{verbatim})";
  write("p/gavel.yaml", "name: '<i>A</i> & \\bf $5_%'\ntests:\n  sample: {files: 1.in}\n");
  write("p/1.in", odd + "\n");
  write("p/1.ans", "</pre><script>\n");
  write("p/statement.md",
        "`a--'b'` vector<int> [x](javascript:y) costs $5 or $6.\n\n```\n\\end{verbatim}\\bf\n```\n");
  const std::string text = made("p.pdf");
  for (const std::string& part :
       Words{odd, "<i>A</i> & \\bf $5_%", "a--'b' vector<int> x costs $5 or $6.", "\\end{verbatim}\\bf"})
    EXPECT_THAT(text, HasSubstr(part));
  const std::string page = made("p.html");
  EXPECT_THAT(page,
              AllOf(HasSubstr("<h1>&lt;i&gt;A&lt;/i&gt; &amp; \\bf $5_%</h1>"),
                    HasSubstr("&#60;/pre&#62;&#60;script&#62;"),
                    ContainsRegex("<code>a--('|&#39;)b('|&#39;)</code> vector&lt;int&gt; x costs .5 or .6")));
  EXPECT_THAT(page, AllOf(Not(HasSubstr("<script")), Not(HasSubstr("javascript"))));
}

TEST_F(StatementPage, EachLanguageGetsAFileWithItsOwnHeadings) {
  write_problem("# Sum\n\nAdd.\n");
  write("p/statement.de.md", "# Summe\n\nAddiere.\n");
  const Value files = gavel({"statement", "p", "--out", "a.tex", "--json"}).json()["files"];
  EXPECT_EQ(files.dump(), R"([{"language":"en","path":"a.tex"},{"language":"de","path":"a.de.tex"}])");
  EXPECT_THAT(read("a.de.tex"),
              AllOf(HasSubstr("{Summe}"), HasSubstr("Zeitlimit"), HasSubstr("Beispieleingabe")));
  ASSERT_EQ(gavel({"statement", "p", "--out", "b.tex", "--lang", "de"}).status, 0);
  EXPECT_EQ(read("b.tex"), read("a.de.tex").replace(read("a.de.tex").find("a-pictures"), 1, "b"));
  EXPECT_THAT(gavel({"statement", "p", "--out", "c.tex", "--lang", "fr"}).err,
              HasSubstr("there is no statement in 'fr'"));
}

TEST_F(StatementPage, ADialogueIsShownWholeWithoutTheInteractorsInput) {
  fs::copy(source_path("problems/cable"), path("p"), fs::copy_options::recursive);
  std::string settings = read("p/gavel.yaml");
  write("p/gavel.yaml", settings.replace(settings.find("8 6"), 3, "1000000 777777"));
  const std::string latex = made("p.tex");
  std::size_t questions = 0;
  for (std::size_t at = 0; (at = latex.find("\\gavelwritten{\\texttt{? ", at)) != std::string::npos; ++at)
    ++questions;
  EXPECT_GE(questions, 19U);
  EXPECT_THAT(latex, AllOf(HasSubstr("\\gavelread{\\texttt{1000000}}"),
                           HasSubstr("\\gavelwritten{\\texttt{! 777777}}")));
}

TEST_F(StatementPage, AMultiPassSampleShowsEachRun) {
  EXPECT_THAT(
      made("p.tex", source_path("problems/postcard")),
      ContainsRegex(
          R"(Sample input \(Run 1\).*texttt\{1 121\}.*Sample input \(Run 2\).*texttt\{2 [0-9]+\}\}\{.texttt\{121\})"));
}

TEST_F(StatementPage, AnAnswerThatIsNoOutputIsNotShownAsOne) {
  write("p/gavel.yaml",
        "checker: check.py\nreference: r.py\nkeep_answers: true\ntests:\n  sample: {text: \"4\\n\", answer: "
        "\"possible\\n\"}\n");
  write("p/check.py", "import sys\nsys.exit(0 if open(sys.argv[2]).read() == '2 2\\n' else 1)\n");
  write("p/r.py", "print(2, 2)\n");
  write("p/statement.md", "Split it.\n");
  EXPECT_THAT(made("p.tex"), HasSubstr("\\gavelpair{\\texttt{4}}{\\texttt{2 2}}"));
}

TEST_F(StatementPage, ASampleThatBreaksTheConstraintsIsRefused) {
  write_problem("Add.\n");
  write("p/gavel.yaml", "input: int n 1..2\ntests:\n  sample: {text: \"3\\n\", answer: \"3\\n\"}\n");
  EXPECT_THAT(refusal("p.tex"), HasSubstr("n is 3, outside 1..2"));
}

TEST_F(StatementPage, NoFileFromOutsideTheProblemGetsIn) {
  write("other.png", kPicture);
  write("other.tex", "Elsewhere\n");
  write_problem("");
  fs::create_symlink(path("other.png"), path("p/link.png"));
  for (const std::string& name : Words{"../other.png", "link.png", "<" + path("other.png").string() + ">"}) {
    write("p/statement.md", "\n![](" + name + ")\n");
    EXPECT_THAT(refusal("p.tex"),
                AllOf(HasSubstr("statement.md:2:"), HasSubstr("lies outside the problem's folder")));
  }
  write("p/statement.md", "![](sum.c)\n");
  EXPECT_THAT(refusal("p.tex"), HasSubstr("'sum.c' is not a picture"));
  write("p/statement.md", "$\\input{../other}$\n");
  EXPECT_THAT(refusal("p.tex"), HasSubstr("a formula cannot use \\input"));

  write_problem("", "statement: s.tex\n");
  write("p/s.tex", "\\input{../other}\n");
  EXPECT_THAT(refusal("p.tex"), HasSubstr("lies outside the problem's folder"));
  // A name that only TeX works out is for the sandbox to stop.
  write(top / "plain/other.tex", "Elsewhere\n");
  write("p/s.tex",
        "\\newcommand{\\take}[1]{\\input{#1}}\\take{" + (top / "plain/other.tex").string() + "}\n");
  EXPECT_THAT(refusal("p.pdf"), HasSubstr("not found"));
  EXPECT_THAT(refusal("p.html"), HasSubstr("cannot be put on a web page"));
}

TEST_F(StatementPage, WhatWouldBeLostFromMarkdownIsRefusedWithItsLine) {
  write_problem("");
  for (const auto& [text, message] : std::map<std::string, std::string>{
           {"One\ntwo {{constraint}}\n",
            "statement.md:2: unknown mark {{constraint}}; did you mean 'constraints'?"},
           {"{{bounds m}}\n", "no bounds for 'm'"},
           {"{{sample}}\n\n{{sample}}\n", "places more samples than the 1 sample"},
           {"| a | b |\n|---|---|\n| $|s|$ | 5 |\n",
            "statement.md:3: this row has 4 cells, and the header has 2"},
           {"<table><tr><td>5</td></tr></table>\n", "this HTML cannot be typeset"},
           {"$$\na\n- b\n$$\n", "a $$ that is not closed"},
           {"\\(1 \\le n\\)\n", "\\le stands outside a formula"},
           {"\n", "the statement is empty"},
           {"caf\xE9\n", "statement.md:1: the byte \\xe9 is not text in UTF-8"},
           {"![](https://example.org/a.png)\n", "is not a file of the problem"},
           {"שלום\n", "make an HTML page"},
           {std::string(40, '>') + " deep\n", "nested more than 32 deep"}}) {
    write("p/statement.md", text);
    EXPECT_THAT(refusal("p.tex"), HasSubstr(message));
  }
}

TEST_F(StatementPage, WhatATypesetterWouldLoseIsRefused) {
  write_problem("One\n\n$a \\leqs b$\n");
  EXPECT_THAT(refusal("p.pdf"), HasSubstr("statement.md:3: LaTeX has no command \\leqs"));
  EXPECT_THAT(refusal("p.html"),
              HasSubstr("statement.md:3: the formula 'a \\leqs b' cannot be put on a web page"));
  write("p/statement.md", "```\n" + std::string(120, 'x') + "\n```\n");
  EXPECT_THAT(refusal("p.pdf"), HasSubstr("statement.md:2: something is too wide for the page"));
  write("p/statement.md", "\xF4\x8F\xBF\xB0\n");
  EXPECT_THAT(refusal("p.pdf"), HasSubstr("no font here has the character"));
  write_problem("", "statement: s.tex\n");
  write("p/s.tex", "See\n\\rotatebox{90}{this}\n");
  EXPECT_THAT(refusal("p.html"), HasSubstr("s.tex:2: '\\rotatebox{90}{this}' cannot be put on a web page"));
}

TEST_F(StatementPage, AWebPageShowsADrawingAndNumbersItsFigure) {
  write_problem("", "statement: s.tex\n");
  write("p/s.tex",
        "\\newcommand{\\far}{2}See \\ref{line}.\\begin{figure}[H]\\begin{tikzpicture}\\draw (0,0)--(\\far,1);"
        "\\end{tikzpicture}\\caption{A line}\\label{line}\\end{figure}End.\\\\\n");
  EXPECT_THAT(made("p.html"),
              ContainsRegex("See 1\\..*<img src=\"data:image/svg\\+xml;base64,.*Figure 1: .*A line"));
}

TEST_F(StatementPage, AWebPageKeepsWhatPandocWouldDropWithoutAWord) {
  write_problem("", "statement: s.tex\n");
  write("p/s.tex",
        "\\noindent{alpha} \\begin{itemize}\\item[bravo] x\\end{itemize}\n"
        "\\begin{figure}charlie\\caption[short]{delta}\\end{figure}\n");
  EXPECT_THAT(made("p.html"), ContainsRegex("alpha.*bravo.*charlie.*delta"));
}

TEST_F(StatementPage, TheStatementsOwnFileIsNeverReplaced) {
  write_problem("", "statement: s.tex\n");
  write("p/s.tex", "Mine.\n");
  EXPECT_THAT(typeset("p/s.tex").err, HasSubstr("this is one of the statement's own files"));
  EXPECT_EQ(read("p/s.tex"), "Mine.\n");
}

TEST_F(StatementPage, AMissingProgramIsNamedAndNothingElseNeedsIt) {
  write("p/statement.md", "# Sum\n\nAdd *up*.\n");
  write("p/gavel.yaml",
        "tests:\n  sample: {text: \"1\\n\", answer: \"1\\n\"}\n  more: {text: \"2\\n\", answer: \"2\\n\"}\n");
  environment["PATH"] = path("nothing");
  EXPECT_THAT(refusal("p.pdf"),
              AllOf(HasSubstr("a PDF needs xelatex"), HasSubstr("apt-get install texlive-xetex")));
  EXPECT_THAT(refusal("p.html"), HasSubstr("a web page needs pandoc"));
  EXPECT_THAT(made("p.tex"), HasSubstr("Add \\emph{up}."));
  EXPECT_THAT(gavel({"convert", "p", "--to", "kit", "--out", "kit"}).out,
              HasSubstr("a web page needs pandoc"));
  EXPECT_THAT(read("kit/statement-typeset.tex"), HasSubstr("Add \\emph{up}."));
  ASSERT_EQ(gavel({"convert", "p", "--to", "kattis-legacy", "--out", "k"}).status, 0);
  EXPECT_THAT(read("k/problem_statement/problem.en.tex"), HasSubstr("Add \\emph{up}."));
}

}  // namespace
}  // namespace gavel::test
