#include "judge/search/learn/rater.hpp"

#include <algorithm>
#include <bit>

#include "judge/search/learn/tracing.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;
using Kind = Feature::Kind;
using input::Int;

/// Tracing makes a run some thirty times slower, so inputs that cost more than this are not traced.
constexpr Duration kCostliestTraced = 3ms;
constexpr Duration kTracedRunCap = 100ms;
constexpr std::size_t kMostOperands = 48;
/// Trailing zeros matter from here on, since a product that is a multiple of 2^32 overflows to zero.
constexpr int kFewestZeros = 12;

/// The extremes that features of that kind stand for.
enum Extreme : std::uint8_t {
  kLargestAnswer,
  kSmallestAnswer,
  kLongestAnswer,
  kMostValues,
  kLargestNumber,
  kSteps,
  kTime
};

/// A logarithm with two steps for each doubling, which has the sign of the value.
std::int32_t level_of(Int value) {
  const Int size = input::magnitude(value);
  const int bits = gen_detail::bit_length(size);
  const int level = bits < 2 ? bits : 2 * bits - 2 + static_cast<int>(size >> (bits - 2) & 1);
  return value < 0 ? -level : level;
}

/// Counts of 1, 2 and 3 stand apart, and larger ones fall into ever wider classes.
std::uint64_t count_class(std::uint64_t count) {
  const std::uint64_t bits = std::bit_width(count);
  return count < 4 ? count : bits <= 5 ? bits + 1 : 5 + bits / 3;
}

}  // namespace

void Rater::rate_some(const std::stop_token& stop) {
  std::vector<CorpusEntry> entries = learner_.take_unrated();
  if (entries.empty()) return;
  const Clock::time_point start = Clock::now();
  describe(entries, stop);
  const std::uint64_t each = 1 + since(start).count() / entries.size();
  for (CorpusEntry& entry : entries) {
    const std::vector<Feature> features = std::exchange(entry.features, {});
    if (features.empty()) continue;
    if (learner_.corpus.offer(entry, features)) {
      learner_.rated_in_vain_ = learner_.rated_in_vain_ / 2;
    } else {
      learner_.rated_in_vain_ += each;
    }
  }
}

void Rater::describe(std::span<CorpusEntry> entries, const std::stop_token& stop) {
  for (CorpusEntry& entry : entries) add_input_features(entry);
  tracers_ = learner_.tracers();
  sessions_.resize(tracers_.size());
  for (std::size_t program = 0; program < tracers_.size(); ++program) {
    if (tracers_[program] != nullptr) run_traced(program, entries, stop);
  }
}

void Rater::add_input_features(CorpusEntry& entry) {
  const input::Grammar& grammar = learner_.description.grammar();
  const input::InputTable table = input::InputTable::read(grammar, entry.input);
  entry.values = table.complexity.values;
  entry.answer_kind = learner_.answer_kinds.of(entry.answer);
  for (const input::Field* field : grammar.fields) {
    for (const Int value : table.values[field->id]) {
      if (value != input::InputTable::kAbsent)
        entry.magnitude = std::max(entry.magnitude, input::magnitude(value));
    }
  }
  learner_.facts.list(table, facts_, numbers_);
  entry.features.reserve(4 * facts_.size() + 64);
  for (const Fact fact : facts_) {
    entry.features.push_back({Kind::fact, 0, fact});
    entry.features.push_back({Kind::fact_and_answer, 0, std::uint64_t{entry.answer_kind} << 32 | fact});
  }
  add_answer_features(entry);
}

