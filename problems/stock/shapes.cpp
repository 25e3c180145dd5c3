// shapes SHAPE N [mirrored=1] SEED: values that defeat a shortcut. N is at least 6.
#include <gavel/gen.hpp>

#include <algorithm>
#include <vector>

namespace {

using Values = std::vector<long long>;
using gavel::ArrayShape;

constexpr long long kTop = 1LL << 31;

/// The only worst pair is the first value and the last.
Values far_apart(gavel::Generator& gen, int n) {
  Values values = gen.array(n, 1000, kTop - 1000);
  values.front() = kTop - gen.random.integer(1, 999);
  values.back() = gen.random.integer(1, 999);
  return values;
}

/// Peaks that rise or fall steadily, with a lower value after each.
Values teeth(gavel::Generator& gen, int n, ArrayShape trend) {
  Values values = gen.array(n, kTop / 2, kTop - 1, trend);
  for (int i = 1; i < n; i += 2) values[i] -= kTop / 4 + gen.random.integer(0, 99);
  return values;
}

/// Every peak is a new record and improves the answer, but only the last value shows it.
Values then_crash(Values values) {
  values.back() = 1;
  return values;
}

/// 0 first and 2^31 last never lose, but a bound that is taken from the extremes then prunes nothing.
Values framed(Values values) {
  values.insert(values.begin(), 0);
  values.push_back(kTop);
  return values;
}

Values make_values(gavel::Generator& gen, std::string_view shape, int n) {
  if (shape == "first-to-last") return far_apart(gen, n);
  if (shape == "far-apart") return framed(far_apart(gen, n - 2));
  if (shape == "crash") return then_crash(gen.distinct_array(n, kTop / 2, kTop, ArrayShape::sorted));
  if (shape == "rising-teeth") return framed(then_crash(teeth(gen, n - 2, ArrayShape::ramp_up)));
  if (shape == "falling-teeth") return framed(teeth(gen, n - 2, ArrayShape::ramp_down));
  return framed(gen.distinct_array(n - 2, kTop / 2, kTop - 1, ArrayShape::reversed));
}

}  // namespace

int main(int argc, char** argv) {
  return gavel::run_generator(argc, argv, [](gavel::Generator& gen) {
    const auto shape = gen.args.choice(
        "shape", {"first-to-last", "far-apart", "crash", "rising-teeth", "falling-teeth", "slide"});
    Values values = make_values(gen, shape, gen.args.integer("n"));
    if (gen.args.integer("mirrored", 0) != 0) {
      // The same answer, and the same trap for a solution that fixes the sale and looks back.
      std::reverse(values.begin(), values.end());
      for (long long& value : values) value = kTop - value;
    }
    gen.out.line(values.size());
    gen.out.line(values);
  });
}
