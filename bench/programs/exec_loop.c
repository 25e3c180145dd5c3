/* exec_loop COUNT PROGRAM INPUT: starts the program that often, with no sandbox, measuring or checking. */
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>

int main(int argc, char** argv) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, 0, argv[3], O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, 1, "/dev/null", O_WRONLY, 0);
  for (int left = atoi(argv[1]), status; left > 0; --left) {
    pid_t child;
    if (posix_spawn(&child, argv[2], &files, NULL, (char*[]){argv[2], NULL}, (char*[]){NULL})) return 1;
    if (waitpid(child, &status, 0) != child || status != 0) return 1;
  }
}
