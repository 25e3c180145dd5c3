#include "judge/search/search.hpp"

#include <map>
#include <set>
#include <thread>

#include "judge/search/case_source.hpp"
#include "judge/search/timekeeper.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

/// Without a description nothing can be shrunk, so the search goes on this much longer for a smaller failure.
constexpr Duration kMomentMore = 500ms;
constexpr std::uint64_t kTicketsMore = 16;

/// A generator that is seeded by the clock makes one input a second.
constexpr std::size_t kEnoughDifferent = 1000;
constexpr std::uint64_t kMostRepeats = 20;

/// What the threads of one search share.
class Search {
 public:
  Search(Arena& arena, std::deque<Engine>& generators, const SearchOptions& options)
      : arena_(arena),
        generators_(generators),
        options_(options),
        time_(options.time),
        schedule_(schedule_for(arena, options.largest)) {
    if (arena.prepared.problem.input) enumerator_.emplace(*arena.prepared.problem.input);
  }

  /// Returns nullopt if a program proved to run differently warm, so that the search must be repeated.
  std::optional<SearchResult> run() {
    {
      const std::jthread timer = keep_time(options_.progress, [&] { return look_at_clock(); });
      parallel_for(options_.jobs, options_.jobs, [&](std::size_t /*job*/) {
        try {
          work();
        } catch (...) {
          const std::scoped_lock lock(mutex_);
          stop_after(std::nullopt);
          throw;
        }
      });
    }
    if (!result_.finding && doubts() != doubts_) return std::nullopt;
    result_.too_slow_from = schedule_.too_slow_from();
    if (different_.size() < kEnoughDifferent && kMostRepeats * different_.size() < generated_)
      result_.few_generated = different_.size();
    if (enumerator_) result_.enumerated = enumerator_->finished(enumerated());
    return std::move(result_);
  }

 private:
  static Schedule schedule_for(const Arena& arena, std::uint64_t largest) {
    const Problem& problem = arena.prepared.problem;
    const Duration limit = (arena.reference ? *arena.reference : arena.solution).job().limits.cpu;
    if (!problem.input) return {0, 0, problem.stress.size(), limit};
    const input::Sampler sampler(*problem.input);
    largest =
        std::clamp<std::uint64_t>(sampler.largest_size(), 1, std::max(largest, sampler.smallest_size()));
    return {sampler.smallest_size(), largest, problem.stress.size(), limit};
  }

  unsigned doubts() const {
    unsigned sum = arena_.doubts();
    for (const Engine& generator : generators_) sum += generator.doubts();
    return sum;
  }

  double look_at_clock() {
    const std::scoped_lock lock(mutex_);
    if (since(start_) >= time_) stop_after(std::nullopt);
    return std::max(seconds(since(start_)) / seconds(options_.time),
                    static_cast<double>(result_.cases) / static_cast<double>(options_.cases));
  }

  /// Issues no ticket after `last`, and stops those that are running. Nullopt stops them all.
  void stop_after(std::optional<std::uint64_t> last) {
    end_ = std::min(end_, last ? *last + 1 : 0);
    for (auto& [number, stop] : running_) {
      if (number >= end_) stop.request_stop();
    }
  }

  /// How many of the enumerated inputs, from the first on, are known to pass.
  std::uint64_t enumerated() const { return unproven_.empty() ? listed_ : unproven_.begin()->second; }

  /// Cases are counted out as tickets are issued, and those that come to nothing are given back.
  std::optional<Ticket> take_ticket(InputBatch& batch, std::stop_token& stop) {
    const std::scoped_lock lock(mutex_);
    if (doubts() != doubts_ && !result_.finding) stop_after(std::nullopt);
    if (promised_ >= options_.cases || (options_.stop_when_exhausted && exhausted_)) return std::nullopt;
    Ticket ticket = schedule_.next();
    if (ticket.number >= end_) return std::nullopt;
    ticket.count = std::min<std::uint64_t>(ticket.count, options_.cases - promised_);
    promised_ += ticket.count;
    stop = running_[ticket.number].get_token();
    batch.clear();
    if (ticket.kind == Ticket::Kind::enumerate) enumerate(ticket, batch);
    return ticket;
  }

  void enumerate(const Ticket& ticket, InputBatch& batch) {
    unproven_[ticket.number] = listed_;
    auto step = input::Enumerator::Step::kInput;
    while (batch.size() < ticket.count && !batch.full() &&
           (step = enumerator_->next(batch.text())) == input::Enumerator::Step::kInput) {
      batch.close();
    }
    listed_ += batch.size();
    if (step != input::Enumerator::Step::kDone) return;
    schedule_.end_enumeration();
    exhausted_ = enumerator_->finished().exhaustive && result_.dropped == 0;
  }

