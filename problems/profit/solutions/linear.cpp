// The best purchase for each day is the cheapest so far. Ratios stay fractions, so nothing is lost.
#include <cstdio>

static int read_number() {
  int letter = getchar_unlocked();
  while (letter != EOF && letter < '0') letter = getchar_unlocked();
  int value = 0;
  for (; letter >= '0'; letter = getchar_unlocked()) value = value * 10 + (letter - '0');
  return value;
}

int main() {
  int cheapest = 1000;
  int buy = 1;
  int sell = 1;
  for (int days = read_number(); days > 0; --days) {
    const int price = read_number();
    if (price < cheapest) cheapest = price;
    if (price * buy > sell * cheapest) {
      buy = cheapest;
      sell = price;
    }
  }
  const int thousandths = (2000 * sell + buy) / (2 * buy);
  std::printf("%d.%03d\n", thousandths / 1000, thousandths % 1000);
}
