#include "judge/report/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "checkers/text.hpp"
#include "judge/system/descriptor.hpp"
#include "judge/system/installation.hpp"
#include "judge/system/units.hpp"

namespace gavel::report {
namespace {

/// The columns that a text takes on a terminal, where Chinese, Japanese and Korean letters take two. {fmt}
/// has no call for that, so it is worked out from how much {fmt} pads the text.
std::size_t columns_of(std::string_view text) {
  const std::size_t field = text.size() + 1;
  const std::size_t padding = fmt::formatted_size("{:<{}}", text, field) - text.size();
  return field - padding;
}

}  // namespace

bool is_colour_terminal(std::FILE* stream) {
  return ::isatty(::fileno(stream)) != 0 && !environment("NO_COLOR") && environment("TERM") != "dumb";
}

Tone tone_of(Verdict verdict) {
  if (verdict == Verdict::AC) return Tone::good;
  if (verdict == Verdict::SKIP) return Tone::faint;
  return verdict == Verdict::JE ? Tone::doubtful : Tone::bad;
}

std::string tinted(std::string_view text, Tone tone) {
  static const bool colour = is_colour_terminal(stdout);
  constexpr std::array codes{"", "32", "1;31", "33", "2"};
  if (!colour || tone == Tone::plain) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", codes[static_cast<std::size_t>(tone)], text);
}

std::string safe_lines(std::string_view text, std::string_view indent, std::size_t most_lines,
                       std::size_t most_columns) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  std::string shown;
  for (std::size_t lines = 1;; ++lines) {
    const std::size_t end = text.find('\n');
    std::string line(text.substr(0, std::min(end, 4 * most_columns + 4)));
    std::ranges::replace(line, '\t', ' ');
    shown += printable(line, most_columns);
    if (end == std::string_view::npos) return shown;
    text.remove_prefix(end + 1);
    shown += fmt::format("\n{}", indent);
    if (lines == most_lines)
      return shown + "… and " + counted(std::ranges::count(text, '\n') + 1, "more line");
  }
}

std::string number_text(double number) { return fmt::format("{:.10g}", number); }

std::string shell_quoted(std::string_view argument) {
  const auto is_plain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("_-./=:,+").find(c) != std::string_view::npos;
  };
  if (!argument.empty() && std::ranges::all_of(argument, is_plain)) return std::string(argument);
  // Control characters must not reach the terminal as they are.
  const bool escaped = printable(argument) != argument;
  std::string quoted = escaped ? "$'" : "'";
  for (const char c : argument) {
    if (escaped && (c < ' ' || c > '~' || c == '\'' || c == '\\')) {
      quoted += fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
    } else {
      quoted += c == '\'' ? "'\\''" : std::string(1, c);
    }
  }
  return quoted + "'";
}

void Table::add(std::vector<Cell> cells, std::string note) {
  for (Cell& cell : cells) cell.text = printable(cell.text, 120);
  rows_.emplace_back(std::move(cells), std::move(note));
}

std::string Table::text() const {
  std::vector<std::size_t> widths;
  for (const auto& [cells, note] : rows_) {
    widths.resize(std::max(widths.size(), cells.size()));
    for (std::size_t i = 0; i < cells.size(); ++i) widths[i] = std::max(widths[i], columns_of(cells[i].text));
  }
  std::string text;
  for (const auto& [cells, note] : rows_) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::string padding(widths[i] - columns_of(cells[i].text), ' ');
      const std::string cell = tinted(cells[i].text, cells[i].tone);
      text += "  " + (cells[i].right_aligned ? padding + cell : cell + padding);
    }
    text += "  " + safe_lines(note, "      ");
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

void print(std::string_view text) {
  const bool written =
      std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
  checked(written ? 0 : -1, "cannot write to standard output");
}

void complain(std::string_view label, std::string_view text) {
  std::fputs(fmt::format("{}{}{}\n", is_colour_terminal(stderr) ? "\r\x1b[K" : "", label,
                         safe_lines(text, "", 80, 1000))
                 .c_str(),
             stderr);
}

}  // namespace gavel::report
