#include "judge/run/warm/runtime/snapshot.hpp"

#include <fcntl.h>

namespace gavel::warm {
namespace {

/// A larger mapping is a sanitizer's shadow, which would take seconds to look through.
constexpr std::size_t kLargestMapping = 8192 * kMib;
/// Zeroing this much takes about as long as one system call to give it back.
constexpr std::size_t kAlwaysKept = 32 * kPage;

char* read_address(const char*& text) {
  std::uintptr_t value = 0;
  for (; *text != '-' && *text != ' '; ++text)
    value = value * 16 + (*text <= '9' ? *text - '0' : *text - 'a' + 10);
  ++text;
  return reinterpret_cast<char*>(value);
}

const char* skip_field(const char* text) {
  while (*text != ' ') ++text;
  while (*text == ' ') ++text;
  return text;
}

}  // namespace

template <typename Found>
bool Snapshot::each_resident(Span span, Found found) {
  for (char* chunk = span.start; chunk < span.end(); chunk += sizeof residency_ * kPage) {
    std::size_t pages = (span.end() - chunk) / kPage;
    if (pages > sizeof residency_) pages = sizeof residency_;
    if (failed(sys(SYS_mincore, chunk, pages * kPage, residency_))) return false;
    for (std::size_t page = 0; page < pages;) {
      std::uint64_t eight = 1;
      if (page + 8 <= pages) __builtin_memcpy(&eight, residency_ + page, sizeof eight);
      const std::size_t first = page;
      while (page < pages && (residency_[page] & 1) != 0) ++page;
      if (page == first) {
        page += eight == 0 ? 8 : 1;
      } else if (!found(Span{chunk + first * kPage, (page - first) * kPage})) {
        return false;
      }
    }
  }
  return true;
}

bool Snapshot::add_pages(Span pages, MappingKind kind) {
  if (pages.size == 0) return true;
  if (!kind.anonymous) return saved_.add(pages, kind.may_remap);
  // One touch of a huge page would leave two megabytes to zero after every case.
  sys(SYS_madvise, pages.start, pages.size, MADV_NOHUGEPAGE);
  char* next = pages.start;
  const auto untouched_until = [&](const char* end) {
    return end == next || untouched_.add({next, static_cast<std::size_t>(end - next)});
  };
  return each_resident(pages,
                       [&](Span resident) {
                         const bool added =
                             untouched_until(resident.start) && saved_.add(resident, kind.may_remap);
                         next = resident.end();
                         return added;
                       }) &&
         untouched_until(pages.end());
}

bool Snapshot::add_mapping(Span mapping, MappingKind kind, Span own) {
  if (mapping.size > kLargestMapping) return false;
  if (!mapping.holds(own.start)) return add_pages(mapping, kind);
  // The kernel has joined the runtime's memory with its neighbours.
  return add_pages({mapping.start, static_cast<std::size_t>(own.start - mapping.start)}, kind) &&
         add_pages({own.end(), static_cast<std::size_t>(mapping.end() - own.end())}, kind);
}

bool Snapshot::take(Span own, int file, std::size_t offset) {
  char maps[65536];
  const long list = sys(SYS_open, "/proc/self/maps", O_RDONLY);
  std::size_t size = 0;
  for (long got = 0; (got = sys(SYS_read, list, maps + size, sizeof maps - size)) > 0;) size += got;
  sys(SYS_close, list);
  if (size == 0 || size == sizeof maps) return false;

  for (const char* line = maps; line < maps + size;) {
    char* start = read_address(line);
    const Span mapping{start, static_cast<std::size_t>(read_address(line) - start)};
    const bool writable = line[1] == 'w' && line[3] == 'p';
    const char* inode = skip_field(skip_field(skip_field(line)));
    const bool is_stack = starts_with(skip_field(inode), "[stack]");
    if (is_stack) {
      if (!untouched_.add({start, 0})) return false;
      stack_ = &untouched_.back();
    }
    const MappingKind kind{starts_with(inode, "0 "), !is_stack && line[2] != 'x'};
    if (writable && !add_mapping(mapping, kind, own)) return false;
    while (*line++ != '\n') {
    }
  }

  measuring_need_ = true;
  return stack_ != nullptr && saved_.save(file, offset);
}

void Snapshot::find_touched() {
  while (!failed(sys(SYS_mincore, stack_->start - kPage, kPage, residency_))) {
    *stack_ = {stack_->start - kPage, stack_->size + kPage};
  }
  touched_.size = touched_watched_.size = 0;
  touched_bytes_ = 0;
  bool listed = true;
  for (const Span& span : untouched_) listed = listed && list_touched(span, touched_);
  for (const Span& span : watched_) listed = listed && list_touched(span, touched_watched_);
  if (!listed) return discard_touched();
  if (measuring_need_) needed_bytes_ = touched_bytes_;
  measuring_need_ = false;
}

bool Snapshot::list_touched(Span span, Runs& runs) {
  return each_resident(span, [&](Span run) {
    touched_bytes_ += run.size;
    return runs.add(run);
  });
}

void Snapshot::discard_touched() {
  for (const Span& span : untouched_) discard(span);
  for (Span& span : watched_) {
    discard(span);
    span = {};
  }
  touched_.size = touched_watched_.size = 0;
  touched_bytes_ = 0;
  measuring_need_ = true;
}

void Snapshot::restore(long new_faults, bool new_batch) {
  if (new_faults > 0) {
    find_touched();
    saved_.find_changed();
  }
  // Zeroing a page is about eight times cheaper than faulting it in again, so pages stay while cases need a
  // fair share of them. A new batch may hold much smaller cases.
  if (touched_bytes_ > kAlwaysKept + (new_batch ? 0 : 8 * needed_bytes_)) discard_touched();
  for (const Span& span : touched_) zero_bytes(span.start, span.size);
  saved_.restore();
}

Span* Snapshot::add_watched_span() { return watched_.add({}) ? &watched_.back() : nullptr; }

void Snapshot::zero_watched(Span pages) {
  for (const Span& run : touched_watched_) {
    if (const Span part = run.overlap(pages); part.size > 0) zero_bytes(part.start, part.size);
  }
}

}  // namespace gavel::warm
