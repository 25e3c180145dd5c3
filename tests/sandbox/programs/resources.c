/* Uses the resource that its input names, and prints "done" if it got all that it asked for. Every behaviour is
   bounded by the amount in the input, and keeps to its working folder. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#define MIB (1L << 20)
#define ACCESS (PROT_READ | PROT_WRITE)
static char what[64], block[65536];
static long amount;
static int is(const char* name) { return strcmp(what, name) == 0; }

static void need(int granted) {
  if (!granted) exit(7);
}

static char* map(long size, int flags, int file) {
  char* memory = mmap(NULL, size, ACCESS, flags | (file < 0 ? MAP_ANONYMOUS : 0), file, 0);
  need(memory != MAP_FAILED);
  return memory;
}

static char* filled(long size, int file) {
  need(file < 0 || ftruncate(file, size) == 0);
  return memset(map(size, MAP_SHARED, file), 1, size);
}

static int write_mib(int file, long count) {
  memset(block, ' ', sizeof block);
  for (long i = 0; i < count * 16; ++i) {
    if (write(file, block, sizeof block) != sizeof block) return 0;
  }
  return 1;
}

static int new_file(const char* name) { return open(name, O_RDWR | O_CREAT, 0644); }

static void hold_memory(void) {
  const long piece = MIB / 4, pieces = amount * 4;
  for (long i = 0; i < pieces; ++i) {
    if (is("shrunk")) mremap(filled(piece, -1), piece, 4096, 0);
    if (is("partly-unmapped")) munmap(filled(piece, -1) + 4096, piece - 4096);
    if (is("dropped")) madvise(filled(piece, -1), piece, MADV_DONTNEED);
    if (is("released")) munmap(filled(piece, -1), piece);
    if (is("deleted-files")) {
      const int file = new_file("piece");
      mremap(filled(piece, file), piece, 4096, 0);
      need(close(file) == 0 && unlink("piece") == 0);
    }
  }
  if (is("large-then-small")) {
    munmap(filled(amount * MIB, -1), amount * MIB);
    for (int i = 0; i < 8; ++i) filled(4096, -1);
  }
  if (is("scratch-file")) need(write_mib(new_file("scratch"), amount));
  if (is("open-deleted-file")) {
    const int file = new_file("scratch");
    need(unlink("scratch") == 0 && write_mib(file, amount));
  }
  if (is("mapped-file")) filled(amount * MIB, new_file("scratch"));
  if (is("mapped-output")) munmap(filled(amount * MIB, 1), amount * MIB), need(ftruncate(1, 0) == 0);
  if (is("behind-input")) {
    need(mmap(NULL, 512 * MIB, PROT_READ, MAP_PRIVATE, 0, 0) != MAP_FAILED);
    usleep(50000);
    munmap(memset(map(amount * MIB, MAP_PRIVATE, -1), 1, amount * MIB), amount * MIB);
  }
  if (is("page-tables")) {
    /* Reading one byte in each 2 MiB takes a page of page table and no page of data. */
    const long span = amount * 256 * 2 * MIB;
    volatile char* zeros = mmap(NULL, span, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    madvise((void*)zeros, span, MADV_NOHUGEPAGE);
    for (long at = 0; at < span; at += 2 * MIB) need(zeros[at] == 0);
  }
  for (int i = 0, ends[2]; is("sockets") && i < amount; ++i) {
    need(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0);
    write_mib(ends[0], 1), write_mib(ends[1], 1);
  }
  for (int i = 0, ends[2]; is("pipes") && i < amount; ++i) {
    need(pipe(ends) == 0 && write(ends[1], block, sizeof block) > 0 && close(ends[1]) == 0);
  }
}

static void* nap(void* unused) {
  usleep(200000);
  return unused;
}

static void use_local_array(void) {
  volatile char array[amount * MIB];
  array[0] = 1;
  need(array[0]);
}

static void use_host(void) {
  pthread_t thread;
  if (is("local-array")) use_local_array();
  if (is("null")) *(volatile int*)amount = 1;
  if (is("output")) need(write_mib(1, amount));
  if (is("careless-output")) signal(SIGXFSZ, SIG_IGN), write_mib(1, amount);
  if (is("careless-file")) signal(SIGXFSZ, SIG_IGN), write_mib(new_file("scratch"), amount);
  if (is("reserve")) map(amount * MIB, MAP_PRIVATE | MAP_NORESERVE, -1);
  for (long i = 0; is("descriptors") && i < amount; ++i) need(dup(0) >= 0);
  for (long i = 0; is("threads") && i < amount; ++i) need(pthread_create(&thread, NULL, nap, NULL) == 0);
  for (long i = 0; is("nested") && i < amount; ++i) need(mkdir("d", 0777) == 0 && chdir("d") == 0);
  for (long i = 0; is("odd-files") && i < amount; ++i) {
    sprintf(block, "\n\033[2J\377 %0200ld", i);
    need(close(creat(block, 0)) == 0);
  }
  if (is("mappings")) {
    char* pages = map(amount * 8192, MAP_PRIVATE, -1);
    for (long i = 0; i < amount; ++i) mprotect(pages + i * 8192, 4096, PROT_READ);
    filled(4096, -1);
    usleep(100000);
  }
  if (is("own-descriptor-table")) need(close_range(50, 50, CLOSE_RANGE_UNSHARE) == 0);
  if (is("send-descriptor")) {
    int ends[2];
    struct msghdr message = {.msg_iov = &(struct iovec){block, 1}, .msg_iovlen = 1};
    need(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && sendmsg(ends[0], &message, 0) == 1);
  }
  if (is("complain")) {
    fputs("No space left on device; File too large; Too many open files; Cannot allocate memory; Killed; "
          "Resource temporarily unavailable; Segmentation fault\n", stderr);
    if (amount > 0) raise(amount);
    exit(1);
  }
}

int main(void) {
  /* A third number keeps the program alive for that many milliseconds, so that it is sure to be measured. */
  long linger_ms = 0;
  if (scanf("%63s %ld %ld", what, &amount, &linger_ms) < 2) return 9;
  hold_memory();
  use_host();
  usleep(linger_ms * 1000);
  puts("done");
}
