#include <malloc.h>

#include "judge/cli/command.hpp"

int main(int argc, char** argv) {
  // Without this, the heap of each thread grows by one system call for every page.
  ::mallopt(M_TOP_PAD, 1 << 20);
  return static_cast<int>(gavel::cli::run({argv + 1, argv + argc}));
}
