// The search tree is never balanced.
#include <stdio.h>

static struct { int child[2], key, copies, size; } tree[200001];
static int root, nodes;

static void change(int x, int by) {
  for (int* v = &root;; v = &tree[*v].child[x > tree[*v].key]) {
    if (!*v) tree[*v = ++nodes].key = x;
    tree[*v].size += by;
    if (tree[*v].key == x) {
      tree[*v].copies += by;
      return;
    }
  }
}

static int kth(int k) {
  for (int v = root;;) {
    int left = tree[tree[v].child[0]].size;
    if (k <= left) v = tree[v].child[0];
    else if ((k -= left + tree[v].copies) <= 0) return tree[v].key;
    else v = tree[v].child[1];
  }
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
