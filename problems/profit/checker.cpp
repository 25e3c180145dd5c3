// Accepts the nearest thousandth, written with three decimals; on an exact tie, either neighbour.
#include <gavel/check.hpp>

#include <string>

namespace {

std::string with_three_decimals(long long thousandths) {
  return std::to_string(thousandths / 1000) + "." + std::to_string(1000 + thousandths % 1000).substr(1);
}

void check(gavel::Reader& input, gavel::Reader& output, gavel::Reader& answer) {
  long long cheapest = 1000;
  long long buy = 1;
  long long sell = 1;
  for (long long days = input.integer(1, 1'000'000, "n"); days > 0; --days) {
    const long long price = input.integer(1, 1000, "x");
    if (price < cheapest) cheapest = price;
    if (price * buy > sell * cheapest) {
      buy = cheapest;
      sell = price;
    }
  }
  const std::string half_down = with_three_decimals((2000 * sell + buy - 1) / (2 * buy));
  const std::string half_up = with_three_decimals((2000 * sell + buy) / (2 * buy));
  const std::string expected = half_down == half_up ? half_up : half_down + " or " + half_up;
  for (gavel::Reader* file : {&answer, &output}) {
    const std::string ratio = file->word("the ratio");
    if (ratio != half_down && ratio != half_up) {
      file->reject("expected ", expected, " (", sell, "/", buy, "), got '", ratio.substr(0, 40), "'");
    }
  }
}

}  // namespace

int main(int argc, char** argv) { return gavel::run_checker(argc, argv, check); }
