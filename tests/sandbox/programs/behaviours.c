/* Behaves as its input says, and then prints "done". Every behaviour ends by itself within a few seconds. */
#define _GNU_SOURCE
#include <assert.h>
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define MIB (1L << 20)
static char what[64], block[65536], untouched[1024 * MIB];
static long amount;
static int is(const char* name) { return strcmp(what, name) == 0; }

static void* spin(void* unused) {
  struct timespec now;
  do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  while (now.tv_sec * 1000 + now.tv_nsec / 1000000 < amount);
  return unused;
}

static void* nap(void* unused) {
  sleep(3);
  return unused;
}

static void touch(volatile char* memory, long size) {
  for (long i = 0; i < size; i += 4096) memory[i] = 1;
}

static void* hoard(void* unused) {
  touch(malloc(amount * MIB), amount * MIB);
  sleep(3);
  return unused;
}

static long recurse(long depth) {
  volatile char frame[1000];
  frame[0] = 1;
  return depth == 0 ? 0 : recurse(depth - 1) + frame[0];
}

static void write_mib(int file, long count) {
  memset(block, ' ', sizeof block);
  for (long i = 0; i < count * 16; ++i) {
    if (write(file, block, sizeof block) < 0) exit(7);
  }
}

static void use_time(void) {
  pthread_t thread;
  if (is("spin")) spin(NULL);
  if (is("sleep")) usleep(amount * 1000);
  if (is("two-threads")) pthread_create(&thread, NULL, spin, NULL), spin(NULL), pthread_join(thread, NULL);
  if (is("deaf")) {
    for (int number = 1; number < 32; ++number) signal(number, SIG_IGN);
    spin(NULL);
  }
  for (long i = 0; is("many-threads") && i < amount; ++i) {
    if (pthread_create(&thread, NULL, nap, NULL) != 0) exit(7);
    usleep(100);
  }
  if (is("child-spins") || is("orphan")) {
    const pid_t child = fork();
    if (child == 0) setsid(), prctl(PR_SET_NAME, getenv("MARK")), spin(NULL), _exit(0);
    if (child < 0) exit(7);
    usleep(is("orphan") ? 50000 : amount * 1000);
  }
}

static void use_memory(void) {
  pthread_t thread;
  const int access = PROT_READ | PROT_WRITE;
  if (is("one-block")) touch(malloc(amount * MIB), amount * MIB);
  for (long i = 0; is("small-blocks") && i < amount * 1024; ++i) touch(malloc(1024), 1);
  if (is("static-array")) touch(untouched, amount * MIB);
  if (is("reserve")) touch(mmap(NULL, 1024 * MIB, access, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), amount * MIB);
  if (is("shared-mapping")) touch(mmap(NULL, amount * MIB, access, MAP_SHARED | MAP_ANONYMOUS, -1, 0), amount * MIB);
  if (is("recurse")) recurse(amount * 1024);
  if (is("first-thread-leaves")) pthread_create(&thread, NULL, hoard, NULL), pthread_exit(NULL);
}

static void use_files(void) {
  struct stat input;
  fstat(0, &input);
  if (is("flood")) write_mib(1, amount);
  if (is("errors")) write_mib(2, amount);
  if (is("scratch")) write_mib(open("scratch", O_WRONLY | O_CREAT, 0644), amount);
  for (long i = 0; is("many-files") && i < amount; ++i) {
    sprintf(what + 20, "file%ld", i);
    const int file = open(what + 20, O_WRONLY | O_CREAT, 0644);
    write_mib(file, 1);
    close(file);
  }
  if (is("litter")) assert(mkdir("folder", 0755) == 0 && creat("folder/file", 0) >= 0);
  while (is("stream") && read(0, block, sizeof block) > 0) {
  }
  if (is("map-input")) {
    const volatile char* bytes = mmap(NULL, input.st_size, PROT_READ, MAP_SHARED, 0, 0);
    for (long i = 0; i < input.st_size; ++i) assert(bytes[i] != 0);
    touch(untouched, amount * MIB);
  }
  if (is("seek-input")) assert(S_ISREG(input.st_mode) && lseek(0, 1, SEEK_SET) == 1 && read(0, block, 1) == 1 && *block == 'e');
  if (is("change-input")) assert(pwrite(0, "x", 1, 0) < 0 && ftruncate(0, 0) < 0 && write(open("/dev/stdin", O_WRONLY), "x", 1) < 0);
  if (is("reopen")) assert(freopen("/dev/stdin", "r", stdin) && getchar() == 'r' && freopen("/dev/stdout", "w", stdout));
  for (int file = 3; is("descriptors") && file < 100; ++file) assert(fcntl(file, F_GETFD) < 0);
}

int main(void) {
  if (scanf("%19s %ld", what, &amount) != 2) return 9;
  use_time();
  use_memory();
  use_files();
  if (is("status")) return fputs("my last words\n", stderr), amount;
  if (is("null")) *(volatile int*)amount = 1;
  if (is("abort")) abort();
  puts("done");
}
