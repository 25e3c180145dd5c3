#include <stdio.h>

static int a[200000];

static void swap(int i, int j) {
  int kept = a[i];
  a[i] = a[j];
  a[j] = kept;
}

static void sort(int low, int high) {
  if (low >= high) return;
  int middle = low + (high - low) / 2, less = low, more = high;
  if (a[middle] < a[low]) swap(middle, low);
  if (a[high] < a[low]) swap(high, low);
  if (a[middle] < a[high]) swap(middle, high);
  // Three ways, so that equal values do no harm.
  for (int i = low, pivot = a[high]; i <= more;) {
    a[i] < pivot ? swap(less++, i++) : a[i] > pivot ? swap(i, more--) : (void)++i;
  }
  sort(low, less - 1);
  sort(more + 1, high);
}

int main(void) {
  int n;
  scanf("%d", &n);
  for (int i = 0; i < n; ++i) scanf("%d", &a[i]);
  sort(0, n - 1);
  for (int i = 0; i < n; ++i) printf("%d\n", a[i]);
}
