#pragma once

#include "judge/run/warm/runtime/snapshot.hpp"

namespace gavel::warm {

/// The memory that a case gets from `brk` and from anonymous `mmap`. It lies where the kernel would put it,
/// and can be accessed only while the program holds it, so a stray pointer crashes as it would in a fresh
/// process. Its pages stay resident from case to case, because zeroing a page is cheaper than a page fault.
class AddressSpace {
 public:
  /// Reserves the addresses. The snapshot will keep track of which pages there are resident.
  bool reserve(Snapshot& snapshot);

  /// Does what the `brk` system call does, and returns the new end of the heap.
  char* move_break(char* wanted);
  /// Leaves the heap as it is now accessible when later cases start, which saves two system calls in each.
  /// That hides nothing if every case grows the heap this far before it looks at its input.
  void keep_heap_accessible() { kept_heap_end_ = page_end(break_); }

  /// Returns zeroed memory at the highest free address, or null if there is no room.
  char* map(std::size_t size, int protection);
  /// `span` must start within the area that `holds` covers.
  void unmap(Span span);
  bool holds(const char* address) const { return mappings_.whole.holds(address); }

  /// Takes back all that the last case got.
  void reset();

 private:
  struct Area {
    Span whole;
    Span used;      ///< Covers all that this case has held.
    Span* watched;  ///< Covers all that may be resident. The snapshot looks for touched pages in it.
  };

  bool reserve_area(Area& area, char* address);
  /// Zeroes pages that the program is about to get. They must be writable.
  void clear(Area& area, Span pages);
  void limit_heap(char* end);

  Snapshot* snapshot_;
  Area heap_;
  char* first_break_;
  char* break_;
  char* heap_end_;  ///< Where the accessible part of the heap ends.
  char* kept_heap_end_;
  Area mappings_;
  List<Span, 256> gaps_;  ///< The free parts of `mappings_`, in no order. No two touch.
};

}  // namespace gavel::warm
