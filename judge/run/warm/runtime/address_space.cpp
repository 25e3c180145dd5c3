#include "judge/run/warm/runtime/address_space.hpp"

namespace gavel::warm {
namespace {

/// The kernel would move a mapping of a whole number of huge pages to align it, so this is one page less.
constexpr std::size_t kAreaSize = 4096 * kMib - kPage;
/// Once a case has held more than this, what it frees is given back, or it would count as the case's memory.
constexpr std::size_t kMostRetained = 8 * kMib;
constexpr int kWritable = PROT_READ | PROT_WRITE;

void protect(Span pages, int protection) {
  if (failed(sys(SYS_mprotect, pages.start, pages.size, protection))) quit();
}

}  // namespace

bool AddressSpace::reserve_area(Area& area, char* address) {
  const long start = sys(SYS_mmap, address, kAreaSize, PROT_NONE, kSparseMapping, -1, 0);
  area.whole = {reinterpret_cast<char*>(start), kAreaSize};
  if (failed(start) || (address != nullptr && area.whole.start != address)) return false;
  sys(SYS_madvise, start, kAreaSize, MADV_NOHUGEPAGE);
  area.watched = snapshot_->add_watched_span();
  return area.watched != nullptr;
}

bool AddressSpace::reserve(Snapshot& snapshot) {
  snapshot_ = &snapshot;
  first_break_ = break_ = reinterpret_cast<char*>(sys(SYS_brk, 0));
  heap_end_ = kept_heap_end_ = page_end(break_);
  return reserve_area(heap_, heap_end_) && reserve_area(mappings_, nullptr) && gaps_.add(mappings_.whole);
}

void AddressSpace::clear(Area& area, Span pages) {
  snapshot_->zero_watched(pages);
  // The snapshot does not yet know the pages that this very case has touched.
  discard(pages.overlap(area.used));
  area.used = area.used.hull(pages);
  *area.watched = area.watched->hull(pages);
}

void AddressSpace::limit_heap(char* end) {
  if (end > heap_end_) protect(Span::between(heap_end_, end), kWritable);
  if (end < heap_end_) protect(Span::between(end, heap_end_), PROT_NONE);
  heap_end_ = end;
}

char* AddressSpace::move_break(char* wanted) {
  if (wanted < first_break_ || wanted > heap_.whole.end()) return break_;
  char* const old_end = page_end(break_);
  char* const new_end = page_end(wanted);
  if (new_end > old_end) {
    if (new_end > heap_end_) limit_heap(new_end);
    clear(heap_, Span::between(old_end, new_end));
  } else if (new_end < old_end) {
    limit_heap(new_end);
    if (heap_.used.size > kMostRetained) discard(Span::between(new_end, old_end));
  }
  return break_ = wanted;
}

char* AddressSpace::map(std::size_t size, int protection) {
  if (size > kAreaSize) return nullptr;
  size = whole_pages(size);
  Span* highest = nullptr;
  for (Span& gap : gaps_) {
    if (gap.size >= size && (highest == nullptr || gap.start > highest->start)) highest = &gap;
  }
  if (highest == nullptr) return nullptr;
  highest->size -= size;
  const Span pages{highest->end(), size};
  if (highest->size == 0) gaps_.remove(*highest);
  protect(pages, kWritable);
  clear(mappings_, pages);
  if (protection != kWritable) protect(pages, protection);
  return pages.start;
}

void AddressSpace::unmap(Span span) {
  Span pages = Span{span.start, whole_pages(span.size)}.overlap(mappings_.whole);
  protect(pages, PROT_NONE);
  if (mappings_.used.size > kMostRetained) discard(pages);
  for (std::size_t i = gaps_.size; i-- > 0;) {
    Span& gap = gaps_.items[i];
    if (gap.start > pages.end() || gap.end() < pages.start) continue;
    pages = pages.hull(gap);
    gaps_.remove(gap);
  }
  // If the list is full, these addresses stay unused until the next case.
  gaps_.add(pages);
}

void AddressSpace::reset() {
  limit_heap(kept_heap_end_);
  break_ = first_break_;
  if (gaps_.size == 0 || gaps_.back().size != kAreaSize) protect(mappings_.used, PROT_NONE);
  gaps_.size = 0;
  gaps_.add(mappings_.whole);
  heap_.used = mappings_.used = {};
}

}  // namespace gavel::warm
