#include "judge/yaml/yaml.hpp"

#include <gmock/gmock.h>

#include <functional>
#include <random>
#include <string>
#include <string_view>

namespace gavel::yaml {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

Node read(const std::string& text) { return parse(text, "f"); }

Node value(const std::string& text) { return read("a: " + text).at("a"); }

std::string where(const Place& place) {
  return std::to_string(place.line) + ":" + std::to_string(place.column);
}

/// The tree on one line, with the place of each scalar's text if `places`.
std::string dump(const Node& node, bool places = false) {
  const std::string place = places ? "@" + where(node.text_place()) : "";
  if (node.kind() == Node::Kind::null) return "~" + place;
  if (node.kind() == Node::Kind::scalar) return node.text() + place;
  std::string text;
  if (node.kind() == Node::Kind::list) {
    for (const Node& item : node.items()) text += (text.empty() ? "" : " ") + dump(item, places);
    return "[" + text + "]";
  }
  for (const Entry& entry : node.entries()) {
    text += (text.empty() ? "" : " ") + entry.key + "=" + dump(entry.value, places);
  }
  return "{" + text + "}";
}

std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const UserError& error) {
    return error.diagnostic().hint.empty() ? "no hint" : error.what();
  }
  return "accepted";
}

void expect_refused(const std::string& text, const std::string& place, const std::string& cause) {
  EXPECT_THAT(refusal([&] { read(text); }), AllOf(StartsWith("f:" + place + ": "), HasSubstr(cause)))
      << text.substr(0, 100);
}

