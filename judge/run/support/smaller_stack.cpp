// A program may use all its memory as stack, so endless recursion breaks the memory limit and is killed
// without a word. A debug build, which has far more memory, names this function to the linker. Its stack then
// overflows first, and the sanitizer says where.

#include <sys/resource.h>

extern "C" [[gnu::constructor]] void gavel_use_smaller_stack() {
  rlimit stack{};
  if (::getrlimit(RLIMIT_STACK, &stack) != 0 || stack.rlim_cur == RLIM_INFINITY) return;
  // The sanitizer takes one more byte for every eight, and the program has data too.
  stack.rlim_cur = stack.rlim_cur / 3 * 2;
  ::setrlimit(RLIMIT_STACK, &stack);
}
