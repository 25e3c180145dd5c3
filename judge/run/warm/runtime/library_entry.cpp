// The entries to the warm runtime for interpreters, which load it as a shared library.

#include "judge/run/warm/runtime/servers.hpp"

// The part of Node-API that is used here. The functions are missing unless Node.js has loaded the library.
#pragma GCC visibility push(default)
extern "C" {
using NodeFunction = void* (*)(void* node, void* call);
[[gnu::weak]] int napi_create_function(void* node, const char* name, std::size_t length,
                                       NodeFunction function, void* data, void** result);
[[gnu::weak]] int napi_set_named_property(void* node, void* object, const char* name, void* value);
[[gnu::weak]] int napi_get_cb_info(void* node, void* call, std::size_t* count, void** arguments, void** self,
                                   void** data);
[[gnu::weak]] int napi_get_value_int32(void* node, void* value, std::int32_t* result);
[[gnu::weak]] int napi_create_int64(void* node, std::int64_t value, void** result);
}
#pragma GCC visibility pop

namespace gavel::warm {
namespace {

// These serve a harness that keeps cases apart by itself, in the run mode `reload`.
Cases reloaded_cases;
Resources before_case;
bool is_open;

/// Waits for a case, and returns its argument, which is a seed, or -1 if it has none.
std::int64_t begin_reloaded_case() {
  if (!is_open) reloaded_cases.open();
  is_open = true;
  reloaded_cases.begin();
  reloaded_cases.restore_descriptors();
  before_case = resources_used(RUSAGE_SELF);
  std::int64_t seed = 0;
  for (const char* digit = reloaded_cases.argument(); digit != nullptr && *digit != '\0'; ++digit) {
    seed = seed * 10 + (*digit - '0');
  }
  return reloaded_cases.argument() == nullptr ? -1 : seed;
}

/// Ends the case with an exit status, or with a negative one if the harness cannot run the program
/// faithfully.
void end_reloaded_case(std::int32_t status) {
  reloaded_cases.end(status < 0 ? Result::unsupported : Result::exited, status,
                     resources_used(RUSAGE_SELF).since(before_case), true);
}

void* begin_for_node(void* node, void* /*call*/) {
  void* seed = nullptr;
  napi_create_int64(node, begin_reloaded_case(), &seed);
  return seed;
}

void* end_for_node(void* node, void* call) {
  std::size_t count = 1;
  void* argument = nullptr;
  std::int32_t status = -1;
  napi_get_cb_info(node, call, &count, &argument, nullptr, nullptr);
  napi_get_value_int32(node, argument, &status);
  end_reloaded_case(status);
  return nullptr;
}

void export_to_node(void* node, void* exports, const char* name, NodeFunction function) {
  void* value = nullptr;
  napi_create_function(node, nullptr, 0, function, nullptr, &value);
  napi_set_named_property(node, exports, name, value);
}

}  // namespace
}  // namespace gavel::warm

#pragma GCC visibility push(default)
extern "C" {

/// For warm.py: returns once for each case.
const char* gavel_warm_serve() { return gavel::warm::serve(); }

// For GavelWarm.java. The first two parameters are JNI's.
std::int64_t Java_GavelWarm_begin(void* /*jni*/, void* /*type*/) {
  return gavel::warm::begin_reloaded_case();
}
void Java_GavelWarm_end(void* /*jni*/, void* /*type*/, std::int32_t status) {
  gavel::warm::end_reloaded_case(status);
}

/// For warm.cjs.
void* napi_register_module_v1(void* node, void* exports) {
  gavel::warm::export_to_node(node, exports, "begin", gavel::warm::begin_for_node);
  gavel::warm::export_to_node(node, exports, "end", gavel::warm::end_for_node);
  return exports;
}
}
#pragma GCC visibility pop
