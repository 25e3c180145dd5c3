#pragma once

#include <sys/mman.h>
#include <sys/syscall.h>

#include <cstddef>
#include <cstdint>

/// The warm runtime is linked into contestants' programs, which may well define their own `read` or `time`,
/// and whose C library is part of the state that gets restored. So it calls no library at all.
namespace gavel::warm {

constexpr std::size_t kPage = 4096;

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

/// Fresh zeroed memory, which costs nothing until it is touched.
inline char* reserve(std::size_t size) {
  const long address =
      sys(SYS_mmap, 0, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (failed(address)) quit();
  return reinterpret_cast<char*>(address);
}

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
  Item* begin() { return items; }
  Item* end() { return items + size; }
  Item& back() { return items[size - 1]; }
};

/// Raises SIGSYS for every system call but those listed and those that the runtime itself makes.
/// Closing an attachment, which lies between standard error and `first_free_descriptor`, does nothing.
bool trap_all_but(const int* numbers, std::size_t count, int first_free_descriptor);

/// Refuses new processes to all but the runtime, as a fresh run does. Threads stay allowed.
bool forbid_processes();

}  // namespace gavel::warm
