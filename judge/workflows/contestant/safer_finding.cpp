#include "judge/workflows/contestant/safer_finding.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "checkers/tokens.hpp"
#include "generators/input/sample/narrowing.hpp"
#include "generators/input/shrink/shrink.hpp"
#include "judge/search/learn/learner.hpp"
#include "judge/search/stress/stress_search.hpp"
#include "judge/workflows/infer.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;

/// One search for a safer finding gets twice what the first finding took, within these bounds.
constexpr Duration kShortestSaferSearch = 250ms;
constexpr Duration kLongestSaferSearch = 1s;
constexpr Duration kTimeForAllSaferSearches = 4s;

/// A broken precaution is worth telling from this likelihood on.
constexpr double kLikelihoodToTell = 0.2;
constexpr std::size_t kMostTold = 3;

/// A precaution on what the second program does with an input.
struct AnswerPrecaution {
  std::string note;  ///< If it is empty, a finding that breaks it is not remarked on.
  std::function<bool(const Finding&)> holds;
};

/// On an input that has no answer, a program mostly prints nothing, or too much, or the value that it began
/// with.
std::vector<AnswerPrecaution> answer_precautions(const SaferSearch& search) {
  if (search.pair.against == nullptr) return {};
  const std::string program = search.pair.against_path().filename().string();
  std::vector<AnswerPrecaution> all{
      {program + " reads no more than the input holds",
       [&probe = search.probe](const Finding& finding) { return !probe.reads_past(finding.input); }}};
  const auto add = [&](const std::string& note, const std::function<bool(std::string_view)>& holds) {
    if (search.sample_answers.empty() || !std::ranges::all_of(search.sample_answers, holds)) return;
    all.push_back({program + note, [holds](const Finding& finding) { return holds(finding.expected); }});
  };
  add(" prints something", [](std::string_view answer) { return !is_blank(answer); });
  if (!search.inference.is_doubtful()) return all;
  // Where a guarantee is broken, a right solution may well crash or hang.
  if (!search.inference.unexpressed.empty())
    all.push_back({"", [](const Finding& finding) { return finding.fault.verdict == Verdict::WA; }});
  add(" prints one value", [](std::string_view answer) { return input::count_tokens(answer) <= 1; });
  add(" prints no negative number and no 'nan'", [](std::string_view answer) {
    for (TokenReader tokens(answer); tokens.skip_space();) {
      const std::string_view token = tokens.next();
      if (token.starts_with('-') || token == "nan" || token == "inf") return false;
    }
    return true;
  });
  return all;
}

class FindingImprover {
 public:
  FindingImprover(const StressTarget& target, Finding finding, const SaferSearch& search)
      : target_(target), search_(search), result_{std::move(finding), false, *target.description} {}

  SaferFinding run() && {
    for (const AnswerPrecaution& precaution : answer_precautions(search_)) {
      if (!result_.finding.used_reference) break;
      const auto both = [earlier = result_.is_plausible, holds = precaution.holds](const Finding& finding) {
        return holds(finding) && (!earlier || earlier(finding));
      };
      if (precaution.holds(result_.finding) || replace(result_.description, both)) {
        result_.is_plausible = both;
      } else {
        tell(precaution.note);
      }
    }
    const infer::Precautions precautions = search_.inference.precautions();
    std::vector<std::size_t> kept;
    for (std::size_t at = 0; at < precautions.all.size(); ++at) {
      kept.push_back(at);
      const std::optional<input::Description> stricter = within_pins(precautions.description_with(kept));
      if (stricter && (!input::validate(*stricter, result_.finding.input, "") ||
                       replace(*stricter, result_.is_plausible))) {
        result_.description = *stricter;
        continue;
      }
      kept.pop_back();
      if (stricter && precautions.all[at].likelihood >= kLikelihoodToTell) tell(precautions.all[at].note);
    }
    return std::move(result_);
  }

 private:
  void tell(const std::string& note) {
    if (!note.empty() && result_.unlike_samples.size() < kMostTold) result_.unlike_samples.push_back(note);
  }

  std::optional<input::Description> within_pins(const std::string& text) const {
    if (text.empty()) return std::nullopt;
    try {
      return input::narrowed(parse_inferred(text), search_.options.pins);
    } catch (const UserError&) {
      return std::nullopt;
    }
  }

  /// Returns whether it found a failing input that has these rules.
  bool replace(const input::Description& description,
               const std::function<bool(const Finding&)>& is_plausible) {
    if (!search_.may_search || Clock::now() >= deadline_) return false;
    const ProgramPair& pair = search_.pair;
    StressTarget stricter(target_.prepared, pair.solution, pair.against, description, pair.sanitized.get());
    stricter.inferred = true;
    stricter.is_plausible = is_plausible;
    std::vector<const Program*> programs{&pair.solution};
    if (pair.against != nullptr) programs.push_back(pair.against);
    try {
      Learner learner(target_.prepared, description, programs, 0, Corpus::Use::search, {});
      const Duration time = std::clamp(2 * search_.time_to_find, kShortestSaferSearch, kLongestSaferSearch);
      // A program that is slow to start must still get through some cases.
      const Duration start = 8 * result_.finding.reference_cpu;
      std::optional<Finding> found =
          stress_search(stricter, {.deadline = deadline_after(time + std::min(start, kLongestSaferSearch)),
                                   .seed = search_.options.seed,
                                   .jobs = target_.prepared.runtime.cores.size(),
                                   .probes_checker = false,
                                   .learner = &learner})
              .finding;
      if (!found || found->fault.side != Fault::Side::solution) return false;
      result_.finding = std::move(*found);
    } catch (const UserError&) {
      // The samples obey the rules, but inputs that do may be too rare to be made.
      return false;
    }
    result_.was_replaced = true;
    return true;
  }

  const StressTarget& target_;
  const SaferSearch& search_;
  const Clock::time_point deadline_ = deadline_after(kTimeForAllSaferSearches);
  SaferFinding result_;
};

}  // namespace

SaferFinding safer_finding(const StressTarget& target, Finding finding, const SaferSearch& search) {
  return FindingImprover(target, std::move(finding), search).run();
}

}  // namespace gavel
