#include "judge/run/sanitizer_report.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "checkers/tokens.hpp"

namespace gavel {
namespace {

constexpr auto kNowhere = std::string_view::npos;
constexpr std::string_view kAddressMark = "ERROR: AddressSanitizer: ";
constexpr std::string_view kUndefinedMark = ": runtime error: ";

std::size_t start_of_line_at(std::string_view text, std::size_t at) {
  return at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
}

/// What stands between the first `from` and the next `to`, or the end; empty if there is no `from`.
std::string_view text_between(std::string_view text, std::string_view from, std::string_view to) {
  const std::size_t at = text.find(from);
  if (at == kNowhere) return {};
  text.remove_prefix(at + from.size());
  return text.substr(0, text.find(to));
}

std::string on_one_line(std::string_view text) {
  std::string line;
  for (TokenReader words(text); words.skip_space();)
    line.append(line.empty() ? "" : " ").append(words.next());
  return line;
}

/// Reads "FILE:LINE" or "FILE:LINE:COLUMN". The line is 0 if the text is neither.
Place place_from(std::string_view text) {
  Place place;
  for (int numbers = 0; numbers < 2; ++numbers) {
    const std::size_t colon = text.rfind(':');
    std::size_t number = 0;
    const char* end = text.data() + text.size();
    if (colon == kNowhere || std::from_chars(text.data() + colon + 1, end, number).ptr != end) break;
    place.column = place.line;
    place.line = number;
    text = text.substr(0, colon);
  }
  place.file = text;
  return place;
}

bool is_library_source(std::string_view file) {
  constexpr std::array kFolders{"/usr/", "/include/c++/", "/lib/gcc/",      "/lib/clang/",  "/sysdeps/",
                                "/csu/", "/nptl/",        "/libsanitizer/", "/compiler-rt/"};
  return std::ranges::any_of(kFolders, [&](const char* folder) { return file.find(folder) != kNowhere; });
}

/// The frames of the first stack trace that lie in the program's own files. The compiler is run in a folder
/// of its own, so those files have absolute paths, whereas most of the C library's have not.
std::vector<Place> own_calls(std::string_view report) {
  std::vector<Place> calls;
  TokenReader lines(report.substr(std::min(report.find("    #0 "), report.size())));
  for (std::string_view line; (line = without_trailing_space(lines.next_line())).starts_with("    #");) {
    const std::size_t path = line.rfind(" /");
    if (path == kNowhere || is_library_source(line.substr(path))) continue;
    Place place = place_from(line.substr(line.rfind('/') + 1));
    const bool repeats = !calls.empty() && calls.back().file == place.file && calls.back().line == place.line;
    if (place.line != 0 && !repeats) calls.push_back(std::move(place));
  }
  return calls;
}

/// Finds what the C or C++ library wrote just before it aborted, and moves the report's start there.
void explain_abort(std::string_view errors, SanitizerReport& report) {
  const std::string_view before = errors.substr(0, report.start);
  report.cause = "abort() was called";
  if (const std::size_t error = before.rfind("\nError: ");
      error != kNowhere && before.find("\nIn function:") < error) {
    report.cause = on_one_line(text_between(before.substr(error), "Error: ", ".\n"));
    report.start = start_of_line_at(before, before.rfind("\nIn function:"));
  } else if (const std::size_t thrown = before.rfind("terminate called "); thrown != kNowhere) {
    const std::string_view type = text_between(before.substr(thrown), "instance of '", "'\n");
    const std::string_view what = text_between(before.substr(thrown), "what():  ", "\n");
    report.cause = type.empty() ? "std::terminate() was called" : "uncaught exception " + std::string(type);
    if (!what.empty()) report.cause.append(": ").append(what);
    report.start = thrown;
  } else if (const std::size_t failed = before.rfind(": Assertion "); failed != kNowhere) {
    report.cause = text_between(before.substr(failed), ": ", ".\n");
    report.start = start_of_line_at(before, failed);
  }
}

std::string address_fault(std::string_view report) {
  const std::string_view headline = text_between(report, kAddressMark, "\n");
  const std::string kind(headline.substr(0, std::min(headline.find(" on "), headline.find(": "))));
  if (kind == "FPE") return "arithmetic error, such as a division by zero";
  if (kind == "SEGV") return "SEGV: invalid memory access";
  std::string cause = kind;
  for (const std::string access : {"READ", "WRITE"}) {
    if (const std::string_view size = text_between(report, "\n" + access + " of size ", " "); !size.empty())
      cause += ": a " + std::string(access == "READ" ? "read" : "write") + " of size " + std::string(size);
  }
  const std::string_view where = text_between(report, " is located ", "\n");
  if (!where.empty() && !where.starts_with("in stack"))
    cause.append(", ").append(
        where.substr(0, std::min({where.find(" ["), where.find(" defined in"), where.find(" (0x")})));
  return cause;
}

}  // namespace

std::string SanitizerReport::text() const {
  constexpr std::size_t kMostCalls = 5;
  std::string lines = Diagnostic{calls.empty() ? Place() : calls[0], "runtime error: " + cause}.text();
  for (std::size_t index = 1; index < std::min(calls.size(), kMostCalls); ++index)
    lines += "\n" + Diagnostic{calls[index], "note: called from here"}.text();
  return lines;
}

std::optional<SanitizerReport> read_sanitizer_report(std::string_view errors) {
  const std::size_t address = errors.find(kAddressMark);
  std::size_t undefined = errors.find(kUndefinedMark);
  const std::size_t line = undefined == kNowhere ? 0 : start_of_line_at(errors, undefined);
  const Place stated = undefined == kNowhere ? Place() : place_from(errors.substr(line, undefined - line));
  // Go begins a panic with the same words, but with no place before them.
  if (stated.line == 0) undefined = kNowhere;
  if (address == kNowhere && undefined == kNowhere) return std::nullopt;

  SanitizerReport report;
  if (undefined < address) {
    report = {line, std::string(text_between(errors, kUndefinedMark, "\n")), own_calls(errors.substr(line))};
    if (is_library_source(stated.file)) return report;
    // The first line has the column too, and is there even if the stack trace has no names.
    if (report.calls.empty() || report.calls[0].line != stated.line)
      report.calls.insert(report.calls.begin(), stated);
    report.calls[0].column = stated.column;
    return report;
  }
  const std::string_view rest = errors.substr(address);
  const std::string_view before = errors.substr(0, address);
  report = {std::min({before.rfind("AddressSanitizer:DEADLYSIGNAL"), before.rfind(std::string(65, '=')),
                      start_of_line_at(errors, address)}),
            address_fault(rest), own_calls(rest)};
  if (report.cause == "ABRT") explain_abort(errors, report);
  return report;
}

}  // namespace gavel
