// The entries to the warm runtime for interpreters, which load it as a shared library.

#include "judge/run/warm/runtime/servers.hpp"

namespace {

gavel::warm::Cases java_cases;
gavel::warm::Resources java_before;
bool java_opened;

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

/// For warm.py: returns once for each case.
const char* gavel_warm_serve() { return gavel::warm::serve(); }

// For GavelWarm.java, which keeps cases apart by itself. The first two parameters are JNI's.

/// Waits for a case, and returns its argument, which is a seed, or -1 if it has none.
std::int64_t Java_GavelWarm_begin(void* /*jni*/, void* /*type*/) {
  if (!java_opened) java_cases.open();
  java_opened = true;
  java_cases.begin();
  java_cases.restore_descriptors();
  java_before = gavel::warm::resources_used(RUSAGE_SELF);
  std::int64_t seed = 0;
  for (const char* digit = java_cases.argument(); digit != nullptr && *digit != '\0'; ++digit) {
    seed = seed * 10 + (*digit - '0');
  }
  return java_cases.argument() == nullptr ? -1 : seed;
}

/// Ends the case with an exit status, or with a negative one if the JVM cannot run the program faithfully.
void Java_GavelWarm_end(void* /*jni*/, void* /*type*/, std::int32_t status) {
  using gavel::warm::Result;
  java_cases.end(status < 0 ? Result::unsupported : Result::exited, status,
                 gavel::warm::resources_used(RUSAGE_SELF).since(java_before), true);
}
}
#pragma GCC visibility pop
