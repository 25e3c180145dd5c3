#include <stdio.h>

static int a[200000];

static void sort(int low, int high) {
  int i = low, j = high, pivot = a[(low + high) / 2];
  while (i <= j) {
    while (a[i] < pivot) ++i;
    while (a[j] > pivot) --j;
    if (i > j) break;
    int kept = a[i];
    a[i++] = a[j];
    a[j--] = kept;
  }
  if (low < j) sort(low, j);
  if (i < high) sort(i, high);
}

int main(void) {
  int n;
  scanf("%d", &n);
  for (int i = 0; i < n; ++i) scanf("%d", &a[i]);
  sort(0, n - 1);
  for (int i = 0; i < n; ++i) printf("%d\n", a[i]);
}
