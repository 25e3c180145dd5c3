#include "judge/search/harden/candidate_pool.hpp"

#include <algorithm>
#include <array>

#include "checkers/tokens.hpp"
#include "generators/input/sample/narrowing.hpp"
#include "generators/input/sample/sampler.hpp"
#include "generators/input/vary/case_packing.hpp"
#include "judge/grading/validation.hpp"
#include "judge/search/stress/stress_search.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

/// Inputs of up to this many values are found by sampling and learning, and larger ones as recipes or by
/// growth.
constexpr std::uint64_t kLargestSampled = 2000;
constexpr double kShareOfSmall = 0.6;
/// One test in this many is plainly random, at these sizes.
constexpr std::size_t kShareOfTypical = 7;
constexpr std::array<std::uint64_t, 7> kTypicalSizes{UINT64_MAX, 10, 100, 5, 30, 1000, UINT64_MAX};
constexpr std::size_t kMostCasesInPack = 3000;
constexpr Bytes kLongestPack = kib(200);
constexpr Bytes kLongestPackedCase = kib(2);

input::Description with_one_case(const input::Description& description) {
  return input::narrowed(description, {{{input::case_count(description.grammar())->text, "1"}}});
}

/// The tokens of an answer, but for those such as "#3:" that number a case.
std::vector<std::string_view> tokens_without_labels(std::string_view answer) {
  std::vector<std::string_view> tokens;
  for (TokenReader reader(answer); reader.skip_space();) {
    const std::string_view token = reader.next();
    if (!token.starts_with('#') && !token.ends_with(':')) tokens.push_back(token);
  }
  return tokens;
}

}  // namespace

std::vector<Region> regions_of(const Problem& problem) {
  std::vector<Region> regions;
  const input::Description& whole = *problem.input;
  bool needs_whole = false;
  for (const Group& group : problem.scoring.groups) {
    if (group.listed) continue;
    needs_whole |= !group.where;
    if (group.where)
      regions.push_back(
          {group.name, input::parse(whole.text() + "\nrequire " + group.where_text + "\n", group.place)});
  }
  if (needs_whole || regions.empty()) regions.push_back({"", whole});
  return regions;
}

CandidatePool::CandidatePool(const PreparedProblem& prepared, std::span<const Program* const> programs,
                             std::size_t right, std::size_t most)
    : regions(regions_of(prepared.problem)), most_(most), prepared_(prepared), reference_(*programs[0]) {
  // The later learners find the traced builds in the cache.
  while (learners_.size() < regions.size())
    traced =
        learners_.emplace_back(prepared, *prepared.problem.input, programs, right, Corpus::Use::tests, 0s)
            .wait_for_builds();
  packs_cases_ = has_independent_cases();
  if (!prepared.problem.tests.empty()) add_existing_tests();
}

void CandidatePool::add_existing_tests() {
  const std::vector<Test>& tests = prepared_.test_set().tests;
  std::vector<CorpusEntry> entries(tests.size());
  prepared_.runtime.cores.for_each(tests.size(), [&](std::size_t index) {
    const Trial trial = prepared_.trial(tests[index]);
    if (input::validate(*prepared_.problem.input, trial.input.view(), "")) return;
    CorpusEntry& entry =
        entries[index] = {std::string(trial.input.view()), std::string(trial.answer.value_or(Blob()).view())};
    if (const auto* sampled = std::get_if<SampledInput>(&tests[index].spec->input))
      entry.features.push_back(shape_feature(sampled->recipe.text()));
    Rater(learner()).describe({&entry, 1});
  });
  for (CorpusEntry& entry : entries) {
    if (!entry.features.empty()) add_described(std::make_shared<const CorpusEntry>(std::move(entry)), true);
  }
}

TestCandidate* CandidatePool::add_described(SharedEntry entry, bool exists) {
  TestCandidate candidate{.entry = std::move(entry), .exists = exists};
  const std::string& input = candidate.entry->input;
  for (std::size_t region = 0; region < regions.size(); ++region) {
    if (regions[region].group.empty() || !input::validate(regions[region].description, input, ""))
      candidate.regions.push_back(region);
  }
  const Hash hash = hash_of(input);
  const std::scoped_lock lock(mutex_);
  if (candidate.regions.empty() || !hashes_.insert(hash).second) return nullptr;
  return &candidates_.emplace_back(std::move(candidate));
}

