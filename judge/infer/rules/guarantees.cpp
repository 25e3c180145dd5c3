#include "judge/infer/rules/guarantees.hpp"

#include <algorithm>
#include <string_view>

#include "judge/infer/text/matching.hpp"

namespace gavel::infer {
namespace {

constexpr std::string_view kGuaranteeWords =
    R"((?i)guarantee|\bassume|\bno two\b|\bat least one\b|\bexactly one\b|\balways\b|\bnever\b|\bdistinct\b)"
    R"(|\b(?:are|be|have) (?:all |pairwise )?different\b|(?:not|n.t) (?:coincide|intersect|overlap)|\bpermutation\b)"
    R"(|\bsorted\b|\bunique\b|\bthere (?:is|are|will be) no\b|\bis such that\b|\b(?:at most|more than|only) once\b)"
    R"(|^No \w+|\bcan ?not\b|\bcan't\b)";

/// Such words take a guarantee back, or it is about the spelling of the input, which the layout has settled.
constexpr std::string_view kNoRestriction =
    R"((?i)\bnot (?:necessarily|guaranteed)|\bmay (?:not )?be\b|exactly one space|are (?:numbered|indexed))"
    R"(|\b(?:extra|other|additional) (?:char|symbol|space)|\bno (?:spaces|constraints?|limits?)\b|that:$)"
    R"(|\b(?:answer|result)\b[^.]*\b(?:fits?|exceed|is unique)\b)";

bool is_guarantee(const Sentence& sentence) {
  if (has(sentence.text, kNoRestriction) || has(sentence.text, R"(\b(?:is|are) (?:not |non-?)empty\.$)") ||
      is_about_subtask(sentence))
    return false;
  // What merely can happen is no restriction.
  if (has(sentence.text,
          R"((?i)^(?!no |.*guarantee).*\b(?:can|could|may|might)\b(?! ?(?:not|'t|assume|only|be at most)))") &&
      !sentence.constraint)
    return false;
  return sentence.constraint
             ? !has(sentence.text, R"((?i)(?:are|is(?: an?)?) (?:all )?(?:integers?|strings?)\.?$|整数)")
             : has(sentence.text, kGuaranteeWords);
}

/// A guarantee may join two claims, and one rule then says only half of it.
std::size_t claims_in(const Sentence& sentence) {
  return has(sentence.text,
             R"((?i)guarantee.*(?:\b(?:and|as well as) (?:that|we|you|there|it|no|also)\b|\w{4}, that (?!is)(?<!guaranteed, that )))")
             ? 2
             : 1;
}

}  // namespace

bool is_about_subtask(const Sentence& sentence) {
  return has(
      sentence.text,
      R"((?i)\bsub-?(?:task|problem)|\b(?:get|getting|scoring|worth|for) \d+ points\b|\b\d+ points will|\d+ ?% of|do not use|%I64d|%lld)");
}

std::vector<Guarantee> unexpressed_guarantees(const Draft& draft, const Statement& statement) {
  std::vector<Guarantee> all;
  const auto add = [&](const std::string& text, std::optional<std::size_t> sentence) {
    if (std::ranges::count(all, text, &Guarantee::text) == 0) all.push_back({text, sentence});
  };
  for (std::size_t at = 0; at < statement.sentences.size(); ++at) {
    const Sentence& sentence = statement.sentences[at];
    if (draft.refused.contains(at) ||
        (draft.expressed.count(at) < claims_in(sentence) && is_guarantee(sentence)))
      add(sentence.text, at);
  }
  for (const std::vector<std::string>* section : {&statement.legend, &statement.output}) {
    for (const std::string& sentence : *section) {
      // Some pages repeat the section on the input before its heading.
      if (has(sentence,
              R"((?i)guaranteed|\b(?:can|may) assume\b.*\b(?:input|always|never|no|at least|exists?)\b)") &&
          !has(sentence, kNoRestriction) && !draft.expressed_in_story.contains(sentence) &&
          std::ranges::count(statement.sentences, sentence, &Sentence::text) == 0)
        add(sentence, std::nullopt);
    }
  }
  return all;
}

}  // namespace gavel::infer