  void work() {
    Duel duel(arena_);
    CaseSource source(arena_.prepared, generators_, options_.seed);
    InputBatch batch;
    std::stop_token stop;
    while (const auto ticket = take_ticket(batch, stop)) {
      const Clock::time_point start = Clock::now();
      Bout total;
      std::size_t made = ticket->kind == Ticket::Kind::enumerate ? ticket->count : 0;
      bool go_on = true;
      do {
        if (made < ticket->count) made = source.fill(*ticket, made, batch, stop);
        go_on = try_batch(*ticket, batch.inputs(), duel, total, stop);
        batch.clear();
      } while (go_on && made < ticket->count);

      const std::scoped_lock lock(mutex_);
      running_.erase(ticket->number);
      if (go_on && !total.too_slow) unproven_.erase(ticket->number);
      promised_ -= ticket->count - total.compared;
      barren_ = total.compared == 0 ? barren_ + ticket->count : 0;
      if (barren_ > kMostBarren) stop_after(std::nullopt);
      schedule_.record(*ticket, total, since(start));
    }
  }

  /// Returns false if the rest of the ticket is not worth trying.
  bool try_batch(const Ticket& ticket, std::span<const std::string_view> inputs, Duel& duel, Bout& total,
                 const std::stop_token& stop) {
    while (!inputs.empty()) {
      const Bout bout = duel.run(inputs, ticket.patience, stop);
      const std::span<const std::string_view> used = inputs.first(bout.used);
      inputs = inputs.subspan(bout.used);
      total.used += bout.used;
      total.compared += bout.compared;
      total.cpu += bout.cpu;
      total.too_slow |= bout.too_slow;
      count(ticket, bout, bout.too_slow ? used.first(used.size() - 1) : used);
      if (bout.fault && improves(ticket, used.back())) {
        if (auto finding = duel.confirm(used.back())) keep(ticket, std::move(*finding));
      }
      const bool settled = bout.fault && enumerator_ && !improves(ticket, {});
      if (settled || stop.stop_requested() || bout.too_slow) return false;
    }
    return !stop.stop_requested();
  }

  void count(const Ticket& ticket, const Bout& bout, std::span<const std::string_view> inputs) {
    const std::scoped_lock lock(mutex_);
    result_.cases += bout.compared;
    result_.dropped += bout.too_slow && ticket.patience == Duration::max() ? 1 : 0;
    for (const std::string_view input : inputs) {
      result_.largest_input = std::max(result_.largest_input, input.size());
      if (ticket.kind != Ticket::Kind::generate || different_.size() == kEnoughDifferent) continue;
      ++generated_;
      different_.insert(std::hash<std::string_view>()(input));
    }
  }

  /// The earliest ticket wins, so that the finding does not depend on timing; if nothing can be shrunk, the
  /// shortest input does.
  bool is_better(const Ticket& ticket, std::string_view input) const {
    if (!result_.finding) return true;
    if (enumerator_) return ticket.number < found_by_;
    return std::pair(input.size(), ticket.number) < std::pair(result_.finding->input.size(), found_by_);
  }

  bool improves(const Ticket& ticket, std::string_view input) {
    const std::scoped_lock lock(mutex_);
    return is_better(ticket, input);
  }

  void keep(const Ticket& ticket, Finding finding) {
    const std::scoped_lock lock(mutex_);
    if (!is_better(ticket, finding.input)) return;
    if (!result_.finding) time_ = since(start_) + kMomentMore;
    result_.finding = std::move(finding);
    found_by_ = ticket.number;
    stop_after(ticket.number + (enumerator_ ? 0 : kTicketsMore));
  }

  /// After this many cases in a row that the validator programs refuse, there is no point in going on.
  static constexpr std::uint64_t kMostBarren = 1'000'000;

  Arena& arena_;
  std::deque<Engine>& generators_;
  const SearchOptions& options_;
  const Clock::time_point start_ = Clock::now();
  const unsigned doubts_ = doubts();

  std::mutex mutex_;
  Duration time_;
  Schedule schedule_;
  std::map<std::uint64_t, std::stop_source> running_;
  std::uint64_t end_ = UINT64_MAX;
  std::uint64_t promised_ = 0;
  std::uint64_t barren_ = 0;
  std::optional<input::Enumerator> enumerator_;
  std::uint64_t listed_ = 0;
  std::map<std::uint64_t, std::uint64_t>
      unproven_;  ///< For enumerating tickets that have not passed, their first input.
  bool exhausted_ = false;
  std::uint64_t found_by_ = 0;
  std::uint64_t generated_ = 0;
  std::set<std::size_t> different_;  ///< The hashes of the generated inputs, until there are enough.
  SearchResult result_;
};

}  // namespace

SearchResult search(Arena& arena, const SearchOptions& options) {
  const PreparedProblem& prepared = arena.prepared;
  if (!prepared.problem.input && prepared.problem.stress.empty()) {
    throw UserError({}, "there is nothing to make inputs from",
                    "describe them with --input, or give a generator with --gen");
  }
  std::deque<Engine> generators;
  for (const GeneratorCall& call : prepared.problem.stress) {
    Job job = prepared.warm_tool_job(call.source);
    job.add_arguments(call.arguments);
    job.takes_argument = true;
    generators.emplace_back(prepared.runtime.runner, std::move(job));
  }
  const Clock::time_point start = Clock::now();
  while (true) {
    // A repeated search gets its whole time again, since what passed before no longer counts.
    if (auto result = Search(arena, generators, options).run()) {
      result->time = since(start);
      return std::move(*result);
    }
  }
}

}  // namespace gavel
