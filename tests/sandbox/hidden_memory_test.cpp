// Memory counts against the limit wherever a program keeps it.

#include "tests/sandbox/machine.hpp"

namespace gavel::test {
namespace {

TEST_P(OnEveryMachine, MemoryInSharedMappingsIsChargedForAsLongAsAnyPartIsMapped) {
  expect_verdicts("resources.c",
                  {{"shrunk 40", "MLE"},
                   {"partly-unmapped 40", "MLE"},
                   {"dropped 40", "MLE"},
                   {"shrunk 8", "AC"},
                   {"released 40", "AC"},
                   {"large-then-small 10 50", "AC"}},
                  {"--memory-limit", "16MiB", "--time-limit", "20s"});
}

TEST_P(OnEveryMachine, ScratchFilesAndMappedOutputAreChargedOnce) {
  expect_verdicts("resources.c",
                  {{"scratch-file 24", "MLE"},
                   {"open-deleted-file 24 9000", "MLE"},
                   {"deleted-files 24 9000", "MLE"},
                   {"mapped-file 24", "MLE"},
                   {"mapped-output 24", "MLE"},
                   {"behind-input 17", "MLE"},
                   {"scratch-file 10 50", "AC"},
                   {"mapped-file 10 50", "AC"},
                   {"output 24", "AC"}},
                  {"--memory-limit", "16MiB", "--time-limit", "20s"});
}

TEST_P(OnEveryMachine, WhatTheKernelHoldsForAProgramIsChargedOrRefused) {
  expect_verdicts("resources.c",
                  {{"sockets 50 9000", "MLE"},
                   {"pipes 120 9000", "MLE"},
                   {"page-tables 12 9000", "MLE"},
                   {"sockets 2 50", "AC"},
                   {"send-descriptor 0", "RE"},
                   {"own-descriptor-table 0", "RE"}},
                  {"--memory-limit", "6MiB", "--time-limit", "20s"});
}

TEST_P(OnEveryMachine, NamedInputAndOutputFilesAreNotMemory) {
  write("p/gavel.yaml", "files: {input: a.in, output: a.out}\nmemory_limit: 8MiB\n");
  write("p/1.in", std::string(std::size_t{12} << 20, ' ') + "\n");
  write("p/1.ans", "done\n");
  write("copies.c", R"(#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
int main(void) {
  const int output = creat("a.out", 0644);
  const char* input = mmap(0, 12 << 20, PROT_READ, MAP_PRIVATE, open("a.in", O_RDONLY), 0);
  if (write(output, input, 12 << 20) < 0) return 1;
  usleep(500000);
  return write(output, "done\n", 5) < 0;
})");
  hand_over();
  const Outcome outcome = gavel({"judge", "p", "copies.c"});
  EXPECT_EQ(outcome.status, 0) << outcome.all();
}

}  // namespace
}  // namespace gavel::test
