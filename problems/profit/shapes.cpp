// shapes SHAPE N [mirrored=1] SEED: prices that defeat a shortcut. N is at least 6.
// Most are framed by 1000 on the first day and 1 on the last. Those never pay, but a bound that is taken from
// the highest or lowest price then prunes nothing.
#include <gavel/gen.hpp>

#include <algorithm>
#include <vector>

namespace {

using Prices = std::vector<int>;

/// The only best pair is the first day and the last.
Prices far_apart(gavel::Generator& gen, int n) {
  Prices prices = gen.array<int>(n, 8, 996);
  prices.front() = 7;
  prices.back() = 997;
  return prices;
}

/// Every second day is a dip to the same lowest price, and the best sale comes last.
Prices equal_dips(gavel::Generator& gen, int n) {
  Prices prices = gen.array<int>(n, 402, 600);
  for (int day = 0; day < n; day += 2) prices[day] = 401;
  prices.back() = 700;
  return prices;
}

/// As many ever lower dips as there can be, each of which improves the answer, long before the best sale.
Prices falling_dips(gavel::Generator& gen, int n) {
  Prices prices = gen.array<int>(n, 4, 998);
  for (int day = 0, dip = 997; dip >= 3 && day + 1 < n; day += 2, --dip) {
    prices[day] = dip;
    prices[day + 1] = dip + 1;
  }
  prices.back() = 998;
  return prices;
}

/// As many ever higher prices as there can be, which no later day undercuts or equals.
Prices rising_start(gavel::Generator& gen, int n) {
  Prices prices = gen.array<int>(n, 990, 998);
  for (int day = 0; day < std::min(n, 980); ++day) prices[day] = 3 + day;
  prices.back() = 999;
  return prices;
}

/// A noisy fall, with one deep dip a third of the way through that is not the lowest price.
Prices drift(gavel::Generator& gen, int n) {
  Prices prices = gen.array<int>(n, 200, 900, gavel::ArrayShape::ramp_down);
  for (int& price : prices) price += gen.random.integer(-price / 10, price / 10);
  prices[n / 3] = gen.random.integer(250, 350);
  return prices;
}

/// The longest file there is whose answer is not 1, and its last two days decide.
Prices late_dip(int n) {
  Prices prices(n, 1000);
  prices[n - 2] = 999;
  return prices;
}

Prices framed(Prices prices) {
  prices.insert(prices.begin(), 1000);
  prices.push_back(1);
  return prices;
}

Prices make_prices(gavel::Generator& gen, std::string_view shape, int n) {
  if (shape == "first-to-last") return far_apart(gen, n);
  if (shape == "far-apart") return framed(far_apart(gen, n - 2));
  if (shape == "equal-dips") return framed(equal_dips(gen, n - 2));
  if (shape == "falling-dips") return framed(falling_dips(gen, n - 2));
  if (shape == "rising-start") return framed(rising_start(gen, n - 2));
  if (shape == "drift") return drift(gen, n);
  return late_dip(n);
}

}  // namespace

int main(int argc, char** argv) {
  return gavel::run_generator(argc, argv, [](gavel::Generator& gen) {
    const auto shape = gen.args.choice("shape", {"first-to-last", "far-apart", "equal-dips", "falling-dips",
                                                 "rising-start", "drift", "late-dip"});
    Prices prices = make_prices(gen, shape, gen.args.integer("n"));
    if (gen.args.integer("mirrored", 0) != 0) {
      // The same trap for a solution that fixes the sale and looks back for the purchase.
      std::reverse(prices.begin(), prices.end());
      for (int& price : prices) price = 1001 - price;
    }
    gen.out.line(prices.size());
    gen.out.line(prices);
  });
}
