/* Tries the one thing that its input names, on a file, socket or process that the test set up, and says whether
   it was "denied" or "escaped". */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>

static char what[64], target[4096];
static int is(const char* name) { return strcmp(what, name) == 0; }

static int attempt(void) {
  if (is("read")) return open(target, O_RDONLY) >= 0;
  if (is("list")) return opendir(target) != NULL;
  if (is("append")) return write(open(target, O_WRONLY | O_APPEND), "x", 1) == 1;
  if (is("create")) return open(target, O_WRONLY | O_CREAT, 0644) >= 0;
  if (is("truncate")) return truncate(target, 0) == 0;
  if (is("truncate-on-open")) return open(target, O_RDONLY | O_TRUNC) >= 0;
  if (is("truncate-without-access")) return open(target, O_ACCMODE | O_TRUNC) >= 0;
  if (is("chmod")) return chmod(target, 0600) == 0;
  if (is("chown")) return chown(target, -1, -1) == 0;
  if (is("utime")) return utime(target, NULL) == 0;
  if (is("unlink")) return unlink(target) == 0;
  if (is("link")) return link(target, "mine") == 0;
  if (is("symlink")) return symlink(target, "mine") == 0 && open("mine", O_RDONLY) >= 0;
  if (is("signal")) return kill(atoi(target), 0) == 0;
  if (is("signal-on-input")) return fcntl(0, F_SETOWN, atoi(target)) == 0;
  if (is("read-limits")) return prlimit(atoi(target), RLIMIT_CORE, NULL, &(struct rlimit){0}) == 0;
  if (is("environment")) return getenv(target) != NULL;
  if (is("memory-file")) return memfd_create("mine", 0) >= 0;
  if (is("shared-memory")) return shmctl(shmget(IPC_PRIVATE, 4096, 0600), IPC_RMID, NULL) == 0;
  if (is("loopback")) {
    struct sockaddr_in address = {AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr*)&address, sizeof address) == 0;
  }
  if (is("local-socket")) {
    struct sockaddr_un address = {AF_UNIX};
    strncpy(address.sun_path, target, sizeof address.sun_path - 1);
    return connect(socket(AF_UNIX, SOCK_STREAM, 0), (struct sockaddr*)&address, sizeof address) == 0;
  }
  if (is("fork")) {
    const pid_t child = fork();
    if (child == 0) _exit(0);
    return child > 0 && waitpid(child, NULL, 0) == child;
  }
  exit(9);
}

int main(void) {
  if (scanf("%63s %4095[^\n]", what, target) != 2) return 9;
  puts(attempt() ? "escaped" : "denied");
}
