// shapes SHAPE N SEED: chances that defeat a shortcut. N is at least 8.
// All are below 1/2, since the answer is otherwise just the largest of them.
#include <gavel/gen.hpp>

#include <vector>

namespace {

using Chances = std::vector<int>;

/// The best interval is the pair at `place`, among larger chances that stand alone. A running product of 1 -
/// p over these underflows a double within 2000 events, and a long double within 30,000.
Chances buried_pair(gavel::Generator& gen, int n, int place) {
  Chances chances = gen.array<int>(n, 100'000, 130'000);
  for (int i = 0; i < n; i += 2) {
    if (i < place - 1 || i > place + 2) chances[i] = gen.random.integer(440'000, 470'000);
  }
  for (const int i : {place, place + 1}) chances[i] = gen.random.integer(415'000, 430'000);
  return chances;
}

/// The best interval runs exactly from one large chance to another, over more than a third of the list.
Chances bridge(gavel::Generator& gen, int n) {
  const int unit = 1'000'000 / n;
  Chances chances = gen.array<int>(n, unit, 2 * unit);
  const int first = gen.random.integer(n / 5, n / 2);
  for (const int i : {first, first + n * 7 / 20}) chances[i] = gen.random.integer(205'000, 215'000);
  return chances;
}

Chances make_chances(gavel::Generator& gen, std::string_view shape, int n) {
  if (shape == "pair-first") return buried_pair(gen, n, 0);
  if (shape == "pair-inside") return buried_pair(gen, n, gen.random.integer(n * 2 / 3, n - 3));
  if (shape == "pair-last") return buried_pair(gen, n, n - 2);
  return bridge(gen, n);
}

}  // namespace

int main(int argc, char** argv) {
  return gavel::run_generator(argc, argv, [](gavel::Generator& gen) {
    const auto shape = gen.args.choice("shape", {"pair-first", "pair-inside", "pair-last", "bridge"});
    const Chances chances = make_chances(gen, shape, gen.args.integer("n"));
    gen.out.line(chances.size());
    gen.out.lines(chances);
  });
}
