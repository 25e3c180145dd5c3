#include "generators/input/shrink/candidate_tester.hpp"

#include <algorithm>

namespace gavel::input {
namespace {

constexpr std::size_t kLargestBatch = 64;
constexpr std::size_t kBatchBytes = 1 << 14;
constexpr std::size_t kMostRemembered = 1 << 20;

}  // namespace

CandidateTester::CandidateTester(const Grammar& grammar, std::string& text, const Oracle& oracle,
                                 const StopCondition& stop)
    : grammar_(grammar),
      oracle_(oracle),
      stop_(stop),
      text_(text),
      table_(InputTable::read(grammar, text)),
      replayer_(grammar) {
  passed_.reset(0);
}

std::optional<std::size_t> CandidateTester::edits(std::size_t first, std::size_t end, const Edit& edit) {
  // Early candidates are the likeliest, so the first batch is small.
  return run(first, end, 2, [&](std::size_t number, std::string& text) {
    edited_.reset(table_);
    if (!edit(number, edited_)) return false;
    const std::optional<Complexity> complexity = replayer_.replay(table_, edited_);
    if (!complexity || !(*complexity < table_.complexity)) return false;
    text = replayer_.text();
    return true;
  });
}

bool CandidateTester::texts(std::size_t count, const TextMaker& source) {
  const auto shorter = [&](std::size_t number, std::string& text) {
    if (!source(number, text)) return false;
    const std::size_t tokens = count_tokens(text);
    if (tokens != table_.complexity.tokens) return tokens < table_.complexity.tokens;
    return InputTable::read(grammar_, text).complexity.is_shorter_than(table_.complexity);
  };
  return run(0, count, kLargestBatch, shorter).has_value();
}

bool CandidateTester::rewrite(const std::function<void(TableEdits& edited)>& change) {
  edited_.reset(table_);
  change(edited_);
  const std::optional<Complexity> complexity = replayer_.replay(table_, edited_);
  if (!complexity || table_.complexity.is_shorter_than(*complexity)) return false;
  const auto replayed = [&](std::size_t, std::string& text) {
    text = replayer_.text();
    return true;
  };
  return replayer_.text() == text_ || run(0, 1, 1, replayed).has_value();
}

std::optional<std::size_t> CandidateTester::run(std::size_t first, std::size_t end, std::size_t batch_size,
                                                const TextMaker& source) {
  std::vector<std::string> batch;
  std::vector<std::size_t> numbers;
  for (std::size_t number = first; number < end; batch_size = std::min(2 * batch_size, kLargestBatch)) {
    batch.clear();
    numbers.clear();
    for (std::size_t bytes = 0; number < end && batch.size() < batch_size && bytes < kBatchBytes; ++number) {
      if (stop_.reached()) throw Stopped();
      std::string text;
      if (!source(number, text) || passed_.contains(KeyTable::key_of(text)) ||
          std::ranges::count(batch, text) != 0)
        continue;
      bytes += text.size();
      batch.push_back(std::move(text));
      numbers.push_back(number);
    }
    if (batch.empty()) break;
    const std::optional<std::size_t> failing = [&] {
      const StopScope uninterrupted;
      return oracle_(batch);
    }();
    if (passed_.size() > kMostRemembered) passed_.reset(0);
    for (std::size_t i = 0; i < failing.value_or(batch.size()); ++i)
      passed_.insert(KeyTable::key_of(batch[i]));
    if (!failing) continue;
    text_ = std::move(batch.at(*failing));
    table_ = InputTable::read(grammar_, text_);
    return numbers[*failing];
  }
  return std::nullopt;
}

}  // namespace gavel::input
