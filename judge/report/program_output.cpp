#include "judge/report/program_output.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <utility>

#include "checkers/text.hpp"
#include "judge/system/descriptor.hpp"

namespace gavel::report {
namespace {

constexpr std::size_t kLongestColourCode = 40;

/// The size of the code such as "\x1b[1;31m" with which `text` begins: 0 if it begins with none, and more
/// than its own size if the rest may be still to come.
std::size_t colour_code_size(std::string_view text) {
  if (text == "\x1b") return 2;
  if (!text.starts_with("\x1b[")) return 0;
  const std::size_t end = text.substr(0, kLongestColourCode).find_first_not_of("0123456789;", 2);
  if (end == std::string_view::npos) return text.size() < kLongestColourCode ? text.size() + 1 : 0;
  return text[end] == 'm' ? end + 1 : 0;
}

}  // namespace

ProgramOutput::ProgramOutput(std::FILE* stream)
    : stream_(stream), is_terminal_(::isatty(::fileno(stream)) != 0) {}

void ProgramOutput::write(std::string_view bytes) {
  if (!is_terminal_) return put(bytes);
  const std::string all = std::exchange(unfinished_, {}).append(bytes);
  std::string shown;
  std::string_view rest = all;
  while (!rest.empty()) {
    const detail::Character character = detail::first_character(rest);
    const std::size_t code = colour_code_size(rest);
    const bool is_cut =
        character.size == 0 && character.code >= 0xC0 && rest.size() < 4 && !rest.ends_with('\n');
    if (code > rest.size() || is_cut) break;
    is_coloured_ |= code > 0;
    const std::string_view piece = rest.substr(0, code > 0 ? code : std::max<std::size_t>(character.size, 1));
    const bool stays = code > 0 || piece == "\n" || piece == "\t" || rest.starts_with("\r\n") ||
                       (piece[0] >= ' ' && piece[0] <= '~');
    shown += stays ? std::string(piece) : printable(piece);
    rest.remove_prefix(piece.size());
  }
  unfinished_ = rest;
  put(shown);
}

void ProgramOutput::finish(bool is_shared) {
  put(printable(std::exchange(unfinished_, {})));
  const bool ends_line = is_in_line_ && (is_terminal_ || is_shared);
  put(std::string(std::exchange(is_coloured_, false) ? "\x1b[0m" : "") + (ends_line ? "\n" : ""));
}

void ProgramOutput::put(std::string_view bytes) {
  if (bytes.empty()) return;
  is_in_line_ = bytes.back() != '\n';
  const bool written =
      std::fwrite(bytes.data(), 1, bytes.size(), stream_) == bytes.size() && std::fflush(stream_) == 0;
  checked(written ? 0 : -1, "cannot pass on the program's output");
}

bool outputs_are_joined() {
  struct stat output {};
  struct stat errors {};
  return ::fstat(STDOUT_FILENO, &output) == 0 && ::fstat(STDERR_FILENO, &errors) == 0 &&
         output.st_dev == errors.st_dev && output.st_ino == errors.st_ino &&
         (!S_ISCHR(output.st_mode) || ::isatty(STDOUT_FILENO) != 0);
}

}  // namespace gavel::report
