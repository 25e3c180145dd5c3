// The trie runs out of nodes when nearly all queries add scattered values.
#include <stdio.h>
#include <stdlib.h>

enum { NODES = 2500000 };
static struct { int child[2], count; } trie[NODES];
static int nodes = 2;

static void change(int x, int by) {
  for (int bit = 29, v = 1; bit >= 0; --bit) {
    if (nodes == NODES) abort();
    int* next = &trie[v].child[x >> bit & 1];
    if (!*next) *next = nodes++;
    trie[v = *next].count += by;
  }
}

static int kth(int k) {
  int x = 0;
  for (int bit = 29, v = 1; bit >= 0; --bit) {
    int left = trie[trie[v].child[0]].count, right = k > left;
    if (right) k -= left, x |= 1 << bit;
    v = trie[v].child[right];
  }
  return x;
}

int main(void) {
  int q, x;
  char op[8];
  scanf("%d", &q);
  while (q-- && scanf("%s %d", op, &x) == 2) {
    if (op[0] == 'k') printf("%d\n", kth(x));
    else change(x, op[0] == 'a' ? 1 : -1);
  }
}
