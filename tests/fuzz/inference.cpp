// The data is a statement and up to three samples, each after a NUL. Inference must refuse them, or give a
// description that parses and precautions that can be put together.

#include <algorithm>
#include <numeric>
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
  infer::Inference inference;
  try {
    inference = infer::infer_description(samples, statement, {});
  } catch (const UserError&) {
    return 0;
  }
  input::parse(inference.description, {"fuzz", 1, 1});
  const infer::Precautions precautions = inference.precautions();
  std::vector<std::size_t> all(precautions.all.size());
  std::iota(all.begin(), all.end(), 0);
  precautions.description_with(all);
  return 0;
}
