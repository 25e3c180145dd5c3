// The functions that a C or C++ program calls when it is compiled with -fsanitize-coverage and -ftrapv. They
// note each branch, comparison and result of signed arithmetic. The program may define names of the C library
// for itself, so they call no library.

#include <sys/syscall.h>

#include "judge/run/trace/record.hpp"

namespace gavel::trace {
namespace {

constexpr std::size_t kSlots = 2 * kMostRecords;

/// The trace as it is written. Records are added in order, so a short trace touches few pages.
struct {
  char mark[sizeof kMark];
  std::uint64_t count;
  Record records[kMostRecords + 1];  ///< The last takes the events for which there is no room.
} all;
/// A hash table of one more than the index of each record.
std::uint16_t slots[kSlots];
std::uint32_t previous_block;

/// The place of a call, which does not depend on where the program was loaded.
std::uint32_t site_of(const void* address) {
  return static_cast<std::uint32_t>(static_cast<const char*>(address) - all.mark);
}

Record& record_at(std::uint32_t site, Event event) {
  for (std::size_t slot = (site * 0x9E3779B1U) >> 20;; slot = (slot + 1) % kSlots) {
    if (slots[slot] == 0) {
      const std::uint64_t index = all.count;
      if (index >= kMostRecords) return all.records[kMostRecords];
      slots[slot] = static_cast<std::uint16_t>(all.count = index + 1);
      all.records[index].site = site;
      all.records[index].event = event;
    }
    if (Record& record = all.records[slots[slot] - 1]; record.site == site) return record;
  }
}

template <typename Flag>
void note(Record& record, Flag flag) {
  record.seen |= 1U << static_cast<unsigned>(flag);
}

void compared(std::uint32_t site, bool less, std::uint64_t distance, std::int64_t left, std::int64_t right) {
  Record& record = record_at(site, Event::comparison);
  if (distance == 0) return note(record, Order::equal);
  note(record, distance == 1 ? (less ? Order::just_less : Order::just_greater)
                             : (less ? Order::less : Order::greater));
  const std::uint16_t detail = logarithm(distance);
  if (record.detail != 0 && record.detail <= detail) return;
  record.detail = detail;
  record.first = left;
  record.second = right;
}

void compared(std::uint32_t site, std::int64_t left, std::int64_t right) {
  const auto difference = static_cast<std::uint64_t>(left) - static_cast<std::uint64_t>(right);
  compared(site, left < right, left < right ? -difference : difference, left, right);
}

/// Reals count as adjacent if they differ by less than about 1e-6.
void compared_reals(std::uint32_t site, double left, double right) {
  constexpr double kLargest = 9e18;
  const double distance = __builtin_fabs(left - right) * 0x1p20;
  if (!(__builtin_fabs(left) < kLargest && __builtin_fabs(right) < kLargest)) return;
  const std::uint64_t steps = distance < kLargest ? static_cast<std::uint64_t>(distance) + 1 : INT64_MAX;
  compared(site, left < right, left == right ? 0 : steps, static_cast<std::int64_t>(left),
           static_cast<std::int64_t>(right));
}

/// Returns the result as the processor would, where -ftrapv's own functions would end the program.
template <typename Number>
Number computed(const void* address, __int128_t exact) {
  Record& record = record_at(site_of(address), Event::arithmetic);
  const auto result = static_cast<Number>(exact);
  if (exact == 0) {
    note(record, Result::zero);
    return 0;
  }
  if (exact < 0) note(record, Result::negative);
  if (exact != result) note(record, Result::overflow);
  const __int128_t magnitude = exact < 0 ? -exact : exact;
  if (magnitude > record.first) record.first = magnitude < INT64_MAX ? magnitude : INT64_MAX;
  const auto zeros =
      static_cast<std::uint16_t>(__builtin_ctzll(static_cast<std::uint64_t>(exact) | 1ULL << 63));
  if (zeros > record.detail) record.detail = zeros;
  return result;
}

[[gnu::destructor(101)]] void write_trace() {
  for (std::size_t at = 0; at < sizeof kMark; ++at) all.mark[at] = kMark[at];
  const std::size_t size = sizeof all.mark + sizeof all.count + all.count * sizeof(Record);
  long call = SYS_write;
  asm volatile("syscall" : "+a"(call) : "D"(1), "S"(&all), "d"(size) : "rcx", "r11", "memory");
}

}  // namespace

// The compilers fix the names of these functions, so each has that name for the linker.
#define GAVEL_CALLER __builtin_return_address(0)

void block_entered() asm("__sanitizer_cov_trace_pc");
void block_entered() {
  const std::uint32_t block = site_of(GAVEL_CALLER);
  ++record_at(block + previous_block * 0x85EBCA6BU, Event::branch).first;
  previous_block = block;
}

#define GAVEL_COMPARISON(bytes, Number)                                                                  \
  void compare##bytes(Number left, Number right) asm("__sanitizer_cov_trace_cmp" #bytes);                \
  void compare##bytes(Number left, Number right) { compared(site_of(GAVEL_CALLER), left, right); }       \
  void compare_constant##bytes(Number left, Number right) asm("__sanitizer_cov_trace_const_cmp" #bytes); \
  void compare_constant##bytes(Number left, Number right) { compared(site_of(GAVEL_CALLER), right, left); }

GAVEL_COMPARISON(1, std::uint8_t)
GAVEL_COMPARISON(2, std::int16_t)
GAVEL_COMPARISON(4, std::int32_t)
GAVEL_COMPARISON(8, std::int64_t)

void compare_floats(float left, float right) asm("__sanitizer_cov_trace_cmpf");
void compare_floats(float left, float right) { compared_reals(site_of(GAVEL_CALLER), left, right); }

void compare_doubles(double left, double right) asm("__sanitizer_cov_trace_cmpd");
void compare_doubles(double left, double right) { compared_reals(site_of(GAVEL_CALLER), left, right); }

/// `cases` holds their number, their width and then their values.
void switched(std::int64_t value, const std::int64_t* cases) asm("__sanitizer_cov_trace_switch");
void switched(std::int64_t value, const std::int64_t* cases) {
  constexpr std::int64_t kMostCases = 16;
  for (std::int64_t at = 0; at < cases[0] && at < kMostCases; ++at)
    compared(site_of(GAVEL_CALLER) + (static_cast<std::uint32_t>(at) << 24), value, cases[2 + at]);
}

#define GAVEL_ARITHMETIC(mode, Number)                                                                     \
  Number add_##mode(Number a, Number b) asm("__addv" #mode "3");                                           \
  Number add_##mode(Number a, Number b) { return computed<Number>(GAVEL_CALLER, __int128_t{a} + b); }      \
  Number subtract_##mode(Number a, Number b) asm("__subv" #mode "3");                                      \
  Number subtract_##mode(Number a, Number b) { return computed<Number>(GAVEL_CALLER, __int128_t{a} - b); } \
  Number multiply_##mode(Number a, Number b) asm("__mulv" #mode "3");                                      \
  Number multiply_##mode(Number a, Number b) { return computed<Number>(GAVEL_CALLER, __int128_t{a} * b); } \
  Number negate_##mode(Number a) asm("__negv" #mode "2");                                                  \
  Number negate_##mode(Number a) { return computed<Number>(GAVEL_CALLER, -__int128_t{a}); }

GAVEL_ARITHMETIC(si, std::int32_t)
GAVEL_ARITHMETIC(di, std::int64_t)

}  // namespace gavel::trace
