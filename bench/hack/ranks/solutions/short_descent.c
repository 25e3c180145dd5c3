// The descent of the Fenwick tree starts one bit too low.
#include <stdio.h>
#include <stdlib.h>

static char op[200000][8];
static int x[200000], keys[200000], tree[200001];

static int compare(const void* a, const void* b) { return *(const int*)a - *(const int*)b; }

int main(void) {
  int q, all = 0, n = 0;
  scanf("%d", &q);
  for (int i = 0; i < q; ++i) {
    scanf("%s %d", op[i], x + i);
    if (op[i][0] == 'a') keys[all++] = x[i];
  }
  qsort(keys, all, sizeof(int), compare);
  for (int i = 0; i < all; ++i)
    if (!n || keys[n - 1] != keys[i]) keys[n++] = keys[i];
  for (int i = 0; i < q; ++i) {
    if (op[i][0] == 'k') {
      int at = 0, k = x[i];
      for (int bit = 16; bit >= 0; --bit)
        if (at + (1 << bit) <= n && tree[at + (1 << bit)] < k) k -= tree[at += 1 << bit];
      printf("%d\n", keys[at]);
    } else {
      int at = (int*)bsearch(x + i, keys, n, sizeof(int), compare) - keys + 1;
      for (; at <= n; at += at & -at) tree[at] += op[i][0] == 'a' ? 1 : -1;
    }
  }
}
