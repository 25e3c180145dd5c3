// The data is an output, a byte 0xFF and an answer. The fast readers must agree with the standard library's,
// and every built-in checker must accept an answer as its own output.

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <iterator>
#include <sstream>

#include "checkers/builtin.hpp"
#include "checkers/token_file.hpp"

namespace gavel {
namespace {

using Words = std::vector<std::string>;

void require(bool holds) {
  if (!holds) std::abort();
}

Words words_of(std::string_view text) {
  std::istringstream in{std::string(text)};
  return {std::istream_iterator<std::string>(in), {}};
}

std::vector<Words> lines_of(std::string_view text) {
  std::istringstream in{std::string(text)};
  std::vector<Words> lines;
  for (std::string line; std::getline(in, line);) lines.push_back(words_of(line));
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

std::optional<std::int64_t> integer_of(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  return error == std::errc() && end == word.data() + word.size() ? std::optional(value) : std::nullopt;
}

void compare_all_ways(std::string_view output, std::string_view answer) {
  const Words got = words_of(without_bom(output));
  const Words expected = words_of(without_bom(answer));
  static const Words names = comparison_names();
  for (const std::string& name : names) {
    const Comparison rules = parse_comparison(name).value_or(Comparison());
    const CheckResult result = compare(rules, output, answer);
    require(result.message == printable(result.message) && compare(rules, answer, answer).accepted);
    if (name == "tokens") require(result.accepted == (got == expected));
    if (name == "tokens-unordered") require(result.accepted == std::ranges::is_permutation(got, expected));
    if (name == "lines")
      require(result.accepted == (lines_of(without_bom(output)) == lines_of(without_bom(answer))));
  }
}

/// The padding puts the edge of the reader's first window inside the text.
void read_as_a_file(std::string_view text) {
  static const int descriptor = memfd_create("output", 0);
  static const std::string path = "/proc/self/fd/" + std::to_string(descriptor);
  const std::string padded = std::string(4096 - text.size() / 2 % 4096, ' ').append(text);
  require(ftruncate(descriptor, 0) == 0 &&
          pwrite(descriptor, padded.data(), padded.size(), 0) == std::ssize(padded));
  detail::TokenFile file(path.c_str(), CheckerExit::wrong);
  for (const std::string& word : words_of(text)) {
    std::int64_t value = 0;
    const bool is_short = file.next_short_integer<std::int64_t>(INT64_MIN, INT64_MAX, value);
    require(is_short ? integer_of(word) == value : file.next() == word);
    require(parse_integer(word) == integer_of(word));
  }
  require(!file.has_token());
}

}  // namespace
}  // namespace gavel

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view bytes(data, size);
  const std::string_view output = bytes.substr(0, bytes.find('\xFF'));
  const std::string_view answer = bytes.substr(std::min(size, output.size() + 1));
  gavel::compare_all_ways(output, answer);
  gavel::read_as_a_file(output);
  return 0;
}
