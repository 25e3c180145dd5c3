#include "judge/statement/source/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "judge/infer/text/matching.hpp"
#include "judge/statement/source/escaping.hpp"
#include "judge/statement/source/formula_writer.hpp"
#include "judge/statement/source/labels.hpp"

namespace gavel::statement {
namespace {

/// About how many characters a line of the page holds, and how many rows a table has before it may be split.
constexpr double kCharactersInLine = 84;
constexpr std::size_t kMostRowsTogether = 20;

double printed_length(const std::string& cell) {
  if (cell.find("\\includegraphics") != std::string::npos) return kCharactersInLine / 4;
  const std::string plain =
      infer::replaced(infer::replaced(cell, R"(\\text\w*|[{}$_^])", ""), R"(\\[a-zA-Z]+)", "x");
  return static_cast<double>(characters_in(plain)) * (cell.find("\\texttt") == std::string::npos ? 1 : 1.2);
}

std::string column_types(const std::vector<Words>& rows, const std::string& alignments) {
  std::vector<double> widths(alignments.size());
  std::vector<bool> has_breaks(alignments.size());
  for (const Words& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], printed_length(row[column]));
      if (row[column].find("\\newline") != std::string::npos) has_breaks[column] = true;
    }
  }
  // The widest columns give way until all fit.
  const double room = kCharactersInLine - 2.5 * static_cast<double>(widths.size());
  const auto total = [&](double most) {
    return std::accumulate(widths.begin(), widths.end(), 0.0,
                           [&](double sum, double width) { return sum + std::min(width, most); });
  };
  int most = static_cast<int>(kCharactersInLine);
  while (most > 6 && total(most) > room) --most;
  std::string types = "|";
  for (std::size_t column = 0; column < widths.size(); ++column) {
    const double share = std::min<double>(widths[column], most) / kCharactersInLine;
    types += widths[column] > most || has_breaks[column] ? fmt::format("p{{{:.2f}\\textwidth}}|", share)
                                                         : alignments.substr(column, 1) + "|";
  }
  return types;
}

std::string condition_of_group(const Problem& problem, const Group& group, const std::string& language) {
  if (!group.where || !problem.input)
    return group.listed ? "" : latex_text(label(language, "no_constraints"));
  const auto written = write_formula(problem.input->grammar(), group.where_text, language);
  if (!written) return latex_code(group.where_text);
  return "$" + written->latex + "$" +
         (written->sums_cases ? " " + latex_text(label(language, "all_cases")) : "");
}

}  // namespace

std::string latex_table(const std::vector<Words>& rows, const std::string& alignments) {
  const std::string kind = rows.size() > kMostRowsTogether ? "longtable" : "tabular";
  std::string latex = "\\begin{" + kind + "}{" + column_types(rows, alignments) + "}\n\\hline\n";
  for (const Words& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      // The braces keep a bracket or a star from being read as a part of the line break before it.
      latex += column == 0 ? "{}" : " & ";
      latex += &row == rows.data() && !row[column].empty() ? "\\textbf{" + row[column] + "}" : row[column];
    }
    latex += &row == rows.data() || &row == &rows.back() ? " \\\\\n\\hline\n" : " \\\\\n";
  }
  latex += "\\end{" + kind + "}\n";
  return kind == "tabular" ? "\\begin{center}\n" + latex + "\\end{center}\n" : latex;
}

std::string table_of_groups(const Problem& problem, const std::string& language) {
  const std::vector<Group>& groups = problem.scoring.groups;
  if (std::ranges::none_of(groups, [](const Group& group) { return group.points > 0; })) return "";
  // A package names a group after its folder.
  const auto name_of = [&](const Group& group) {
    return latex_text(problem.imported ? group.name.substr(group.name.find('/') + 1) : group.name);
  };
  std::vector<Words> rows(1);
  for (const char* key : {"group", "points", "constraints", "needs"})
    rows[0].push_back(latex_text(label(language, key)));
  for (std::size_t number = 0; number < groups.size(); ++number) {
    const Group& group = groups[number];
    const auto needs_it = [&](const Group& other) { return std::ranges::count(other.needs, number) > 0; };
    if (!group.can_earn() && std::ranges::none_of(groups, needs_it)) continue;
    std::string needs;
    for (const std::size_t need : group.needs) detail::join(needs, ", ", name_of(problem.scoring.node(need)));
    const std::string points =
        group.points > 0 || !group.can_earn() ? fmt::format("{:.10g}", group.points) : "";
    rows.push_back({name_of(group), points, condition_of_group(problem, group, language), needs});
  }
  std::string alignments = "lrll";
  for (const std::ptrdiff_t column : {3, 2}) {
    if (std::any_of(rows.begin() + 1, rows.end(),
                    [&](const Words& row) { return !row.begin()[column].empty(); }))
      continue;
    for (Words& row : rows) row.erase(row.begin() + column);
    alignments.pop_back();
  }
  return latex_table(rows, alignments);
}

}  // namespace gavel::statement
