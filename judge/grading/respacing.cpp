#include "judge/grading/respacing.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "checkers/text.hpp"
#include "checkers/tokens.hpp"
#include "judge/system/units.hpp"

namespace gavel {
namespace {

/// Each wrong line break costs a few validations of the whole input. This bounds the bytes of them all.
constexpr Bytes kMostValidatedBytes = mib(512);

/// `text` with one space between the tokens of a line, no empty lines and one final newline.
std::string with_single_gaps(std::string_view text) {
  std::string single;
  single.reserve(text.size() + 1);
  char gap = '\0';
  for (const char c : without_bom(text)) {
    if (is_space(c)) {
      gap = c == '\n' || gap == '\n' ? '\n' : ' ';
      continue;
    }
    if (gap != '\0' && !single.empty()) single += gap;
    gap = '\0';
    single += c;
  }
  return single + '\n';
}

/// The offset of the first byte that the description objects to; nullopt if the text is valid.
std::optional<std::size_t> first_fault(const input::Description& description, std::string_view text) {
  const std::optional<Diagnostic> error = input::validate(description, text, "");
  if (!error) return std::nullopt;
  std::size_t line_start = 0;
  for (std::size_t line = 1; line < error->place.line; ++line) line_start = text.find('\n', line_start) + 1;
  return std::min(text.size(), line_start + std::max<std::size_t>(error->place.column, 1) - 1);
}

}  // namespace

std::optional<std::string> respaced(const input::Description& description, std::string_view text) {
  std::string current = with_single_gaps(text);
  std::optional<std::size_t> fault = first_fault(description, current);
  // The gap at the first fault is tried in each form, and one is kept if the fault then lies past it.
  for (std::uint64_t validated = 0; fault && validated < kMostValidatedBytes.count;) {
    std::size_t start = *fault;
    std::size_t end = *fault;
    while (start > 0 && is_space(current[start - 1])) --start;
    while (end < current.size() && is_space(current[end])) ++end;
    if (start == end) return std::nullopt;
    bool advanced = false;
    for (const std::string_view gap : {" ", "\n", "\n\n", "\n\n\n"}) {
      std::string changed = std::string(current).replace(start, end - start, gap);
      const std::optional<std::size_t> next = first_fault(description, changed);
      validated += changed.size();
      if (next && *next <= start + gap.size()) continue;
      current = std::move(changed);
      fault = next;
      advanced = true;
      break;
    }
    if (!advanced) return std::nullopt;
  }
  return fault ? std::nullopt : std::optional(std::move(current));
}

}  // namespace gavel