TestCandidate* CandidatePool::add(CorpusEntry entry) {
  Rater(learner()).describe({&entry, 1});
  return add_described(std::make_shared<const CorpusEntry>(std::move(entry)));
}

std::optional<CandidatePool::Answer> CandidatePool::answer_to(std::string_view input) const {
  const Job job = prepared_.solution_job(reference_, prepared_.problem.limits);
  const Attempt attempt = prepared_.checker().run_reference(job, {Blob::borrowed(input)});
  require_sound_machine(attempt.run, job.limits);
  if (attempt.judgement.verdict != Verdict::AC) return std::nullopt;
  return Answer{std::string(prepared_.checker().answer_of(attempt).value_or(Blob()).view()), attempt.run.cpu};
}

bool CandidatePool::has_independent_cases() const {
  constexpr std::uint64_t kSamples = 4;
  const input::Description& description = *prepared_.problem.input;
  const input::Field* count = input::case_count(description.grammar());
  if (count == nullptr || prepared_.problem.is_interactive_or_multi_pass()) return false;
  const input::Range counts = input::FieldRoles(description.grammar()).hull(*count);
  if (counts.low > 1 || counts.high < 2) return false;
  input::Sampler sampler(with_one_case(description));
  std::vector<std::string> cases;
  std::string answers;
  // Each case stands twice, which shows a list whose rows are answered by what came before them.
  for (std::uint64_t index = 0; index < std::min<input::Int>(2 * kSamples, counts.high); ++index) {
    if (!sampler.append(cases.emplace_back(), index / 2, sampler.smallest_size() + 4)) return false;
    answers += answer_to(cases.back()).value_or(Answer()).text + "\n";
  }
  const std::string pack = input::packed(std::vector<std::string_view>(cases.begin(), cases.end()));
  if (input::validate(description, pack, "") || is_blank(answers)) return false;
  return tokens_without_labels(answer_to(pack).value_or(Answer()).text) == tokens_without_labels(answers);
}

bool CandidatePool::note_result(const SearchTotals& searched, std::optional<Finding> finding,
                                SearchOptions& options) {
  totals.add(searched);
  if (!finding) return false;
  if (!fault) fault = std::move(finding);
  options.overlooks = Overlooks::everything;
  ++options.seed;
  return true;
}

void CandidatePool::explore_small(std::size_t region, Duration time, SearchOptions options) {
  const input::Description& description = regions[region].description;
  StressTarget target(prepared_, reference_, nullptr,
                      packs_cases_ ? with_one_case(description) : description);
  options.deadline = deadline_after(time);
  StressSearchResult found;
  do {
    found = stress_search(target, options, kLargestSampled);
  } while (note_result(found.totals, std::move(found.finding), options));
}

void CandidatePool::explore_large(std::size_t region, Duration time, SearchOptions options) {
  StressTarget target(prepared_, reference_, nullptr, regions[region].description);
  options.deadline = deadline_after(time);
  try {
    LargeInputSource source(target, WorstCaseScheduler(target, options.seed, {}, options.deadline), options);
    SearchResult found;
    do {
      found = run_search(target, source, options);
    } while (note_result(found.totals, std::move(found.finding), options) || found.invalidated);
  } catch (const input::Stopped&) {
    // The time ran out before one large input was made, which the totals show.
  }
}

/// A reference need not look at all of its input, and then nothing that it does leads to the inputs on which
/// other programs go wrong most often: ordinary ones.
void CandidatePool::add_typical(std::size_t region, std::uint64_t seed, Clock::time_point deadline) {
  const input::Description& description = regions[region].description;
  const input::RecipeSpace space(description);
  if (space.variable().empty()) return;
  const std::size_t count = std::min<std::size_t>(region + 1 == regions.size() ? kTypicalSizes.size() : 1,
                                                  (most_ + 3) / kShareOfTypical);
  prepared_.runtime.cores.for_each(count, [&](std::size_t index) {
    const SampledInput sampled{
        space.at_size(input::full_size(description), std::max(kTypicalSizes[index], space.smallest())),
        (seed + index) % 1'000'000};
    const std::optional<std::string> text = make_input(prepared_, description, sampled, deadline);
    if (!text || ask_validators(prepared_, Blob::borrowed(*text), "a random test")) return;
    if (const std::optional<Answer> answer = answer_to(*text))
      add({*text, answer->text, answer->cpu, sampled, {{Feature::Kind::typical, 0, index}}});
  });
}

