// The data is a statement and up to three samples, each after a NUL. Inference must refuse them, or give a
// description that parses.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "generators/input/language/description.hpp"
#include "judge/infer/infer.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace gavel;
  std::string_view rest(data, size);
  const auto take = [&] {
    const std::string_view part = rest.substr(0, rest.find('\0'));
    rest.remove_prefix(std::min(rest.size(), part.size() + 1));
    return infer::NamedText{"fuzz", std::string(part)};
  };
  const infer::NamedText statement = take();
  std::vector<infer::NamedText> samples{take()};
  while (!rest.empty() && samples.size() < 3) samples.push_back(take());
  std::string description;
  try {
    description = infer::infer_description(samples, statement, {}).description;
  } catch (const UserError&) {
    return 0;
  }
  input::parse(description, {"fuzz", 1, 1});
  return 0;
}
