#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "checkers/diagnostic.hpp"
#include "judge/run/verdict.hpp"

namespace gavel::report {

/// Whether `stream` is a terminal that wants colour and redrawing: not a pipe, and NO_COLOR is not set.
bool is_colour_terminal(std::FILE* stream);

enum class Tone : std::uint8_t { plain, good, bad, doubtful, faint };

Tone tone_of(Verdict verdict);

/// `text` in a colour, if standard output takes colour.
std::string tinted(std::string_view text, Tone tone);

/// A sentence whose first words may have a tone. It is safe to print.
struct Sentence {
  std::string lead;
  Tone tone = Tone::plain;
  std::string rest;

  std::string text() const { return tinted(lead, tone) + rest; }
};

/// Any bytes as lines that are safe on a terminal, each but the first after `indent`. Long text is cut.
std::string safe_lines(std::string_view text, std::string_view indent = "", std::size_t most_lines = 60,
                       std::size_t most_columns = 400);

/// A score or a time without needless decimals, such as "100" or "37.5".
std::string number_text(double number);

/// An argument as a POSIX shell must be given it.
std::string shell_quoted(std::string_view argument);

/// Rows of cells in aligned columns. A cell's text is made safe here.
class Table {
 public:
  struct Cell {
    std::string text;
    Tone tone = Tone::plain;
    bool right_aligned = false;
  };

  /// `note` follows the cells, and may have several lines.
  void add(std::vector<Cell> cells, std::string note = {});
  std::string text() const;

  /// The cells and the note of a row.
  using Row = std::pair<std::vector<Cell>, std::string>;
  const std::vector<Row>& rows() const { return rows_; }

 private:
  std::vector<Row> rows_;
};

/// Writes to standard output. Throws if that fails.
void print(std::string_view text);

/// Writes a line to standard error, after `label` such as "warning: ".
void complain(std::string_view label, std::string_view text);

}  // namespace gavel::report
