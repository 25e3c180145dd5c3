// compare_descriptions FIRST SECOND [FOLDER] looks for an input that the first description allows and the
// second refuses. It prints why and exits with 1 if it finds one, and with 2 if it could make no input at
// all. Every fifth small input is saved in FOLDER, for a validator program.

#include <chrono>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <string>
#include <utility>

#include "generators/input/sample/enumerator.hpp"
#include "generators/input/sample/recipe.hpp"
#include "generators/input/sample/sampler.hpp"

namespace gavel::input {
namespace {

StopCondition in_seconds(int count) { return std::chrono::steady_clock::now() + std::chrono::seconds(count); }

class InclusionTest {
 public:
  InclusionTest(Description first, Description second, std::string folder)
      : first_(std::move(first)), second_(std::move(second)), folder_(std::move(folder)) {}

  /// The 300 smallest inputs, 300 random ones of up to 1,000 values, and the edge cases at every size.
  int run() {
    attempt([&] {
      Enumerator enumerator(first_);
      const StopCondition stop = in_seconds(2);
      for (std::string input; inputs_ < 300 && !stop.reached(); input.clear()) {
        const Enumerator::Step step = enumerator.next(input, stop);
        if (step == Enumerator::Step::kDone) break;
        if (step == Enumerator::Step::kInput) check(input);
      }
    });
    attempt([&] {
      const StopCondition stop = in_seconds(4);
      Sampler sampler(first_, stop);
      for (std::uint64_t seed = 0; seed < 300 && !differs_; ++seed) {
        std::string input;
        if (sampler.append(input, seed, seed % 10 == 0 ? 1000 : 5 + seed % 60, stop)) check(input);
      }
    });
    attempt([&] {
      const StopCondition stop = in_seconds(8);
      for (const NamedRecipe& edge : edge_cases(first_))
        attempt([&] { check(sample(first_, edge.recipe, 1, {}, stop)); });
    });
    if (inputs_ == 0) std::cout << "no input could be made\n";
    return differs_ ? 1 : inputs_ == 0 ? 2 : 0;
  }

 private:
  /// A way of making inputs may not suit the description, and the others still count.
  template <typename Work>
  void attempt(const Work& work) {
    try {
      if (!differs_) work();
    } catch (const UserError&) {
    } catch (const Stopped&) {
    }
  }

  void check(const std::string& input) {
    if (++inputs_ % 5 == 0 && input.size() < 100'000 && !folder_.empty())
      std::ofstream(folder_ + "/" + std::to_string(inputs_)) << input;
    const auto error = differs_ ? std::nullopt : validate(second_, input, "");
    if (!error) return;
    std::cout << error->text() << "\n";
    differs_ = true;
  }

  Description first_;
  Description second_;
  std::string folder_;
  int inputs_ = 0;
  bool differs_ = false;
};

}  // namespace
}  // namespace gavel::input

int main(int count, char** arguments) {
  using gavel::input::parse;
  try {
    if (count != 3 && count != 4)
      throw gavel::UserError({}, "usage: compare_descriptions FIRST SECOND [FOLDER]");
    return gavel::input::InclusionTest(parse(arguments[1], {"FIRST", 1, 1}),
                                       parse(arguments[2], {"SECOND", 1, 1}), count == 4 ? arguments[3] : "")
        .run();
  } catch (const gavel::UserError& error) {
    std::cout << error.what() << "\n";
    return 2;
  }
}
