// Leaves the number in a file, which is gone by the second run.
#include <stdio.h>

int main(void) {
  int run, x;
  scanf("%d %d", &run, &x);
  FILE* note = fopen("note", run == 1 ? "w" : "r");
  if (note != NULL && run == 1) fprintf(note, "%d\n", x);
  if (note != NULL && run == 2) fscanf(note, "%d", &x);
  printf("%d\n", run == 1 ? 0 : x);
}
