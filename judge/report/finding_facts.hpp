#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/report/terminal.hpp"
#include "judge/workflows/mutate.hpp"

/// What there is to say of a finding and of mutants. The terminal and the web page only lay these out.
namespace gavel::report {

struct LabelledText {
  std::string_view label;
  std::string text;  ///< It may hold any bytes.
};

/// The input and those of the two outputs that there are. A large input is shown as its `recipe`.
std::vector<LabelledText> texts_of(const Finding& finding, const std::string& recipe);

/// There is none if it failed every time.
std::optional<Sentence> flakiness(const Finding& finding);

std::string where_saved(const std::filesystem::path& file, const std::optional<SavedTest>& test);

/// A line in three parts, of which the middle one holds the tokens that a mutant changes.
struct ChangedLine {
  std::string_view start;
  std::string_view changed;
  std::string_view end;
};

/// The line of the reference, and that of the mutant.
std::pair<ChangedLine, ChangedLine> changed_tokens(const Change& change);

Sentence headline(const Gap& gap);

/// Mutants that are neither killed nor a gap.
struct MutantList {
  std::string_view heading;
  const std::vector<Change>& changes;
};

/// Those of the lists that are not empty.
std::vector<MutantList> other_mutants(const MutateResult& result);

Sentence conclusion(const MutateResult& result);

/// How to try the changes that were left out; empty if none was.
std::string untried_text(const MutateResult& result);

}  // namespace gavel::report
