#pragma once

#include "judge/run/warm/runtime/saved_pages.hpp"
#include "judge/run/warm/runtime/span.hpp"

namespace gavel::warm {

/// The writable memory of the process at one moment. Pages that held something are copied back. Pages that
/// were untouched, such as most of a large array, are zeroed only once a case has touched them.
class Snapshot {
 public:
  /// Records all private writable memory outside `own`. It may use `file` from `offset` on. Returns false if
  /// a fork would be cheaper or safer.
  bool take(Span own, int file, std::size_t offset);

  /// What a fresh run may have in memory beyond what this process has.
  std::size_t absent_bytes() const { return saved_.remapped_bytes(); }

  /// `new_faults` is the number of page faults since the last call; without any, no new page was touched.
  void restore(long new_faults, bool new_batch);

  /// Adds an empty span, which the caller widens to cover memory that it hands to the program. `restore`
  /// finds the touched pages there but does not zero them, since they may be inaccessible. It empties the
  /// span when it discards them. Returns null if there is no room for another.
  Span* add_watched_span();
  /// Zeroes the pages within `pages`, a part of a watched span, that earlier cases have touched.
  void zero_watched(Span pages);

 private:
  using Runs = List<Span, 2048>;

  struct MappingKind {
    bool anonymous;
    bool may_remap;
  };

  bool add_mapping(Span mapping, MappingKind kind, Span own);
  bool add_pages(Span pages, MappingKind kind);
  void find_touched();
  /// Adds the resident pages of `span` to `runs`. Returns false if they do not fit.
  bool list_touched(Span span, Runs& runs);
  void discard_touched();
  /// Calls `found` for each run of resident pages in `span`. Returns false if `found` does, or if the span is
  /// not mapped.
  template <typename Found>
  bool each_resident(Span span, Found found);

  SavedPages saved_;
  List<Span, 512> untouched_;
  Span* stack_;  ///< The untouched span at the low end of the stack, which grows.
  List<Span, 2> watched_;

  Runs touched_;          ///< The resident pages of `untouched_`.
  Runs touched_watched_;  ///< The resident pages of `watched_`.
  std::size_t touched_bytes_;
  std::size_t needed_bytes_;  ///< What one case touched when it had no touched pages to start from.
  bool measuring_need_;       ///< The case that is running is such a case.
  alignas(8) unsigned char residency_[16384];
};

}  // namespace gavel::warm
