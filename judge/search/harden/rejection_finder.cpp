#include "judge/search/harden/rejection_finder.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "judge/search/compare/quick_trials.hpp"
#include "judge/search/hack/thresholds.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

/// The best candidates are as many as take the reference this long, within these bounds.
constexpr Duration kTimeForBest = 25ms;
constexpr std::size_t kFewestBest = 60;
constexpr std::size_t kMostBest = 600;
/// A program that this many candidates reject in each region is easy to catch, and is not run on more.
constexpr std::size_t kEnoughRejections = 5;
constexpr std::size_t kMostLargeForMutant = 6;
constexpr Duration kLeastTimeToHang = 40ms;
constexpr int kSlowdownOfHanging = 10;

Trial trial_of(const TestCandidate& candidate) {
  return {Blob::borrowed(candidate.entry->input), Blob::borrowed(candidate.entry->answer)};
}

}  // namespace

void RejectionFinder::CandidateList::add(TestCandidate& candidate) {
  candidates.push_back(&candidate);
  trials.push_back(trial_of(candidate));
}

RejectionFinder::RejectionFinder(const PreparedProblem& prepared, const Program& reference,
                                 CandidatePool& pool)
    : prepared_(prepared), reference_(reference), pool_(pool) {
  std::vector<Duration> times;
  std::map<const TestCandidate*, std::size_t> ranks;
  std::vector<TestCandidate*> ranked;
  for (TestCandidate& candidate : pool.candidates()) {
    ranked.push_back(&candidate);
    ranks[&candidate] = candidate.exists ? 0 : SIZE_MAX;
    if (!candidate.exists) times.push_back(candidate.entry->cpu);
  }
  std::ranges::sort(times);
  const Duration usual = std::max<Duration>(times.empty() ? 1ms : times[times.size() / 2], 20us);
  const Duration quick = 2 * usual + 3ms;
  hangs_after_ = kLeastTimeToHang + kSlowdownOfHanging * quick;
  std::size_t rank = 0;
  for (const ChosenTest& test : pool.choose(kMostBest).tests) ranks[test.candidate] = ++rank;
  std::ranges::stable_sort(ranked, {}, [&](const TestCandidate* candidate) { return ranks[candidate]; });
  const std::size_t best = std::clamp<std::size_t>(kTimeForBest / usual, kFewestBest, kMostBest);
  for (TestCandidate* candidate : ranked) {
    const bool small = !candidate->is_large() && candidate->entry->cpu <= quick;
    (!small ? large_ : best_.trials.size() < best ? best_ : rest_).add(*candidate);
  }
}

void RejectionFinder::note_rejection(TestCandidate& candidate, WrongProgram& wrong) {
  const std::scoped_lock lock(mutex_);
  candidate.rejections.push_back(wrong.feature);
  wrong.rejected = true;
}

bool RejectionFinder::rejects(const TestCandidate& candidate, const WrongProgram& wrong) const {
  Job job = prepared_.solution_job(wrong.program, prepared_.problem.limits);
  const Duration limit = job.limits.cpu;
  if (wrong.is_mutant())
    job.limits.cpu = std::min(limit, hangs_after_ + kSlowdownOfHanging * candidate.entry->cpu);
  const Verdict verdict = judge_fresh(prepared_.checker(), job, trial_of(candidate)).verdict;
  return is_rejection(verdict) &&
         (verdict != Verdict::TLE || job.limits.cpu == limit || !candidate.is_large());
}

void RejectionFinder::try_small(const CandidateList& list, WrongProgram& wrong, std::size_t enough,
                                Clock::time_point deadline) {
  Engine engine(prepared_.runtime.runner,
                prepared_.warm_solution_job(wrong.program, prepared_.problem.limits), Engine::Audit::no);
  std::size_t rejections = 0;
  const auto note = [&](std::size_t at, const Judgement& judgement) {
    TestCandidate& candidate = *list.candidates[at];
    // A run that was cut short says nothing of a listed solution, which may be slow and still within the
    // limit.
    const bool hangs = judgement.verdict == Verdict::TLE;
    if (is_rejection(judgement.verdict) && (!hangs || wrong.is_mutant() || rejects(candidate, wrong)))
      note_rejection(candidate, wrong);
    return !hangs && ++rejections < enough;
  };
  run_quickly(prepared_.checker(), engine, list.trials, hangs_after_, note, deadline);
}

void RejectionFinder::try_best(WrongProgram& wrong, Clock::time_point deadline) {
  try_small(best_, wrong, kEnoughRejections * pool_.regions.size(), deadline);
}

void RejectionFinder::try_rest(WrongProgram& wrong, Clock::time_point deadline) {
  try_small(rest_, wrong, kEnoughRejections, Clock::now() + (deadline - Clock::now()) / 2);
  const std::size_t count =
      std::min(large_.candidates.size(), wrong.is_mutant() ? kMostLargeForMutant : SIZE_MAX);
  for (std::size_t at = 0; at < count && !wrong.rejected && Clock::now() < deadline; ++at) {
    if (rejects(*large_.candidates[at], wrong)) note_rejection(*large_.candidates[at], wrong);
  }
}

void RejectionFinder::search(WrongProgram& wrong, Duration time, std::uint64_t seed) {
  StressTarget target(prepared_, wrong.program, &reference_, pool_.regions.back().description);
  // A listed solution has branches of its own to learn from, whereas a mutant has those of the reference.
  std::optional<Learner> own;
  if (!wrong.is_mutant())
    own.emplace(prepared_, *target.description, std::array<const Program*, 2>{&wrong.program, &reference_}, 2,
                Corpus::Use::search, 0s);
  HackSearchResult found =
      hack_search(target, thresholds_in(wrong.program, &reference_), time,
                  {.seed = seed, .probes_checker = false, .learner = own ? &*own : &pool_.learner()});
  if (!found.finding || found.finding->fault.side != Fault::Side::solution || !found.finding->used_reference)
    return;
  Finding& finding = *found.finding;
  TestCandidate* candidate =
      pool_.add({std::move(finding.input), std::move(finding.expected), finding.reference_cpu, found.seeded});
  if (candidate != nullptr) note_rejection(*candidate, wrong);
}

std::optional<Finding> RejectionFinder::disagreement_of(const Program& right,
                                                        Clock::time_point deadline) const {
  constexpr int kMostTimeOuts = 3;
  Engine engine(prepared_.runtime.runner, prepared_.warm_solution_job(right, prepared_.problem.limits));
  std::optional<std::size_t> shortest;
  int time_outs = 0;
  const auto note = [&](std::size_t at, const Judgement& judgement) {
    if (judgement.verdict == Verdict::WA &&
        (!shortest || best_.trials[at].input.size() < best_.trials[*shortest].input.size()))
      shortest = at;
    return judgement.verdict != Verdict::TLE || ++time_outs < kMostTimeOuts;
  };
  run_quickly(prepared_.checker(), engine, best_.trials, 4 * hangs_after_, note, deadline);
  if (!shortest) return std::nullopt;
  return StressTarget(prepared_, right, &reference_, prepared_.problem.input)
      .compare(best_.trials[*shortest].input.view())
      .finding;
}

}  // namespace gavel
