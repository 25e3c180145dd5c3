// The graders of the legacy version. A grader program reads a line "VERDICT score" for each test or folder in
// its folder, and writes one such line.

#include "judge/formats/kattis/grader.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <map>

#include "checkers/number.hpp"
#include "checkers/suggestion.hpp"
#include "checkers/tokens.hpp"
#include "checkers/word_list.hpp"
#include "judge/system/files.hpp"
#include "judge/yaml/choice.hpp"

namespace gavel::kattis {
namespace {

std::string_view grader_word(Verdict verdict) {
  if (verdict == Verdict::RE || verdict == Verdict::MLE) return "RTE";
  return name_of(verdict == Verdict::OLE ? Verdict::WA : verdict);
}

std::string write_grader_input(std::span<const Grade> parts) {
  std::string lines;
  for (const Grade& part : parts) lines += fmt::format("{} {}\n", grader_word(part.verdict), part.score);
  return lines;
}

std::optional<Grade> read_grader_output(std::string_view output) {
  TokenReader words(output);
  const std::string_view word = words.next();
  const std::optional<double> score = parse_real(words.next());
  if (!score || !words.next().empty()) return std::nullopt;
  for (const Verdict verdict : {Verdict::AC, Verdict::WA, Verdict::TLE, Verdict::RE}) {
    if (word == grader_word(verdict)) return Grade{verdict, *score};
  }
  if (word == "MLE" || word == "OLE") return Grade{word == "MLE" ? Verdict::MLE : Verdict::OLE, *score};
  return std::nullopt;
}

void read_range(const yaml::Node& node, Group& group) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const auto bound = [&](const std::string& word) {
    if (word == "-inf") return std::optional(-kInfinity);
    return word == "inf" || word == "+inf" ? std::optional(kInfinity) : parse_real(word);
  };
  const Words words = words_of(node);
  const auto lowest = words.size() == 2 ? bound(words[0]) : std::nullopt;
  const auto highest = lowest ? bound(words[1]) : std::nullopt;
  if (!highest || *lowest > *highest)
    throw UserError(node.place(), "this is not a range", "write it like '0 100'");
  group.lowest = *lowest;
  group.highest = *highest;
}

/// Of the flags that choose the verdict, and of those that choose the score, the last one wins.
void read_default_grader(const PackageFolder& package, const yaml::Node& flags, bool is_root, Group& group) {
  using Rule = Group::Rule;
  const std::map<std::string, Rule> rules{
      {"sum", Rule::sum}, {"avg", Rule::average}, {"min", Rule::min}, {"max", Rule::max}};
  const Words verdict_flags{"worst_error", "first_error", "always_accept"};
  Words known{"accept_if_any_accepted", "ignore_sample", "no_errors"};
  known.insert(known.end(), verdict_flags.begin(), verdict_flags.end());
  for (const auto& [name, rule] : rules) known.push_back(name);

  const Words given = words_of(flags);
  std::string verdict_flag = "worst_error";
  for (const std::string& flag : given) {
    if (is_one_of(flag, verdict_flags)) verdict_flag = flag;
    if (flag == "no_errors") verdict_flag = "worst_error";
    if (rules.contains(flag)) group.rule = rules.at(flag);
    if (!is_one_of(flag, known))
      package.problem.errors.push_back(
          {flags.place(), "unknown grader flag '" + flag + "'", suggestion(flag, known)});
  }
  if (verdict_flag != "worst_error") group.precedence.clear();
  if (is_one_of("accept_if_any_accepted", given)) group.acceptance = Group::Acceptance::any_part;
  if (verdict_flag == "always_accept") group.acceptance = Group::Acceptance::always;
  group.last_part_only = is_root && is_one_of("ignore_sample", given);
}

}  // namespace

void read_grader(const PackageFolder& package, const Metadata& metadata, const Data& data,
                 const fs::path& folder, Group& group) {
  // These keys once stood in problem.yaml, and from there they still override those of every folder.
  const auto overriding = [&](const char* key) {
    return metadata.grading ? find_any(*metadata.grading, {key}) : nullptr;
  };
  const auto find = [&](const char* key) {
    const yaml::Node* node =
        is_one_of(key, {"accept_score", "reject_score", "range"}) ? overriding(key) : nullptr;
    return node != nullptr ? node : setting(data, folder, {key});
  };
  group.rule = Group::Rule::sum;
  group.precedence = {Verdict::RE, Verdict::MLE, Verdict::TLE, Verdict::OLE};
  const yaml::Node* on_reject = find("on_reject");
  group.stops_at_failure = on_reject == nullptr || yaml::choice<bool>(*on_reject, {"continue", "break"});
  if (const auto* node = overriding("on_reject"); node != nullptr && node->text() != "worst_error")
    group.stops_at_failure = yaml::choice<bool>(*node, {"grade", "first_error"});
  Group::TestScores scores;
  if (const auto* node = find("accept_score")) scores.accepted = node->number();
  if (const auto* node = find("reject_score")) scores.rejected = node->number();
  group.test_scores = scores;
  if (const auto* node = find("range")) read_range(*node, group);
  group.open_ended = !std::isfinite(group.highest);
  group.points = group.open_ended ? 0 : group.highest;

  const yaml::Node* flags = find("grader_flags");
  if (const auto* node = find("grading");
      node != nullptr && yaml::choice<bool>(*node, {"default", "custom"})) {
    const Words graders = package.programs("graders");
    if (graders.size() != 1) throw UserError(node->place(), "custom grading needs one program in graders/");
    group.program = {package.program("graders/" + graders[0]), flags != nullptr ? flags_of(*flags) : Words(),
                     write_grader_input, read_grader_output};
    group.program->source.tool = true;
  } else if (flags != nullptr) {
    read_default_grader(package, *flags, folder.empty(), group);
  }
}

}  // namespace gavel::kattis
