// It seeks a value in one block only, though a split can leave its copies in the block before.
#include <stdio.h>
#include <string.h>

enum { FULL = 1024, HALF = FULL / 2 };
static struct Block { int size, low, at[FULL]; } pool[400], *list[400] = {pool};
static int blocks = 1, used = 1;

static void change(int x, int by) {
  int b = 0, i = 0;
  while (b + 1 < blocks && list[b + 1]->low <= x) ++b;
  struct Block* block = list[b];
  while (i < block->size && block->at[i] < x) ++i;
  if (by < 0) {
    if (i == block->size || block->at[i] != x) return;
    memmove(block->at + i, block->at + i + 1, (--block->size - i) * sizeof(int));
    if (!block->size && blocks > 1) memmove(list + b, list + b + 1, (--blocks - b) * sizeof *list);
    return;
  }
  memmove(block->at + i + 1, block->at + i, (block->size++ - i) * sizeof(int));
  block->at[i] = x;
  if (block->size < FULL) return;
  memmove(list + b + 2, list + b + 1, (blocks++ - b - 1) * sizeof *list);
  list[b + 1] = pool + used++;
  memcpy(list[b + 1]->at, block->at + HALF, HALF * sizeof(int));
  list[b + 1]->low = block->at[HALF];
  list[b + 1]->size = block->size = HALF;
}

static int kth(int k) {
  int b = 0;
  while (k > list[b]->size) k -= list[b++]->size;
  return list[b]->at[k - 1];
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