std::string repeated(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

TEST(Yaml, KeepsTheWrittenOrderAndEveryPlace) {
  const Node root = read("z: 1 # one\nb:\nc: [x, 'y']\nd:\n  - &n \"é\"\n  -\n  - !!str 5\n");
  EXPECT_EQ(dump(root, true), "{z=1@1:4 b=~@2:1 c=[x@3:5 y@3:9] d=[é@5:9 ~@6:3 5@7:11]}");
  EXPECT_EQ(where(root.entries()[2].place), "3:1");
  EXPECT_EQ(where(root.at("c").items()[1].place()), "3:8");
  EXPECT_EQ(root.at("c").place().file, "f");
}

TEST(Yaml, ABlockStartsBelowItsHeaderAtItsIndentation) {
  EXPECT_EQ(dump(value("|  # note\n    x\n     y\n"), true), "x\n y\n@2:5");
  EXPECT_EQ(dump(value("|\n\n  x\n"), true), "\nx\n@2:3");
  EXPECT_EQ(dump(value("&b |2-\n     x\n"), true), "   x@2:3");
}

TEST(Yaml, TheWayAFileWasSavedChangesNeitherTreeNorPlaces) {
  const std::string clean = dump(read("a: 1\nb: |\n  x\n  y\n"), true);
  EXPECT_EQ(dump(read("\xEF\xBB\xBF\x61: 1\r\nb: |\r\n  x\r\n  y\r\n"), true), clean);
  EXPECT_EQ(dump(read("a: 1\nb: |\n  x\n  y"), true), clean);
  expect_refused("\xFF\xFE\x61", "1:1", "UTF-16");
  expect_refused("a: 1\x04\nb: 2", "1:5", "control character '\\x04'");
}

TEST(Yaml, AnEmptyFileIsAnEmptyMap) {
  for (const char* text : {"", "# nothing\n", "---\n"}) {
    EXPECT_TRUE(read(text).entries().empty());
    EXPECT_EQ(read(text).find("a"), nullptr);
  }
}

TEST(Yaml, AcceptsWhatOnlyLooksLikeASlip) {
  EXPECT_EQ(dump(read("---\na: it's 5\"\nb: 'it''s'\nc: \"\\\"\"\n...\n")), "{a=it's 5\" b=it's c=\"}");
  EXPECT_EQ(dump(read("a: float:1e-6\nb: {c: float:1, d: }\ne: x/*.in")),
            "{a=float:1e-6 b={c=float:1 d=~} e=x/*.in}");
  EXPECT_EQ(dump(read("a:\t1\nb: {\n\t\"c\": [2,]\n}\nd: |\n  x\n  \t'y:z\n")),
            "{a=1 b={c=[2]} d=x\n\t'y:z\n}");
  EXPECT_EQ(dump(read("a: \"x\n  y\"\nb:\n- 'z\n  w'\n")), "{a=x y b=[z w]}");
}

TEST(Yaml, AnchorsAndMergesWork) {
  EXPECT_EQ(dump(read("a: &x {n: 1, m: 2}\nb: *x\nc: {<<: *x, m: 3}")),
            "{a={n=1 m=2} b={n=1 m=2} c={n=1 m=3}}");
}

TEST(Yaml, RefusesWhatYamlCppLetsPass) {
  expect_refused("a: 1\nb: 2\n'a': 3", "3:1", "'a' is repeated; it is also on line 1");
  expect_refused("a: &x [*x]", "1:8", "inside the value");
  expect_refused("a: 1\n---\nb: 2", "2:1", "second document");
  expect_refused("  a: 1\nb: 2", "2:1", "after the end");
  expect_refused("a: !big 1", "1:4", "unknown tag '!big'");
  expect_refused("[a]: 1", "1:1", "key must be a single value");
  expect_refused("a: 1\nb", "2:1", "'b' is not followed by ':'");
}

TEST(Yaml, RefusesAnUnclosedQuoteWhereItOpens) {
  for (const char* text : {"a: \"x", "a: \"x\nb: 2\n", "a: 'x\nb: 'y'\n", "a: \"x\\\"\n", "a: 'x''\n"}) {
    expect_refused(text, "1:4", "quote is not closed");
  }
  expect_refused("a: [\"x, y]\nb: 1", "1:5", "quote is not closed");
}

TEST(Yaml, RefusesALoneComma) {
  expect_refused(",", "1:1", "','");
  expect_refused("a: 1\n,", "2:1", "','");
  expect_refused("a: ,", "1:4", "','");
  expect_refused("[a,,b]", "1:4", "','");
}

TEST(Yaml, RefusesTabsForIndentation) {
  for (const char* text : {"a:\n\tb: 1", "a:\n\t- x", "a: |\n\tx", "a: 1\n\tb: 1", "a: [1]\n\tb: 1"}) {
    expect_refused(text, "2:1", "indent with spaces");
  }
}

TEST(Yaml, ExplainsTheUsualSlips) {
  expect_refused("a: {files: *.in}", "1:12", "quote a value that starts with '*'");
  expect_refused("a: {n:max}", "1:6", "a space must follow");
  expect_refused("a: 1\nb:2\nc: 3", "2:2", "a space must follow");
  expect_refused("a:\u00a01\nb: 2", "1:3", "no-break space");
  expect_refused("```yaml\na: 1\n```", "1:1", "Markdown fence");
  expect_refused("a: [1, 2\nb: 3", "1:4", "'[' is not closed");
  expect_refused("a: {where: x[i] > 0}", "1:4", "quote any that holds brackets");
  expect_refused("a: Part 1: Cows", "1:10", "quote a value that holds ': '");
  expect_refused("a: |\nint n\nb: 1", "2:1", "indent it");
  expect_refused("a:\n    b: 1\n  c: 2", "3:3", "indentation");
  expect_refused(R"(a: "C:\dir")", "1:7", "backslash");
  expect_refused("a: |\n  x:y\nb: c: d", "3:5", "':' cannot stand here");
}

TEST(Yaml, RefusesNestingPast64) {
  EXPECT_EQ(read(repeated("[", 64) + repeated("]", 64)).items().size(), 1U);
  expect_refused(repeated("[", 65) + repeated("]", 65), "1:65", "64 deep");
  expect_refused(repeated("- ", 100'000), "1:129", "64 deep");
  expect_refused("a: &x " + repeated("[", 63) + repeated("]", 63) + "\nb: [*x]", "2:5", "64 deep");
}

TEST(Yaml, RefusesHugeFilesAndExplodingAliases) {
  expect_refused(std::string((16 << 20) + 1, 'a'), "1:1", "16 MiB");
  expect_refused("[" + repeated("1,", 1'000'001) + "]", "1:2000001", "10^6");
  std::string bomb = "a: &a [x]\n";
  for (char name = 'b'; name <= 'z'; ++name) {
    bomb +=
        std::string{name} + ": &" + name + " [" + repeated(std::string{'*', char(name - 1), ','}, 10) + "]\n";
  }
  expect_refused(bomb, "7:17", "aliases expand");
  expect_refused("a: &a " + std::string(100'000, 'x') + "\nb: [" + repeated("*a,", 200) + "]", "2:503",
                 "aliases expand");
}

TEST(Yaml, AnyTextIsReadOrRefusedWithAPlace) {
  const std::vector<std::string> parts = {"a",  "b: ", ": ",  ":",  "\n",  "\n  ", "\t", "- ", "? ",
                                          ",",  "[",   "]",   "{",  "}",   "'",    "\"", "\\", "&x ",
                                          "*x", "!",   "|\n", "# ", "---", "<<: ", "~",  "%"};
  const testing::Matcher<std::string> placed = testing::ContainsRegex("^(accepted$|f:[0-9]+:[0-9]+: )");
  std::mt19937 random(1);
  for (int round = 0; round < 20'000; ++round) {
    std::string text;
    for (auto count = random() % 10; count > 0; --count) text += parts[random() % parts.size()];
    EXPECT_THAT(refusal([&] { dump(read(text), true); }), placed) << text;
  }
}

TEST(YamlNode, IntegersAreDecimalAndInRange) {
  EXPECT_EQ(value("010").integer(0, 10), 10);
  EXPECT_EQ(value("-1.5e6").integer(-2'000'000, 0), -1'500'000);
  EXPECT_EQ(value("9223372036854775807").integer(0, INT64_MAX), INT64_MAX);
  EXPECT_EQ(refusal([] { value("11").integer(1, 10); }),
            "f:1:4: the number 11 is out of range; write one in 1..10");
  EXPECT_THAT(refusal([] { value("1e999999999").integer(0, INT64_MAX); }), HasSubstr("out of range"));
  for (const char* text : {"0x10", "1.5", "ten", "[1]", ""}) {
    EXPECT_THAT(refusal([&] { value(text).integer(0, 99); }), HasSubstr("expected a whole number")) << text;
  }
}

TEST(YamlNode, NumbersAreFiniteAndTruthValuesAreSpeltOut) {
  EXPECT_EQ(value("2.5e-1").number(), 0.25);
  EXPECT_THAT(refusal([] { value(".inf").number(); }), HasSubstr("expected a number here, got '.inf'"));
  EXPECT_TRUE(value("true").boolean());
  EXPECT_FALSE(value("False").boolean());
  EXPECT_THAT(refusal([] { value("no").boolean(); }), HasSubstr("write true or false"));
}

TEST(YamlNode, TheWrongKindOfValueIsAUserError) {
  EXPECT_THAT(refusal([] { value("[1]").text(); }), StartsWith("f:1:4: expected a single value here"));
  EXPECT_THAT(refusal([] { value("").text(); }), StartsWith("f:1:1: expected a single value here"));
  EXPECT_THAT(refusal([] { value("1").items(); }), StartsWith("f:1:4: expected a list"));
  EXPECT_THAT(refusal([] { value("n:max").find("n"); }), HasSubstr("a space after the colon"));
  EXPECT_THAT(refusal([] { value("{b: 1}").one_or_many(); }), HasSubstr("expected a value or a list"));
  EXPECT_EQ(value("WA").one_or_many().at(0).text(), "WA");
  EXPECT_EQ(value("[TLE, RE]").one_or_many().at(1).text(), "RE");
}

TEST(YamlNode, UnknownAndMissingKeysAreNamed) {
  const Node root = read("name: x\ntimelimit: 1s\n");
  EXPECT_EQ(refusal([&] {
              root.allow_only({"name", "time_limit"});
            }),
            "f:2:1: unknown key 'timelimit'; did you mean 'time_limit'?");
  EXPECT_EQ(refusal([&] { root.allow_only({"name", "timelimit"}); }), "accepted");
  EXPECT_THAT(refusal([&] { root.at("tests"); }), StartsWith("f:1:1: the key 'tests' is missing"));
}

}  // namespace
}  // namespace gavel::yaml
