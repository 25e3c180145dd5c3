// It takes a nearly straight angle to mean that the point is on the edge.
#include <math.h>
#include <stdio.h>

typedef long long ll;
static ll px[2001], py[2001];
static int n;

static const char* locate(ll x, ll y) {
  double turned = 0;
  for (int i = 0; i < n; ++i) {
    ll ax = px[i] - x, ay = py[i] - y, bx = px[i + 1] - x, by = py[i + 1] - y;
    if (ax == 0 && ay == 0) return "ON";
    double angle = atan2(ax * by - ay * bx, ax * bx + ay * by);
    if (fabs(angle) > acos(-1) - 1e-12) return "ON";
    turned += angle;
  }
  return fabs(turned) > 1 ? "IN" : "OUT";
}

int main(void) {
  int q;
  scanf("%d %d", &n, &q);
  for (int i = 0; i < n; ++i) scanf("%lld %lld", px + i, py + i);
  px[n] = px[0], py[n] = py[0];
  for (ll x, y; q-- && scanf("%lld %lld", &x, &y) == 2;) puts(locate(x, y));
}
