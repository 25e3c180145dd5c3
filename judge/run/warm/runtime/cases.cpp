#include "judge/run/warm/runtime/cases.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace gavel::warm {
namespace {

/// After this much CPU time a batch is cut short, so that Gavel can report progress and stop in time.
constexpr std::uint64_t kLongestBatchUs = 50'000;

/// The stack may grow as far as the memory limit, which Gavel has raised to make room for the runtime.
void limit_stack_as_in_fresh_run() {
  rlimit stack{};
  sys(SYS_getrlimit, RLIMIT_STACK, &stack);
  // At the hard limit, it is what Gavel inherited, in a fresh run too.
  if (stack.rlim_cur == stack.rlim_max) return;
  stack.rlim_cur -= kRuntimeMemory;
  sys(SYS_setrlimit, RLIMIT_STACK, &stack);
}

}  // namespace

int keep_descriptor(long descriptor) {
  const long kept = sys(SYS_fcntl, descriptor, F_DUPFD, Cases::kOwnDescriptors);
  if (failed(kept)) quit();
  sys(SYS_close, descriptor);
  // This spares each read the work of noting its time.
  sys(SYS_fcntl, kept, F_SETFL, sys(SYS_fcntl, kept, F_GETFL) | O_NOATIME);
  return static_cast<int>(kept);
}

void Cases::open() {
  region_ = reinterpret_cast<Region*>(map_own(sizeof(Region), kRegionDescriptor));
  region_file_ = keep_descriptor(kRegionDescriptor);
  control_ = keep_descriptor(kControlDescriptor);
  input_.descriptor = keep_descriptor(STDIN_FILENO);
  output_ = keep_descriptor(STDOUT_FILENO);
  for (std::uint32_t i = 0; i < region_->attachments; ++i)
    attachments_[i].descriptor = keep_descriptor(kControlDescriptor + 1 + i);
  // A message that matters is seen when its case is confirmed by a fresh run.
  errors_ = keep_descriptor(sys(SYS_open, "/dev/null", O_WRONLY));
  folder_ = keep_descriptor(sys(SYS_open, ".", O_RDONLY | O_DIRECTORY));
  if (region_->input_file[0] != '\0') {
    named_input_.descriptor =
        keep_descriptor(sys(SYS_open, region_->input_file.data(), O_RDWR | O_CREAT, 0644));
  }
  restore_descriptors();
  limit_stack_as_in_fresh_run();
}

void Cases::map_inputs() {
  input_.first_page = map_own(kPage, input_.descriptor);
  for (std::uint32_t i = 0; i < region_->attachments; ++i)
    attachments_[i].first_page = map_own(kPage, attachments_[i].descriptor);
}

void Cases::restore_descriptors() const {
  sys(SYS_dup2, input_.descriptor, STDIN_FILENO);
  sys(SYS_dup2, output_, STDOUT_FILENO);
  sys(SYS_dup2, errors_, STDERR_FILENO);
  for (std::uint32_t i = 0; i < region_->attachments; ++i) sys(SYS_dup2, attachments_[i].descriptor, 3 + i);
}

void Cases::fill(File& file, Piece piece) const {
  const char* bytes = &region_->inputs[piece.offset];
  const bool is_mapped = file.first_page != nullptr && piece.size <= kPage;
  if (!is_mapped && sys(SYS_pwrite64, file.descriptor, bytes, piece.size, 0) != piece.size) quit();
  if (piece.size < file.size || (is_mapped && piece.size > file.size))
    sys(SYS_ftruncate, file.descriptor, piece.size);
  if (is_mapped) copy_bytes(file.first_page, bytes, piece.size);
  file.size = piece.size;
}

void Cases::begin() {
  if (!in_batch_) {
    char go = 0;
    if (sys(SYS_read, control_, &go, 1) != 1) quit();
    in_batch_ = true;
    output_used_ = 0;
    batch_cpu_us_ = 0;
  }
  const Slot& slot = region_->slots[region_->done];
  fill(input_, slot.input);
  sys(SYS_lseek, input_.descriptor, 0, SEEK_SET);
  if (named_input_.descriptor != 0) fill(named_input_, slot.input);
  for (std::uint32_t i = 0; i < region_->attachments; ++i) fill(attachments_[i], slot.attachments[i]);
  if (appending_ && !first_of_batch()) return;
  sys(SYS_ftruncate, output_, 0);
  sys(SYS_lseek, output_, 0, SEEK_SET);
}

bool Cases::input_was_read() const { return sys(SYS_lseek, input_.descriptor, 0, SEEK_CUR) != 0; }

const char* Cases::argument() const {
  return region_->takes_argument ? &region_->inputs[region_->slots[region_->done].argument.offset] : nullptr;
}

bool Cases::read_output(int descriptor, std::uint32_t from, Slot& slot) {
  const std::size_t room = kOutputRoom - output_used_;
  const long size = sys(SYS_pread64, descriptor, &region_->outputs[output_used_], room, from);
  slot.output = {output_used_, static_cast<std::uint32_t>(size)};
  return size >= 0 && static_cast<std::size_t>(size) < room;
}

bool Cases::clean_folder() const {
  alignas(dirent64) char entries[1024];
  sys(SYS_lseek, folder_, 0, SEEK_SET);
  const long size = sys(SYS_getdents64, folder_, entries, sizeof entries);
  int count = 0;
  for (long at = 0; at < size;) {
    const auto& entry = *reinterpret_cast<const dirent64*>(entries + at);
    at += entry.d_reclen;
    // Only a checker has attachments. Its files hold messages, which are read when a fresh run confirms a
    // case.
    const bool is_message = region_->attachments > 0 && entry.d_type == DT_REG;
    if (!is_message || failed(sys(SYS_unlinkat, folder_, entry.d_name, 0))) ++count;
  }
  const bool listed_all = static_cast<std::size_t>(size) + sizeof(dirent64) <= sizeof entries;
  return listed_all && count == (named_input_.descriptor != 0 ? 3 : 2);
}

void Cases::end(Result result, int status, const Resources& used, bool wrote_files) {
  Slot& slot = region_->slots[region_->done];
  const char* name = region_->output_file.data();
  const long file = wrote_files && *name != '\0' ? sys(SYS_openat, folder_, name, O_RDONLY) : -1;
  const bool whole =
      read_output(file >= 0 ? static_cast<int>(file) : output_, appending_ ? output_used_ : 0, slot);
  if (file >= 0) {
    sys(SYS_close, file);
    sys(SYS_unlinkat, folder_, name, 0);
  }
  if (result == Result::exited && !whole) result = Result::crashed;
  if (wrote_files && !clean_folder()) result = Result::unsupported;

  slot.result = result;
  slot.status = static_cast<std::uint8_t>(status);
  slot.cpu_us = static_cast<std::uint32_t>(used.cpu_us);
  slot.peak_kib = static_cast<std::uint32_t>(used.peak_kib);
  output_used_ += slot.output.size;
  batch_cpu_us_ += used.cpu_us;
  in_batch_ = ++region_->done < region_->count && result == Result::exited &&
              output_used_ < kOutputRoom / 2 && batch_cpu_us_ < kLongestBatchUs;
  if (!in_batch_) sys(SYS_write, control_, "", 1);
}

void Cases::give_up() {
  if (!in_batch_) begin();
  end(Result::unsupported, 0, {}, false);
  quit();
}

Resources resources_used(int who) {
  rusage usage;
  sys(SYS_getrusage, who, &usage);
  return Resources::of(usage);
}

}  // namespace gavel::warm
