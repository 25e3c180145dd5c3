#pragma once

#include "judge/run/warm/runtime/kernel.hpp"

namespace gavel::warm {

/// A range of addresses.
struct Span {
  char* start;
  std::size_t size;

  /// It is empty if `end` is not above `start`.
  static Span between(char* start, const char* end) {
    return {start, end > start ? static_cast<std::size_t>(end - start) : 0};
  }

  char* end() const { return start + size; }
  bool holds(const char* address) const { return address >= start && address < end(); }

  Span overlap(Span other) const {
    return between(start > other.start ? start : other.start, end() < other.end() ? end() : other.end());
  }
  /// The smallest span that covers both.
  Span hull(Span other) const {
    if (size == 0 || other.size == 0) return size == 0 ? other : *this;
    return between(start < other.start ? start : other.start, end() > other.end() ? end() : other.end());
  }
};

inline std::size_t whole_pages(std::size_t size) { return (size + kPage - 1) / kPage * kPage; }

/// The first page boundary at or above `address`.
inline char* page_end(const char* address) {
  return reinterpret_cast<char*>(whole_pages(reinterpret_cast<std::size_t>(address)));
}

/// Gives anonymous pages back to the kernel. They read as zero afterwards.
inline void discard(Span pages) {
  if (pages.size > 0) sys(SYS_madvise, pages.start, pages.size, MADV_DONTNEED);
}

}  // namespace gavel::warm
