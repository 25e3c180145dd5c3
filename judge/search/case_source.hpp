#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "generators/input/sample/sampler.hpp"
#include "judge/search/schedule.hpp"

namespace gavel {

/// An input that was pasted, or made by a generator written in a hurry, without the blanks that it has after
/// the last word of a line and after the last line. Throws UserError, in the file `name`, if it is not valid
/// even so.
std::string tidied(const input::Description& description, std::string_view text, const std::string& name);

/// Inputs, one after another in one piece of memory.
class InputBatch {
 public:
  void clear() {
    text_.clear();
    ends_.clear();
  }
  /// Append an input to this, then call `close`.
  std::string& text() { return text_; }
  void close() { ends_.push_back(text_.size()); }

  std::size_t size() const { return ends_.size(); }
  /// Whether it holds as much as should be in memory at one time.
  bool full() const { return text_.size() > kib(512).count; }
  /// Valid until the batch next changes.
  std::span<const std::string_view> inputs();

 private:
  std::string text_;
  std::vector<std::size_t> ends_;
  std::vector<std::string_view> views_;
};

/// One thread's means to make the cases that a ticket asks for, by sampling or by a generator program.
class CaseSource {
 public:
  /// There is an engine for each of the problem's `stress` generators.
  CaseSource(const PreparedProblem& prepared, std::deque<Engine>& generators, std::uint64_t seed);

  /// Adds the ticket's cases from the `from`th on, until the batch is full. Returns where it got to.
  /// Throws UserError if a generator fails, or writes what the description forbids.
  std::size_t fill(const Ticket& ticket, std::size_t from, InputBatch& batch, const std::stop_token& stop);

 private:
  std::uint64_t seed_of(const Ticket& ticket, std::size_t index) const;
  std::size_t generate(const Ticket& ticket, std::size_t from, InputBatch& batch,
                       const std::stop_token& stop);
  void add_generated(std::string_view output, const GeneratorCall& call, const std::string& seed,
                     InputBatch& batch) const;

  const PreparedProblem& prepared_;
  std::uint64_t seed_;
  std::optional<input::Sampler> sampler_;
  std::deque<EngineSession> generators_;
  std::vector<std::string> seeds_;
  std::vector<Case> calls_;
};

}  // namespace gavel
