// A description, and after a NUL an input. Whatever is sampled or enumerated must be valid.

#include <cstdlib>

#include "generators/input/enumerator.hpp"
#include "generators/input/sampler.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace gavel::input;
  const std::string_view bytes(data, size);
  const std::string_view text = bytes.substr(0, bytes.find('\0'));
  try {
    const Description description = parse(text, {"fuzz", 1, 1});
    validate(description, bytes.substr(std::min(size, text.size() + 1)), "fuzz");
    std::string made;
    if (Enumerator(description).next(made) == Enumerator::Step::kInput && validate(description, made, ""))
      std::abort();
    made.clear();
    Sampler sampler(description);
    if (sampler.smallest_size() < 1000 && sampler.append(made, size, 20) && validate(description, made, ""))
      std::abort();
  } catch (const gavel::UserError&) {
    // A refusal is a right answer.
  }
  return 0;
}
