#pragma once

#include <cstddef>
#include <cstdint>

/// What a traced program says of its run. As it exits, it writes `kMark`, the number of records as 64 bits
/// and the records to its standard output. So a trace comes back in the same way from every run mode.
namespace gavel::trace {

constexpr char kMark[] = "\0gavel-trace\x01\x02\x03";
constexpr std::size_t kMostRecords = 2048;

enum class Event : std::uint8_t { branch, comparison, arithmetic };

/// How the left operand of a comparison stood to the right one.
enum class Order : std::uint8_t { less, just_less, equal, just_greater, greater };
constexpr unsigned kOrders = 5;

/// What a result of signed arithmetic was.
enum class Result : std::uint8_t { zero, negative, overflow };

/// All that happened at one place in the program.
struct Record {
  std::uint32_t site;
  Event event;
  std::uint8_t seen;  ///< A bit for each `Order` or `Result` that occurred.
  /// For a comparison, the `logarithm` of the least distance between unequal operands, or 0 if there were
  /// none. For arithmetic, the most trailing zero bits of a result.
  std::uint16_t detail;
  /// For a branch, how often it was taken. For a comparison, the left operand at the least distance. For
  /// arithmetic, the largest magnitude of a result.
  std::int64_t first;
  std::int64_t second;  ///< For a comparison, the right operand.
};

/// A logarithm with eight steps for each doubling, which is the number itself below 16.
constexpr std::uint16_t logarithm(std::uint64_t value) {
  const int shift = value < 16 ? 0 : 60 - __builtin_clzll(value);
  return static_cast<std::uint16_t>(8 * shift + (value >> shift));
}

}  // namespace gavel::trace