void CandidatePool::explore(Duration all_time, const SearchOptions& options) {
  const auto others = static_cast<Duration::rep>(regions.size() - 1);
  for (std::size_t region = 0; region < regions.size(); ++region) {
    // The last region is as a rule the widest, and it gets as much time as all the others.
    const Duration time = others == 0                    ? all_time
                          : region + 1 == regions.size() ? all_time / 2
                                                         : all_time / 2 / others;
    SearchOptions own = options;
    own.learner = &learners_[region];
    own.probes_checker = false;
    add_typical(region, options.seed, deadline_after(time));
    const bool has_large =
        packs_cases_ || input::Sampler(regions[region].description).largest_size() > kLargestSampled;
    explore_small(region, has_large ? scaled(time, kShareOfSmall) : scaled(time, (1 + kShareOfSmall) / 2),
                  own);
    if (fault) own.overlooks = Overlooks::everything;
    if (has_large) explore_large(region, scaled(time, 1 - kShareOfSmall), own);
    for (Rater rater(learners_[region]); learners_[region].has_unrated();) rater.rate_some();
    for (SharedEntry& entry : learners_[region].corpus.entries()) add_described(std::move(entry));
  }
}

TestChoice CandidatePool::choose(std::size_t most) const {
  std::vector<const TestCandidate*> all(candidates_.size());
  std::ranges::transform(candidates_, all.begin(), [](const TestCandidate& candidate) { return &candidate; });
  return select_tests(all, most);
}

void CandidatePool::add_packs() {
  if (!packs_cases_) return;
  std::vector<const TestCandidate*> ranked;
  for (const ChosenTest& test : choose(SIZE_MAX).tests) ranked.push_back(test.candidate);
  const std::set<const TestCandidate*> is_ranked(ranked.begin(), ranked.end());
  for (const TestCandidate& candidate : candidates_) {
    if (!candidate.exists && !is_ranked.contains(&candidate)) ranked.push_back(&candidate);
  }
  for (std::size_t region = 0; region < regions.size(); ++region) {
    std::vector<const TestCandidate*> cases = ranked;
    std::erase_if(cases, [&](const TestCandidate* one) {
      return one->entry->input.size() > kLongestPackedCase.count || !one->entry->input.starts_with("1\n") ||
             std::ranges::count(one->regions, region) == 0;
    });
    std::span<const TestCandidate* const> left = cases;
    for (std::size_t packs = 0; packs < most_ && left.size() > 1 && add_pack(left, region);) ++packs;
  }
}

/// Packs as many of the first cases as the bounds allow, and takes them out of `cases`.
bool CandidatePool::add_pack(std::span<const TestCandidate* const>& cases, std::size_t region) {
  std::vector<std::string_view> inputs;
  std::size_t bytes = 0;
  Duration cpu{};
  for (const TestCandidate* one : cases.first(std::min(cases.size(), kMostCasesInPack))) {
    bytes += one->entry->input.size();
    cpu += one->entry->cpu;
    if (!inputs.empty() && (bytes > kLongestPack.count || cpu > prepared_.problem.limits.cpu / 2)) break;
    inputs.push_back(one->entry->input);
  }
  std::size_t count = 1;
  for (std::size_t too_many = inputs.size() + 1; count + 1 < too_many;) {
    const std::size_t middle =
        count == 1 && too_many > inputs.size() ? inputs.size() : (count + too_many) / 2;
    (input::validate(regions[region].description, input::packed(std::span(inputs).first(middle)), "")
         ? too_many
         : count) = middle;
  }
  CorpusEntry entry{input::packed(std::span(inputs).first(count))};
  const std::span<const TestCandidate* const> parts = cases.first(count);
  cases = cases.subspan(count);
  if (ask_validators(prepared_, Blob::borrowed(entry.input), "a packed test")) return false;
  std::optional<Answer> answer = answer_to(entry.input);
  if (!answer) return false;
  entry.answer = std::move(answer->text);
  entry.cpu = answer->cpu;
  if (TestCandidate* pack = add_described(std::make_shared<const CorpusEntry>(std::move(entry))))
    pack->parts.assign(parts.begin(), parts.end());
  return true;
}

}  // namespace gavel
