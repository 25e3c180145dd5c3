#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "judge/search/loop/input_source.hpp"

namespace gavel {

/// Up to this size the cost of a case is mostly that of starting the programs.
constexpr std::uint64_t kLargestCheapSize = 40;
constexpr Duration kLeastExtraCpu = std::chrono::milliseconds(10);

/// The CPU time after which a run on a small input is given up. `cheapest` is the least that a case has
/// taken, or the longest duration if none has run.
Duration cap_for_small_cases(Duration cheapest, Duration limit, Duration extra = kLeastExtraCpu);

/// A range of cases from one stream. Case `i` of a stream is the same in every search with the same seed.
struct CaseRange {
  enum class Kind : std::uint8_t { enumerate, sample, generate };

  Kind kind = Kind::sample;
  std::size_t stream = 0;
  std::uint64_t parameter = 0;  ///< The size to sample at, or the index of the generator.
  std::uint64_t first = 0;
};

/// Decides what a stress test tries next. Inputs come from streams: the enumeration, one sampler for each of
/// a series of sizes, and each generator program.
///
/// Cheap streams take turns in a fixed order, so that a search repeats itself. Costly streams share a
/// part of the time, and each larger size is opened only once the one before has proved affordable.
///
/// A brute force may take a microsecond on one small case and a year on the next. So a stream of small cases
/// runs under a short CPU cap. When the reference first exceeds it, a costly stream of the same size is added
/// with a longer cap.
///
/// Not safe for several threads.
class Scheduler {
 public:
  /// Samples run from `smallest` to `largest`; both are 0 if there is no description. `limit` is the most
  /// time that a run may take.
  Scheduler(std::uint64_t smallest, std::uint64_t largest, std::size_t generators, Duration limit);

  /// Sets the batch's count and CPU cap, and says which cases it gets. The costly streams may have had
  /// `costly_share` of the time that the cheap ones have.
  CaseRange next(Batch& batch, double costly_share);
  void record(const Batch& batch, const CaseRange& range, const BatchSummary& summary);
  /// Counts time that another source of cheap inputs has had.
  void add_cheap_time(Duration time) { cheap_time_ += time; }
  void end_enumeration() { streams_[enumeration_].closed = true; }

 private:
  struct Stream {
    CaseRange::Kind kind;
    std::uint64_t parameter = 0;
    bool costly = false;
    Duration extra_cpu = Duration::max();  ///< Its CPU cap is this much more than the cheapest cases need.
    bool closed = false;
    bool exceeded_cap = false;  ///< If so, there is a stream of the same cases with a longer cap.
    std::uint64_t issued = 0;
    std::uint64_t done = 0;
    Duration spent{};
    Duration cpu{};

    Duration per_case() const { return done == 0 ? Duration() : spent / static_cast<Duration::rep>(done); }
  };

  std::optional<std::size_t> next_cheap();
  /// Returns the costly stream whose weighted time would be the lowest after one more case.
  std::optional<std::size_t> next_costly() const;
  /// A stream's share of the time is halved for each smaller one on which the reference has exceeded its cap.
  int share_divisor(const Stream& stream) const;
  Duration cpu_cap_of(const Stream& stream) const;
  std::size_t first_costly_batch() const;
  Duration costly_time() const;
  void add_stream_with_longer_cap(const CaseRange& range, Duration cpu_cap);
  /// Closes the streams with no cap that are at least as large as one on which the reference ran out of time.
  void close_from(const CaseRange& range);

  /// The samplers by size, the generators, the enumeration, and then the streams with longer caps.
  std::vector<Stream> streams_;
  std::size_t samplers_ = 0;
  std::size_t enumeration_ = 0;
  Duration limit_;
  std::vector<std::size_t> turns_;
  std::size_t turn_ = 0;
  Duration cheap_time_{};
  Duration costly_time_{};
  std::map<std::uint64_t, Clock::time_point> costly_running_;  ///< When each such batch was planned.
  Duration cheapest_ = Duration::max();  ///< The least CPU time for a case of any stream.
};

}  // namespace gavel
