#include "judge/workflows/contest/class_list.hpp"

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>

#include "checkers/word_list.hpp"
#include "judge/workflows/contest/name_words.hpp"
#include "judge/workflows/contest/spreadsheet.hpp"

namespace gavel {
namespace {

enum class ListColumn : std::uint8_t { other, name, first_name, last_name, id };

ListColumn column_headed(const std::string& heading) {
  const std::string key = name_key(heading);
  if (is_one_of(key, {"name", "names", "fullname", "student", "students", "studentname", "sortablename",
                      "displayname", "pupil", "participant", "contestant", "team", "nom", "nome", "nombre",
                      "naam", "aluno", "alumno"}))
    return ListColumn::name;
  if (is_one_of(key,
                {"first", "firstname", "givenname", "forename", "vorname", "prenom", "voornaam", "imie"}))
    return ListColumn::first_name;
  if (is_one_of(key, {"last", "lastname", "surname", "familyname", "nachname", "nomdefamille", "apellido",
                      "apellidos", "apelido", "sobrenome", "cognome", "achternaam", "nazwisko"}))
    return ListColumn::last_name;
  const bool is_id =
      is_one_of(key, {"id", "idnumber", "identifier", "studentid", "studentnumber", "studentno", "user",
                      "userid", "username", "login", "loginid", "sisuserid", "sisloginid", "netid", "email",
                      "emailaddress", "mail", "matrikelnummer", "githubusername"});
  return is_id ? ListColumn::id : ListColumn::other;
}

using ListRow = std::vector<std::string>;

std::size_t known_headings(const ListRow& row) {
  return row.size() - std::ranges::count(row, ListColumn::other, column_headed);
}

bool is_blank_row(const ListRow& row) { return std::ranges::all_of(row, &std::string::empty); }

ClassList::Line line_under(const std::vector<ListColumn>& columns, const ListRow& row) {
  ClassList::Line line{.cells = row};
  std::string first;
  std::string last;
  for (std::size_t index = 0; index < std::min(columns.size(), row.size()); ++index) {
    if (row[index].empty()) continue;
    if (columns[index] == ListColumn::id) line.ids.push_back(row[index]);
    if (columns[index] == ListColumn::name && line.name.empty()) line.name = row[index];
    if (columns[index] == ListColumn::first_name) first = row[index];
    if (columns[index] == ListColumn::last_name) last = row[index];
  }
  // Beside a column of first names, "Name" heads the last names, and the other way round.
  const bool has_first = std::ranges::count(columns, ListColumn::first_name) > 0;
  const bool has_last = std::ranges::count(columns, ListColumn::last_name) > 0;
  if (has_first != has_last && name_key(line.name).find(name_key(first + last)) == std::string::npos)
    (has_first ? last : first) = std::exchange(line.name, {});
  if (line.name.empty()) line.name = first + (first.empty() || last.empty() ? "" : " ") + last;
  // "Smith, Ann" under a single heading, in a file that was typed without quotes.
  if (columns.size() == 1 && row.size() == 2 && !line.name.empty() && !row[1].empty())
    line.name += ", " + row[1];
  return line;
}

/// With no headings, a cell with a digit or an '@' is an id, and so is one in lower case beside a name that
/// is not. The name is in the first of the others, and in the second too if the first is one word.
ClassList::Line line_without_headings(const ListRow& row) {
  ClassList::Line line{.cells = row};
  ListRow words;
  for (const std::string& cell : row) {
    if (!cell.empty())
      (cell.find_first_of("0123456789@") != std::string::npos ? line.ids : words).push_back(cell);
  }
  const auto has_space = [](const std::string& cell) { return cell.find(' ') != std::string::npos; };
  const auto is_user_name = [](const std::string& cell) {
    return cell.find_first_not_of("abcdefghijklmnopqrstuvwxyz._-") == std::string::npos;
  };
  const bool has_written_name = !std::ranges::all_of(words, is_user_name);
  std::size_t parts = 0;
  for (const std::string& cell : words) {
    if (has_written_name && is_user_name(cell)) {
      line.ids.push_back(cell);
    } else if (++parts <= 2 && !has_space(line.name)) {
      line.name += (parts > 1 ? " " : "") + cell;
    }
  }
  return line;
}

}  // namespace

ClassList read_class_list(const std::filesystem::path& file) {
  constexpr std::ptrdiff_t kMostTitleRows = 20;
  ClassList list{file};
  const SpreadsheetRows rows = read_spreadsheet(file, list.warnings);
  const auto headings = std::ranges::max_element(
      rows.begin(), rows.begin() + std::min(kMostTitleRows, std::ssize(rows)), {}, known_headings);
  list.has_headings = known_headings(*headings) > 0;
  std::vector<ListColumn> columns;
  std::ranges::transform(*headings, std::back_inserter(columns), column_headed);
  std::set<ListRow> seen;
  for (auto row = list.has_headings ? headings + 1 : rows.begin(); row != rows.end(); ++row) {
    if (is_blank_row(*row) || (list.has_headings && *row == *headings)) continue;
    ClassList::Line line = list.has_headings ? line_under(columns, *row) : line_without_headings(*row);
    line.number = row - rows.begin() + 1;
    // Canvas has the first of these rows below its headings.
    const auto is_summary = [](const std::string& cell) {
      return is_one_of(name_key(cell), {"pointspossible", "total"});
    };
    if (is_summary(*std::ranges::find_if_not(*row, &std::string::empty))) continue;
    if (line.name.empty() && line.ids.empty()) {
      list.warnings.push_back({{file, line.number}, "this row names no student, and is left out"});
    } else if (!seen.insert(*row).second) {
      list.warnings.push_back(
          {{file, line.number}, "this row is the same as an earlier one, and is left out"});
    } else {
      list.lines.push_back(std::move(line));
    }
  }
  if (list.lines.empty()) throw UserError({file}, "this class list names no student");
  return list;
}

}  // namespace gavel
