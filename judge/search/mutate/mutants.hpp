#pragma once

#include <optional>
#include <vector>

#include "judge/grading/prepared_problem.hpp"
#include "judge/search/mutate/mutation.hpp"

namespace gavel {

/// The mutants of one program, each compiled when it is asked for. Safe for many threads.
class Mutants {
 public:
  /// Throws UserError if it knows no mutations for the program's language.
  Mutants(const ProgramBuilder& builder, const Program& original);

  std::size_t size() const { return mutations_.size(); }
  /// The mutants are in a shuffled order, so the first few come from all over the source.
  Change change(std::size_t index) const { return mutations_[index].shown_in(source_); }
  std::size_t offset(std::size_t index) const { return mutations_[index].offset; }

  /// Nullopt if it does not compile, or compiles to the original. The program lasts as long as this does.
  std::optional<Program> build(std::size_t index);

 private:
  BuildPlan plan(std::string text) const;

  const ProgramBuilder& builder_;
  const BuildPlan& original_;
  std::size_t own_file_;
  std::string_view source_;
  Language language_;  ///< The original's, with a precompiled header made for its includes.
  Hash unchanged_;     ///< The hash of the compiled original.
  std::vector<Mutation> mutations_;
  std::vector<BuildPlan> plans_;
};

}  // namespace gavel
