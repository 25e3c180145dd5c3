#pragma once

#include <memory>
#include <stop_token>
#include <vector>

#include "judge/run/trace/record.hpp"
#include "judge/search/learn/learner.hpp"

namespace gavel {

/// Works out the features of the cases that a learner has queued, and offers them to its corpus. It runs the
/// traced builds for that. Each thread has its own.
class Rater {
 public:
  explicit Rater(Learner& learner) : learner_(learner) {}

  /// Rates some of the queued cases.
  void rate_some(const std::stop_token& stop = {});

  /// Fills in all that is known of the entries, their features too, and offers them to nobody.
  void describe(std::span<CorpusEntry> entries, const std::stop_token& stop = {});

 private:
  void add_input_features(CorpusEntry& entry);
  void add_answer_features(CorpusEntry& entry) const;
  void run_traced(std::size_t program, std::span<CorpusEntry> entries, const std::stop_token& stop);
  void add_trace_features(std::size_t program, CorpusEntry& entry) const;

  Learner& learner_;
  std::vector<Engine*> tracers_;
  std::vector<std::unique_ptr<EngineSession>> sessions_;
  std::vector<trace::Record> records_;
  std::vector<Fact> facts_;
  std::vector<input::Int> numbers_;
};

}  // namespace gavel
