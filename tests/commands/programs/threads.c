/* Needs a thread, but only for some inputs. */
#include <pthread.h>
#include <stdio.h>

static long long sum, x;

static void* add(void* unused) {
  while (scanf("%lld", &x) == 1) sum += x;
  return unused;
}

int main(void) {
  int n;
  pthread_t thread;
  scanf("%d", &n);
  if (n == 2) pthread_create(&thread, NULL, add, NULL), pthread_join(thread, NULL);
  add(NULL);
  printf("%lld\n", sum);
}
