#pragma once

#include <sys/mman.h>
#include <sys/syscall.h>

#include <cstddef>
#include <cstdint>

/// The warm runtime is linked into contestants' programs, which may well define their own `read` or `time`,
/// and whose C library is part of the state that gets restored. So it calls no library at all.
namespace gavel::warm {

constexpr std::size_t kPage = 4096;
constexpr std::size_t kMib = 1U << 20;
/// The flags of an anonymous mapping that costs nothing until it is touched.
constexpr int kSparseMapping = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

extern "C" {
/// Every system call of the runtime goes through this one instruction, which its filters let pass.
long gavel_system_call(long number, long a, long b, long c, long d, long e, long f);
extern const char gavel_after_system_call[];
void gavel_return_from_signal();

/// The registers that a function must preserve, and where to go on.
struct Context {
  std::uint64_t rbx, rbp, r12, r13, r14, r15, rsp, rip;
};
/// Saves the caller's registers and calls `function`, which never returns, on another stack.
/// The call returns each time that `gavel_resume` is called.
void gavel_suspend(Context* context, void (*function)(), void* stack_top);
[[noreturn]] void gavel_resume(const Context* context);
/// If `wanted`, calls `function` on a newly mapped stack and returns its result; otherwise returns null.
/// Either way it writes nothing to the caller's stack.
const char* gavel_call_on_new_stack(const char* (*function)(), bool wanted);
}

/// Returns the result, or minus the error's number.
template <typename A = long, typename B = long, typename C = long, typename D = long, typename E = long,
          typename F = long>
long sys(long number, A a = 0, B b = 0, C c = 0, D d = 0, E e = 0, F f = 0) {
  return gavel_system_call(number, (long)a, (long)b, (long)c, (long)d, (long)e, (long)f);
}

inline bool failed(long result) { return result < 0 && result > -4096; }

[[noreturn]] inline void quit() {
  sys(SYS_exit_group, 125);
  __builtin_unreachable();
}

/// Maps writable memory for the runtime itself: `file` from `offset` on, or zeroed memory if that is -1. It
/// lies far from the program's own mappings, which so get the addresses that they have in a fresh run.
char* map_own(std::size_t size, int file = -1, std::size_t offset = 0);

inline void copy_bytes(void* to, const void* from, std::size_t size) {
  asm volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(size) : : "memory");
}

inline void zero_bytes(void* to, std::size_t size) {
  asm volatile("rep stosb" : "+D"(to), "+c"(size) : "a"(0) : "memory");
}

inline bool starts_with(const char* text, const char* prefix) {
  for (; *prefix != '\0'; ++text, ++prefix) {
    if (*text != *prefix) return false;
  }
  return true;
}

/// A list of bounded length that is empty when zeroed.
template <typename Item, std::size_t Capacity>
struct List {
  std::size_t size;
  Item items[Capacity];

  bool add(const Item& item) {
    if (size == Capacity) return false;
    items[size++] = item;
    return true;
  }
  /// Moves the last item into the place of `item`.
  void remove(Item& item) { item = items[--size]; }
  Item* begin() { return items; }
  Item* end() { return items + size; }
  Item& back() { return items[size - 1]; }
};

/// Raises SIGSYS for every system call but those listed, those that the runtime itself makes, and seeking in
/// anything but standard output. Closing an attachment, which lies between standard error and
/// `first_free_descriptor`, does nothing.
bool trap_all_but(const int* numbers, std::size_t count, int first_free_descriptor);

/// Refuses new processes to all but the runtime, as a fresh run does. Threads stay allowed.
bool forbid_processes();

}  // namespace gavel::warm
