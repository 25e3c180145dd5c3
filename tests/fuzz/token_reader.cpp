// An output, and after a byte 0xFF an answer. Every built-in checker must accept an answer as its own output.

#include <cstdlib>

#include "checkers/builtin.hpp"
#include "checkers/text.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view bytes(data, size);
  const std::string_view output = bytes.substr(0, bytes.find('\xFF'));
  const std::string_view answer = bytes.substr(std::min(size, output.size() + 1));
  static const std::vector<std::string> names = gavel::comparison_names();
  for (const std::string& name : names) {
    const gavel::Comparison rules = gavel::parse_comparison(name).value_or(gavel::Comparison());
    const gavel::CheckResult result = gavel::compare(rules, output, answer);
    if (result.message != gavel::printable(result.message) || !gavel::compare(rules, answer, answer).accepted)
      std::abort();
  }
  return 0;
}
