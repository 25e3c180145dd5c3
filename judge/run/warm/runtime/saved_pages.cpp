#include "judge/run/warm/runtime/saved_pages.hpp"

#include <fcntl.h>

#include "judge/run/warm/runtime/cases.hpp"

namespace gavel::warm {
namespace {

/// Past this, copying all back takes longer than a fork.
constexpr std::size_t kMostCopiedWhole = 24 * kMib;
constexpr std::size_t kMostSaved = 128 * kMib;
/// Less than these is copied back whole, since that is quicker than finding out what has changed.
constexpr std::size_t kLeastRemappedInAll = 128 * kPage;
constexpr std::size_t kLeastRemappedSpan = 3 * kPage;

/// Whether the entry of /proc/self/pagemap is for a page that is in memory or in swap, and not the file's.
bool is_own_copy(std::uint64_t state) {
  constexpr int kOfFile = 61;
  constexpr int kSwappedOrPresent = 62;
  return state >> kSwappedOrPresent != 0 && (state >> kOfFile & 1) == 0;
}

bool may_write_up_to(std::size_t file_size) {
  rlimit limit{};
  return sys(SYS_getrlimit, RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur > file_size;
}

}  // namespace

bool SavedPages::save(int file, std::size_t offset) {
  std::size_t total = 0;
  for (const Saved& saved : spans_) total += saved.pages.size;
  if (total >= kLeastRemappedInAll && total <= kMostSaved && may_write_up_to(offset + total)) {
    const long opened = sys(SYS_open, "/proc/self/pagemap", O_RDONLY);
    if (!failed(opened)) page_map_ = keep_descriptor(opened);
  }
  if (page_map_ == 0 && total > kMostCopiedWhole) return false;
  // This changes a variable among the saved pages, so it comes before they are copied.
  char* copy = page_map_ == 0 ? map_own(total) : map_own(total, file, offset);
  for (Saved& saved : spans_) {
    const Span pages = saved.pages;
    saved.copy = copy;
    saved.remapped = saved.remapped && page_map_ != 0 && pages.size >= kLeastRemappedSpan;
    if (page_map_ == 0) {
      copy_bytes(copy, pages.start, pages.size);
    } else if (sys(SYS_pwrite64, file, pages.start, pages.size, offset) != static_cast<long>(pages.size)) {
      return false;
    }
    if (saved.remapped && failed(sys(SYS_mmap, pages.start, pages.size, PROT_READ | PROT_WRITE,
                                     MAP_PRIVATE | MAP_FIXED, file, offset)))
      return false;
    if (saved.remapped) remapped_bytes_ += pages.size;
    copy += pages.size;
    offset += pages.size;
  }
  return true;
}

void SavedPages::find_changed() {
  if (page_map_ == 0) return;
  changed_.size = 0;
  knows_changed_ = true;
  for (const Saved& saved : spans_)
    knows_changed_ = knows_changed_ && (saved.remapped ? list_changed(saved) : changed_.add(saved));
}

bool SavedPages::list_changed(const Saved& saved) {
  constexpr std::size_t kStateSize = sizeof *page_states_;
  constexpr std::size_t kChunk = sizeof page_states_ / kStateSize * kPage;
  for (std::size_t at = 0; at < saved.pages.size; at += kChunk) {
    char* const start = saved.pages.start + at;
    const std::size_t pages = Span{start, kChunk}.overlap(saved.pages).size / kPage;
    const std::size_t first_state = reinterpret_cast<std::size_t>(start) / kPage * kStateSize;
    if (sys(SYS_pread64, page_map_, page_states_, pages * kStateSize, first_state) !=
        static_cast<long>(pages * kStateSize))
      return false;
    for (std::size_t page = 0; page < pages; ++page) {
      const std::size_t first = page;
      while (page < pages && is_own_copy(page_states_[page])) ++page;
      if (page > first &&
          !changed_.add(
              {{start + first * kPage, (page - first) * kPage}, saved.copy + at + first * kPage, true}))
        return false;
    }
  }
  return true;
}

void SavedPages::restore() {
  const auto copy_back = [](auto& list) {
    for (const Saved& saved : list) copy_bytes(saved.pages.start, saved.copy, saved.pages.size);
  };
  if (knows_changed_) {
    copy_back(changed_);
  } else {
    copy_back(spans_);
  }
}

}  // namespace gavel::warm
