// What hack, profile and mutate are made of, without running any program.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <unordered_set>

#include "generators/arrays.hpp"
#include "generators/input/sample/recipe_space.hpp"
#include "judge/formats/gavel/test_insertion.hpp"
#include "judge/search/mutate/mutation.hpp"
#include "judge/search/profile/growth.hpp"

namespace gavel {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;

std::vector<std::int64_t> array_of(ArrayShape shape, std::size_t size, bool distinct = false) {
  Random random(1);
  std::vector<std::int64_t> values;
  if (distinct) {
    fill_distinct_array(random, values, size, 1, 1'000'000'000, shape);
  } else {
    fill_array(random, values, size, 1, 1'000'000'000, shape);
  }
  return values;
}

/// The elements that Hoare's quicksort goes over.
std::size_t quicksort_work(std::vector<std::int64_t>& a, int low, int high, bool median, int rounding) {
  if (low >= high) return 0;
  std::int64_t pivot = a[(low + high + rounding) / 2];
  if (median) pivot = std::clamp(pivot, std::min(a[low], a[high]), std::max(a[low], a[high]));
  int i = low;
  int j = high;
  while (i <= j) {
    while (a[i] < pivot) ++i;
    while (a[j] > pivot) --j;
    if (i <= j) std::swap(a[i++], a[j--]);
  }
  return high - low + quicksort_work(a, low, j, median, rounding) +
         quicksort_work(a, i, high, median, rounding);
}

TEST(Killers, EachMakesItsQuicksortQuadratic) {
  for (const int n : {1000, 1001}) {
    for (const auto& [shape, median, rounding] : {std::tuple{ArrayShape::anti_middle, false, 0},
                                                  {ArrayShape::anti_upper_middle, false, 1},
                                                  {ArrayShape::anti_median, true, 0},
                                                  {ArrayShape::anti_upper_median, true, 1}}) {
      std::vector<std::int64_t> killer = array_of(shape, n);
      std::vector<std::int64_t> random = array_of(ArrayShape::random, n);
      EXPECT_GT(quicksort_work(killer, 0, n - 1, median, rounding), n * n / 5) << static_cast<int>(shape);
      EXPECT_LT(quicksort_work(random, 0, n - 1, median, rounding), 20 * n);
    }
  }
}

TEST(Killers, MostKeysShareOneBucketOfAnUnorderedSet) {
  for (const bool distinct : {false, true}) {
    std::unordered_set<std::int64_t> table;
    const std::vector<std::int64_t> keys = array_of(ArrayShape::anti_unordered_map, 2000, distinct);
    std::size_t steps = 0;
    for (const std::int64_t key : keys) {
      table.insert(key);
      steps += table.bucket_size(table.bucket(key));
    }
    EXPECT_GT(steps, 2000 * 2000 / 20);
    EXPECT_TRUE(!distinct || table.size() == keys.size());
  }
}

TEST(RecipeSpace, EveryRecipeAtEverySizeGivesAValidInput) {
  for (const char* text :
       {"int n 1..300, k 1..n; int a[n] -10^9..10^9",
        "int t 1..20; repeat t { int n 1..200; string s[n] \".#o\" }; require sum(n) <= 300",
        "int n 2..100, m n-1..200; graph g[n, m] simple connected, int w 1..99",
        "int n 1..200, q 1..100; tree t[n]; perm p[n]; repeat q { int l 1..n, r l..n }",
        "int a 1..10^18, b 1..a"}) {
    const input::Description description = input::parse(text, {});
    const input::RecipeSpace space(description);
    Random random(1);
    for (const auto& [name, start] : space.starts()) {
      for (const input::Recipe& recipe : {start, space.vary(start, random), space.vary(start, random)}) {
        for (const std::uint64_t size : {space.smallest(), space.largest() / 7, space.largest()}) {
          const input::Recipe scaled = space.at_size(recipe, size);
          EXPECT_FALSE(input::validate(description, input::sample(description, scaled, 1), ""))
              << scaled.text();
        }
      }
    }
  }
}

TEST(RecipeSpace, SizesShrinkInProportionButForTheNumberOfCasesAndSmallOnes) {
  const input::Description description = input::parse(
      "int t 1..10; repeat t { int k 1..3, n 1..1000, q 1..2000; int a[k] 0..0; int b[n] 0..0; int c[q] 0..0 "
      "}",
      {});
  const input::RecipeSpace space(description);
  EXPECT_EQ(space.variable(), "n");
  EXPECT_THAT(input::sample(description, space.at_size(space.starts()[0].recipe, 10), 1),
              testing::StartsWith("1\n3 10 20\n"));
  const input::RecipeSpace only_q(description, "q");
  EXPECT_THAT(input::sample(description, only_q.at_size(only_q.starts()[0].recipe, 10), 1),
              testing::StartsWith("1\n3 1000 10\n"));
  EXPECT_THROW(input::RecipeSpace(description, "m"), UserError);
}

/// Fits a cost in seconds at sizes up to `largest`, with 50 ms to start and errors of up to 3%.
template <typename Cost>
Growth fitted(double largest, double step, Cost cost) {
  Random random(1);
  std::vector<Growth::Point> points;
  for (double size = largest; size >= 1; size = std::floor(size / step))
    points.insert(points.begin(), {size, 0.05 + cost(size) * random.real(1, 1.03)});
  return fit_growth(points, 0.05, 1e-4);
}

TEST(Growth, NeitherStartingNorReadingBendsTheExponent) {
  for (const double exponent : {1.0, 1.5, 2.0, 3.0}) {
    const auto cost = [&](double n) { return 0.02 * n / 1e5 + 0.04 * std::pow(n / 1e5, exponent); };
    const Growth growth = fitted(1e5, 1.41, cost);
    EXPECT_NEAR(growth.exponent, exponent, 0.1);
    EXPECT_NEAR(growth.at(4e5) / (0.05 + cost(4e5)), 1, 0.15);
    EXPECT_NEAR(growth.size_at(0.05 + cost(4e5), 1e9) / 4e5, 1, 0.1);
  }
}

TEST(Growth, TellsExponentialAndFlatCostsFromPowers) {
  EXPECT_NEAR(fitted(24, 1.01, [](double n) { return std::pow(2, n) / 1e8; }).factor, 2, 0.1);
  EXPECT_EQ(fitted(1e6, 1.41, [](double) { return 0; }).exponent, 0);
  EXPECT_LT(fitted(1e6, 1.41, [](double n) { return n * std::log(n) / 1e8; }).exponent, 1.2);
}

std::vector<std::string> mutants_of(std::string_view source, Syntax syntax = Syntax::c) {
  std::vector<std::string> lines;
  for (const Mutation& mutation : find_mutations(source, syntax))
    lines.push_back(mutation.shown_in(source).after);
  return lines;
}

TEST(Mutations, CoverComparisonsBoundsConstantsTypesAndStatements) {
  EXPECT_THAT(
      mutants_of(
          "long long s = 1e18;\nint a[200'005];\nvoid f() {\n  if (i < n)\r\n    s += 1LL * a[i] % M;\n}"),
      IsSupersetOf({"int s = 1e18;", "long long s = 1e9;", "short a[200'005];", "int a[20000];",
                    "int a[200004];", "if (i <= n)", "if (i + 1 < n)", "if (1)", "{}", "s += 1 * a[i] % M;",
                    "s += 1LL * a[i] ;"}));
  EXPECT_THAT(mutants_of("for i in range(n):\n    if a[i] >= b and c:\n        best = max(best,\n i // 2)\n",
                         Syntax::python),
              IsSupersetOf({"for i in range(1, n):", "for i in range(n - 1):", "if a[i] > b and c:",
                            "if a[i] >= b or c:", "if True:", "pass", "best = min(best,", "i / 2)"}));
}

TEST(Mutations, LeaveCommentsTextsTemplatesAndDeclarationsAlone) {
  EXPECT_THAT(mutants_of("#include <a+1>\n// a < 1\n/* b > 2 */ map<A, vector<B>> m; T t(u);\nauto s = \"1 < "
                         "2\", r = R\"(\" < 3)\", c = '<';"),
              testing::IsEmpty());
  EXPECT_THAT(mutants_of("# a < 1\n'''b > 2\n'''\nimport sys\n", Syntax::python), testing::IsEmpty());
  EXPECT_THAT(mutants_of("void f() { if (a < b && c > d) g(); }"), Contains(HasSubstr("c >= d")));
  EXPECT_THAT(mutants_of("int main() { ios::sync_with_stdio(false); cin.tie(0); return 0; }"),
              testing::IsEmpty());
}

TEST(Mutations, AnyCutOfASourceGivesChangesWithinIt) {
  const std::string source =
      ") if (x[1] <'\\'' >= R\"a(\")a\" /* */ 1e+5) range(1, \"\"\"\n#define A 1\\\n for(;;) return; long";
  for (std::size_t from = 0; from < source.size(); ++from) {
    for (std::size_t length = 0; from + length <= source.size(); length += 3) {
      const std::string cut = source.substr(from, length);
      for (const Syntax syntax : {Syntax::c, Syntax::python}) {
        for (const Mutation& mutation : find_mutations(cut, syntax))
          ASSERT_LE(mutation.offset + mutation.length, cut.size()) << cut;
      }
    }
  }
}

TEST(TestInsertion, KeepsEveryByteAndFollowsTheLayout) {
  const auto with_entry = [](const std::string& text) {
    return with_test_entry(text, "gavel.yaml", "z: {}");
  };
  EXPECT_EQ(with_entry("tests:  # all\n    a: {}  # one\n\n# Next.\ngroups: {}\n"),
            "tests:  # all\n    a: {}  # one\n    z: {}\n\n# Next.\ngroups: {}\n");
  EXPECT_EQ(with_entry("tests:\n  a:\n    text: |\n      1\n      ##\n"),
            "tests:\n  a:\n    text: |\n      1\n      ##\n  z: {}\n");
  EXPECT_EQ(with_entry("\xEF\xBB\xBFtests:\r\n a: {}"), "\xEF\xBB\xBFtests:\r\n a: {}\r\n z: {}\r\n");
  EXPECT_EQ(with_entry("tests: {a: {}}\n"), "tests: {z: {}, a: {}}\n");
  EXPECT_EQ(with_entry("tests: {}\n"), "tests: {z: {}}\n");
  EXPECT_EQ(with_entry("tests:\nname: x\n"), "tests:\n  z: {}\nname: x\n");
  EXPECT_EQ(with_entry("name: x"), "name: x\ntests:\n  z: {}\n");
}

}  // namespace
}  // namespace gavel
