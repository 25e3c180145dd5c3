#pragma once

#include <sys/resource.h>

#include "judge/run/warm/region.hpp"
#include "judge/run/warm/runtime/kernel.hpp"

namespace gavel::warm {

/// What a process has used so far.
struct Resources {
  std::uint64_t cpu_us;
  long faults;
  long peak_kib;

  static Resources of(const rusage& usage) {
    const long seconds = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec;
    return {static_cast<std::uint64_t>(seconds * 1'000'000 + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec),
            usage.ru_minflt + usage.ru_majflt, usage.ru_maxrss};
  }
  Resources since(const Resources& before) const {
    return {cpu_us - before.cpu_us, faults - before.faults, peak_kib};
  }
};

/// `who` is RUSAGE_SELF or RUSAGE_THREAD, which is cheaper and a tick coarser.
Resources resources_used(int who);

/// Moves a descriptor up among the runtime's own, and returns its new number.
int keep_descriptor(long descriptor);

/// Takes cases from the shared region and puts their results there. A case's input and output are real files
/// in memory, so a program may read, seek, map or reopen them as it would in a fresh run.
class Cases {
 public:
  /// The runtime keeps its own descriptors from here on, above those of any program that it serves.
  static constexpr int kOwnDescriptors = 100;

  /// Takes over the descriptors that the process was started with.
  void open();
  /// From now on short inputs are copied into their files through mappings, which saves a system call each.
  void map_inputs();

  /// The file that holds the region. The runtime may use what lies beyond that.
  int region_file() const { return region_file_; }
  bool may_start_processes() const { return region_->may_start_processes; }
  RunMode mode() const { return region_->mode; }
  std::uint64_t cpu_limit_us() const { return region_->cpu_limit_us; }

  /// Waits for the next case and lays out its files. Ends the process when Gavel has no more.
  void begin();
  /// Lets each case append to one output file, which saves emptying it. That is wrong for a program that
  /// seeks in its output, or that opens files for writing, since one of them may be its standard output.
  void append_outputs(bool append) { appending_ = append; }
  bool appends_outputs() const { return appending_; }
  bool first_of_batch() const { return region_->done == 0; }
  /// Whether the case has read from its standard input.
  bool input_was_read() const;
  /// The case's last argument, or null if the program takes none.
  const char* argument() const;

  /// `wrote_files` may be false if the program cannot have written to its working folder.
  void end(Result result, int status, const Resources& used, bool wrote_files);
  /// Tells Gavel that this run mode cannot serve the program, and ends the process.
  [[noreturn]] void give_up();

  /// Makes 0, 1, 2 and the attachments what they were at the start.
  void restore_descriptors() const;
  /// The first descriptor that a program opened itself.
  int first_free_descriptor() const { return static_cast<int>(3 + region_->attachments); }

 private:
  struct File {
    int descriptor;
    std::uint32_t size;
    char* first_page;  ///< Null if it is not mapped.
  };

  void fill(File& file, Piece piece) const;
  bool read_output(int descriptor, std::uint32_t from, Slot& slot);
  /// Removes what a case may leave in the working folder. Returns false if it left anything else.
  bool clean_folder() const;

  Region* region_;
  int region_file_;
  int control_;
  int folder_;
  File input_;
  File named_input_;
  File attachments_[kMostAttachments];
  int output_;
  int errors_;
  std::uint32_t output_used_;
  std::uint64_t batch_cpu_us_;
  bool in_batch_;
  bool appending_;
};

}  // namespace gavel::warm
