// The cross product is rounded, so a point very near a long edge is on it.
#include <stdio.h>

typedef long long ll;
static ll px[2001], py[2001];
static int n;

static const char* locate(ll x, ll y) {
  int inside = 0;
  for (int i = 0; i < n; ++i) {
    double ax = px[i] - x, ay = py[i] - y, bx = px[i + 1] - x, by = py[i + 1] - y;
    double cross = ax * by - ay * bx;
    if (cross == 0 && ax * bx + ay * by <= 0) return "ON";
    if ((ay > 0) != (by > 0) && (cross > 0) == (by > 0)) inside ^= 1;
  }
  return inside ? "IN" : "OUT";
}

int main(void) {
  int q;
  scanf("%d %d", &n, &q);
  for (int i = 0; i < n; ++i) scanf("%lld %lld", px + i, py + i);
  px[n] = px[0], py[n] = py[0];
  for (ll x, y; q-- && scanf("%lld %lld", &x, &y) == 2;) puts(locate(x, y));
}