void Rater::add_answer_features(CorpusEntry& entry) const {
  std::vector<Feature>& features = entry.features;
  const AnswerKind kind = entry.answer_kind;
  features.push_back({Kind::answer, 0, kind});
  features.push_back({Kind::answer_detail, 0, mixed({0, kind, std::bit_width(entry.values) / 2})});
  features.push_back({Kind::extreme, level_of(entry.values), mixed({kMostValues, kind})});
  features.push_back({Kind::extreme, level_of(entry.magnitude), mixed({kLargestNumber, kind})});
  features.push_back({Kind::extreme, level_of(entry.answer.size()), kLongestAnswer});
  if (entry.cpu > kCostliestTraced) features.push_back({Kind::extreme, level_of(entry.cpu.count()), kTime});
  if (kind % 2 == 1) {
    for (const AnswerKind token : learner_.answer_kinds.of_tokens(entry.answer))
      features.push_back({Kind::answer_detail, 0, mixed({1, token})});
  }
  const std::optional<Int> number = leading_number(entry.answer);
  if (!number) return;
  features.push_back({Kind::extreme, level_of(*number), kLargestAnswer});
  features.push_back({Kind::extreme, -level_of(*number), kSmallestAnswer});
  features.push_back({Kind::answer_detail, 0, mixed({2, static_cast<std::uint64_t>(level_of(*number) / 8)})});
  if (*number == 2 || *number == 3)
    features.push_back({Kind::answer_detail, 0, mixed({4, *number == 2 ? 0U : 1U})});
  for (std::size_t index = 0; index < numbers_.size() && input::magnitude(*number) > 2; ++index) {
    const Int difference = input::saturated(input::Op::kSubtract, *number, numbers_[index]);
    if (input::magnitude(difference) <= 1)
      features.push_back({Kind::answer_detail, 0, mixed({3, index, static_cast<std::uint64_t>(difference)})});
  }
}

void Rater::run_traced(std::size_t program, std::span<CorpusEntry> entries, const std::stop_token& stop) {
  if (!sessions_[program]) sessions_[program] = std::make_unique<EngineSession>(*tracers_[program]);
  std::vector<CorpusEntry*> cheap;
  std::vector<Case> cases;
  // An interpreter takes longer than `kCostliestTraced` on any input, but tracing slows it far less.
  const Duration costliest =
      kCostliestTraced +
      (entries.empty() ? 0ms
                       : 2 * std::min<Duration>(std::ranges::min(entries, {}, &CorpusEntry::cpu).cpu, 10ms));
  for (CorpusEntry& entry : entries) {
    if (entry.cpu > costliest) continue;
    cheap.push_back(&entry);
    cases.push_back({entry.input});
  }
  for (std::size_t at = 0; at < cases.size() && !stop.stop_requested();) {
    for (const CaseResult& result :
         sessions_[program]->run(std::span(cases).subspan(at), kTracedRunCap, stop)) {
      read_trace(result.output, records_);
      add_trace_features(program, *cheap[at++]);
    }
  }
}

void Rater::add_trace_features(std::size_t program, CorpusEntry& entry) const {
  using trace::Event;
  std::vector<Feature>& features = entry.features;
  std::uint64_t path = program;
  Int steps = 0;
  for (const trace::Record& record : records_) {
    const std::uint64_t site = mixed({program, record.site, static_cast<std::uint64_t>(record.event)});
    const auto add_seen = [&](Kind kind) {
      for (unsigned seen = record.seen; seen != 0; seen &= seen - 1)
        features.push_back({kind, 0, site + std::countr_zero(seen)});
    };
    const bool were_equal = (record.seen >> static_cast<unsigned>(trace::Order::equal) & 1) != 0;
    if (record.event == Event::branch) {
      features.push_back({Kind::branch, 0, site});
      features.push_back({Kind::branch_count, 0, site + count_class(record.first)});
      path += site;
      steps += record.first;
    } else if (record.event == Event::comparison) {
      add_seen(Kind::comparison);
      if (were_equal) path += site;
      if (record.detail == 0 || were_equal) continue;
      features.push_back({Kind::closeness, -record.detail, site + (record.first < record.second ? 1 : 0)});
      if (entry.compared.size() < kMostOperands) entry.compared.emplace_back(record.first, record.second);
    } else {
      add_seen(Kind::arithmetic);
      for (const int bits : {15, 31, 32, 53, 62}) {
        if (record.first >> bits > 0) features.push_back({Kind::arithmetic, 0, site + bits});
      }
      if (record.first > INT16_MAX) features.push_back({Kind::magnitude, level_of(record.first), site});
      if (record.detail >= kFewestZeros) features.push_back({Kind::magnitude, record.detail, site + 1});
    }
  }
  if (records_.empty()) return;
  features.push_back({Kind::path, 0, path});
  features.push_back(
      {Kind::extreme, level_of(steps), mixed({kSteps, program, std::bit_width(entry.values) / 2})});
}

}  // namespace gavel
