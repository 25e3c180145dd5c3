#pragma once

#include "judge/run/warm/runtime/kernel.hpp"

namespace gavel::warm {

struct Span {
  char* start;
  std::size_t size;

  char* end() const { return start + size; }
  bool holds(const char* address) const { return address >= start && address < end(); }
};

/// The writable memory of the process at one moment. Pages that held something are copied back. Pages that
/// were untouched, such as most of a large array, are zeroed only once a case has touched them.
class Snapshot {
 public:
  /// Records all private writable memory outside `own`. Returns false if a fork would be cheaper or safer.
  bool take(Span own);

  /// `new_faults` is the number of page faults since the last call; without any, no new page was touched.
  void restore(long new_faults, bool new_batch);

  /// Zeroed memory for the program's `mmap`, which the next `restore` takes back; null if there is no more.
  char* allocate(std::size_t size);
  void release(Span span);
  bool allocated(const char* address) const { return Span{arena_, arena_used_}.holds(address); }

 private:
  bool add_mapping(Span mapping, bool anonymous, Span own);
  bool add_pages(Span pages, bool anonymous);
  void find_touched();
  void drop_touched();
  /// Calls `found` for each run of resident pages in `span`; false if it does or the span is not mapped.
  template <typename Found>
  bool each_resident(Span span, Found found);

  List<Span, 512> saved_;
  char* copy_;
  List<Span, 512> untouched_;
  Span* stack_;  ///< The untouched span at the low end of the stack, which grows.
  char* arena_;
  std::size_t arena_used_;
  Span* arena_span_;  ///< The untouched span that covers the most of the arena that any case has used.

  List<Span, 2048> touched_;
  std::size_t touched_bytes_;
  std::size_t needed_bytes_;  ///< What one case touched when it had no touched pages to start from.
  bool relearning_;
  alignas(8) unsigned char residency_[16384];
};

}  // namespace gavel::warm
