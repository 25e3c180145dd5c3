#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "judge/search/duel.hpp"

namespace gavel {

/// An order for one batch of cases. Case `i` of a lane is the same in every search with the same seed.
struct Ticket {
  enum class Kind : std::uint8_t { enumerate, sample, generate };

  std::uint64_t number = 0;
  Kind kind = Kind::sample;
  std::size_t lane = 0;
  std::uint64_t parameter = 0;  ///< The size to sample at, or the index of the generator.
  std::uint64_t first = 0;
  std::size_t count = 0;
  /// A case on which the reference needs longer is left to a more patient lane.
  Duration patience = Duration::max();
};

/// Decides what a stress test tries next. Cheap lanes (enumeration, tiny samples, generators) take turns in a
/// fixed order, so that a search repeats itself. Costly ones share a part of the time, and each larger size
/// opens only once the one before has been afforded.
///
/// A brute force may take a microsecond on one small case and a year on the next. So a lane of small cases is
/// impatient, and once it has had to pass a case over it gets a costly twin that waits longer.
///
/// Not safe for several threads.
class Schedule {
 public:
  /// Samples run from `smallest` to `largest`; both are 0 if there is no description. `limit` is
  /// the most time that a run may take.
  Schedule(std::uint64_t smallest, std::uint64_t largest, std::size_t generators, Duration limit);

  Ticket next();
  void record(const Ticket& ticket, const Bout& bout, Duration took);
  void end_enumeration();

  /// The size from which the reference proved too slow, if it did.
  std::optional<std::uint64_t> too_slow_from() const { return too_slow_from_; }

 private:
  struct Lane {
    Ticket::Kind kind;
    std::uint64_t parameter = 0;
    bool costly = false;
    Duration patience = Duration::max();  ///< On top of what the cheapest cases take.
    bool closed = false;
    bool has_twin = false;
    std::uint64_t issued = 0;
    std::uint64_t done = 0;
    Duration spent{};
    Duration cpu{};

    Duration per_case() const { return done == 0 ? Duration() : spent / static_cast<Duration::rep>(done); }
  };

  std::optional<std::size_t> next_cheap();
  std::optional<std::size_t> next_costly() const;
  /// A lane gets less time for each smaller one that is already too much for the reference now and then.
  int handicap(const Lane& lane) const;
  Duration patience_of(const Lane& lane) const;
  Duration costly_time() const;
  void add_twin(const Ticket& ticket);
  void give_up_from(const Ticket& ticket);

  std::vector<Lane> lanes_;  ///< The samplers, by size; the generators; the enumeration; the twins.
  std::size_t samplers_ = 0;
  std::size_t enumeration_ = 0;
  Duration limit_;
  std::vector<std::size_t> turns_;
  std::size_t turn_ = 0;
  std::uint64_t tickets_ = 0;
  Duration cheap_time_{};
  Duration costly_time_{};
  std::map<std::uint64_t, Clock::time_point> costly_running_;  ///< When each such ticket was issued.
  Duration cheapest_ = Duration::max();
  std::optional<std::uint64_t> too_slow_from_;
};

}  // namespace gavel
