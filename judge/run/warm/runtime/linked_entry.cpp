// The way into the warm runtime for compiled programs. It is linked into every one, and sleeps unless woken.

#include "judge/run/warm/runtime/servers.hpp"

// The constructor and destructor of std::ios_base::Init, in programs that have them.
extern "C" [[gnu::weak, gnu::visibility("default")]] void open_streams(void*) asm("_ZNSt8ios_base4InitC1Ev");
extern "C" [[gnu::weak, gnu::visibility("default")]] void flush_streams(void*) asm("_ZNSt8ios_base4InitD1Ev");

extern "C" [[gnu::weak, gnu::visibility("default")]] void* allocate(std::size_t) asm("malloc");
extern "C" [[gnu::weak, gnu::visibility("default")]] void release(void*) asm("free");

// Stands in for the C library's `_exit` in a static program, so that a case can end without a trap.
extern "C" [[gnu::weak]] void leave(int status) asm("_exit");
void leave(int status) { gavel::warm::exit_process(status); }

namespace gavel::warm {
namespace {

/// Runs after the libraries are set up and before any constructor of the program's own, so whatever the
/// program does before and after `main`, it does for each case.
[[gnu::constructor(101)]] void wake(int argc, const char** argv, const char** environment) {
  while (*environment != nullptr && !starts_with(*environment, kEnableVariable)) ++environment;
  if (*environment == nullptr) return;
  // What the libraries set up on first use need not be set up again for each case.
  if (allocate != nullptr && release != nullptr) release(allocate(1));
  if (open_streams != nullptr && flush_streams != nullptr) {
    char token = 0;
    open_streams(&token);
    flush_streams(&token);
  }
  if (const char* argument = serve()) argv[argc - 1] = argument;
}

}  // namespace
}  // namespace gavel::warm
