/* Reads all with fread, reopens its streams, and closes them. */
#include <stdio.h>
#include <stdlib.h>

static char text[1 << 20];

int main(void) {
  freopen("/dev/stdin", "r", stdin);
  fread(text, 1, sizeof text, stdin);
  char* rest = text;
  long long sum = 0;
  const int n = strtol(rest, &rest, 10);
  for (int i = 0; i < n; ++i) sum += strtoll(rest, &rest, 10);
  if (n == 2) freopen("/dev/stdout", "w", stdout);
  printf("%lld\n", sum);
  fclose(stdin);
  fclose(stdout);
  fclose(stderr);
}
