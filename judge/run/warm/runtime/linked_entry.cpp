// The entry to the warm runtime for compiled programs. It is linked into every one of them, and serves cases
// only if Gavel has set a variable in the environment.

#include "judge/run/warm/runtime/servers.hpp"

// The constructor and destructor of std::ios_base::Init, in programs that have them.
extern "C" [[gnu::weak, gnu::visibility("default")]] void open_streams(void*) asm("_ZNSt8ios_base4InitC1Ev");
extern "C" [[gnu::weak, gnu::visibility("default")]] void flush_streams(void*) asm("_ZNSt8ios_base4InitD1Ev");

// These two replace the C library's functions in a static program, so that a case can grow its heap and end
// without the cost of a trapped system call.
extern "C" [[gnu::weak]] void exit_replacement(int status) asm("_exit");
void exit_replacement(int status) { gavel::warm::exit_process(status); }

extern "C" [[gnu::weak]] void* sbrk_replacement(std::intptr_t increment) asm("__sbrk");
void* sbrk_replacement(std::intptr_t increment) {
  char* const old_break = gavel::warm::move_break(nullptr);
  const bool moved =
      increment == 0 || gavel::warm::move_break(old_break + increment) == old_break + increment;
  return moved ? old_break : reinterpret_cast<void*>(-1);
}

namespace gavel::warm {
namespace {

/// Runs after the libraries are set up and before any constructor of the program's own, so whatever the
/// program does before and after `main`, it does for each case.
///
/// An uninitialised variable holds what earlier calls left on the stack. So this makes the same calls on the
/// program's stack in a fresh run as in a warm one, and serves cases from another stack.
[[gnu::constructor(101)]] void enter_runtime(int argc, const char** argv, const char** environment) {
  // Setting up the standard streams takes longer than a small case, so it is done before the snapshot.
  if (open_streams != nullptr && flush_streams != nullptr) {
    char object = 0;
    open_streams(&object);
    flush_streams(&object);
  }
  while (*environment != nullptr && !starts_with(*environment, kEnableVariable)) ++environment;
  if (const char* argument = gavel_call_on_new_stack(serve, *environment != nullptr))
    argv[argc - 1] = argument;
}

}  // namespace
}  // namespace gavel::warm
