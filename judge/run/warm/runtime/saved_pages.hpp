#pragma once

#include "judge/run/warm/runtime/span.hpp"

namespace gavel::warm {

/// The pages that held something when the snapshot was taken, and a copy of them.
///
/// An interpreter has megabytes of these, and a small case changes few. So long spans are mapped again from a
/// file, privately. The kernel then copies a page when it is first written to, by the program or by a system
/// call, and /proc/self/pagemap tells which pages it has copied. Only those are restored.
class SavedPages {
 public:
  /// `may_remap` is false for memory that must stay as it is mapped, such as a stack. Returns false if there
  /// is no room for another span.
  bool add(Span pages, bool may_remap) { return spans_.add({pages, nullptr, may_remap}); }

  /// Makes the copy. `file` may be written to from `offset` on. Returns false if there is too much to copy.
  bool save(int file, std::size_t offset);

  /// Remapped pages are not resident until a case uses them, though they would be in a fresh run.
  std::size_t remapped_bytes() const { return remapped_bytes_; }

  /// Call it before `restore` if there has been a page fault since the last call.
  void find_changed();
  void restore();

 private:
  struct Saved {
    Span pages;
    const char* copy;
    bool remapped;  ///< Before `save`, whether it may be.
  };

  /// Adds the changed pages of `saved` to `changed_`. Returns false if it cannot list them all.
  bool list_changed(const Saved& saved);

  List<Saved, 512> spans_;
  List<Saved, 2048> changed_;
  bool knows_changed_;  ///< If not, all pages are restored.
  int page_map_;        ///< It is 0 if nothing was remapped.
  std::size_t remapped_bytes_;
  std::uint64_t page_states_[2048];
};

}  // namespace gavel::warm
