#include "judge/grading/evidence.hpp"

#include <algorithm>
#include <array>

#include "checkers/builtin.hpp"
#include "checkers/text.hpp"
#include "checkers/tokens.hpp"
#include "judge/grading/record.hpp"

namespace gavel {
namespace {

/// The most bytes in an excerpt, and in one that `thin_evidence` has shortened.
constexpr std::size_t kRoom = 1000;
constexpr std::size_t kThinRoom = 90;
/// The bytes of evidence that one submission keeps whole.
constexpr std::size_t kEvidenceBudget = 8000;

constexpr std::array kExcerpts{std::pair{"output", &Evidence::output}, std::pair{"answer", &Evidence::answer},
                               std::pair{"errors", &Evidence::errors},
                               std::pair{"transcript", &Evidence::transcript},
                               std::pair{"input", &Evidence::input}};

/// The beginning of `text`, which does not end in the middle of a character.
std::string_view first_bytes(std::string_view text, std::size_t most) {
  for (int i = 0; i < 3 && 0 < most && most < text.size() && detail::continues_character(text[most]); ++i)
    --most;
  return text.substr(0, most);
}

/// The end of `text`. It begins at the start of a line, or else of a word, if one is near.
std::string_view last_bytes(std::string_view text, std::size_t most) {
  if (text.size() <= most) return text;
  text.remove_prefix(text.size() - most);
  for (const char gap : {'\n', ' '}) {
    if (const std::size_t at = text.find(gap); at < most / 2) return text.substr(at + 1);
  }
  for (int i = 0; i < 3 && detail::continues_character(text[0]); ++i) text.remove_prefix(1);
  return text;
}

/// Puts as much of `before` and `after` around the excerpt's mark as fits in `room` bytes.
void surround(Excerpt& excerpt, std::string_view before, std::string_view after, std::size_t room) {
  if (const std::string_view kept = first_bytes(excerpt.marked, room / 3); kept != excerpt.marked) {
    excerpt.marked.resize(kept.size());
    after = {};
  }
  const std::string_view shown = last_bytes(before, after.empty() && !excerpt.has_mark ? room : room / 2);
  const std::string_view left_out = before.substr(0, before.size() - shown.size());
  excerpt.offset += left_out.size();
  excerpt.line += std::ranges::count(left_out, '\n');
  excerpt.after = std::string(first_bytes(after, room - shown.size() - excerpt.marked.size()));
  excerpt.before = std::string(shown);
}

Excerpt around(std::string_view text, std::string_view piece) {
  Excerpt excerpt{.marked = std::string(piece.substr(0, kRoom)), .has_mark = true, .whole = text.size()};
  surround(excerpt, {text.begin(), piece.begin()}, {piece.end(), text.end()}, kRoom);
  return excerpt;
}

Excerpt tail_of(std::string_view text) {
  Excerpt excerpt{.whole = text.size()};
  surround(excerpt, text, {}, kRoom);
  return excerpt;
}

using Pieces = std::pair<std::string_view, std::string_view>;

/// Whether the rules object to the white space before a token, or at the end of the text.
bool gaps_differ(const Pieces& gaps, const Comparison& rules, bool is_at_end) {
  const auto [got, expected] = gaps;
  if (rules.spacing == Comparison::Spacing::lines)
    return !is_at_end && std::ranges::count(got, '\n') != std::ranges::count(expected, '\n');
  if (rules.spacing == Comparison::Spacing::free) return false;
  std::string cleaned(got);
  if (rules.clean_output) std::erase(cleaned, '\r');
  return cleaned != expected;
}

/// The first tokens that differ, or the white space before them if that counts.
Pieces first_difference(std::string_view output, std::string_view answer, const Comparison* rules) {
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(output, answer).in1 - output.begin());
  const std::size_t start = output.substr(0, same).find_last_of(" \t\r\n") + 1;
  TokenReader got(start == 0 ? without_bom(output) : output.substr(start));
  TokenReader expected(answer.substr(start));
  while (true) {
    const Pieces rests{got.rest(), expected.rest()};
    Pieces tokens{got.next(), expected.next()};
    Pieces gaps{{rests.first.begin(), tokens.first.begin()}, {rests.second.begin(), tokens.second.begin()}};
    const bool is_at_end = tokens.first.empty() && tokens.second.empty();
    const bool one_has_ended = tokens.first.empty() != tokens.second.empty();
    if (rules != nullptr && !one_has_ended && gaps_differ(gaps, *rules, is_at_end)) return gaps;
    if (is_at_end) return {output.substr(same, 1), answer.substr(same, 1)};
    if (tokens.first == tokens.second) continue;
    if (rules == nullptr || !compare(*rules, tokens.first, tokens.second).accepted) return tokens;
  }
}

void excerpt_fields(Record& record, Excerpt& excerpt) {
  std::optional<std::string> mark;
  if (excerpt.has_mark) mark = excerpt.marked;
  record.field("mark", mark);
  if (record.is_reading() && mark) excerpt = {.marked = std::move(*mark), .has_mark = true};
  record.field("before", excerpt.before);
  record.field("after", excerpt.after);
  record.field("offset", excerpt.offset);
  record.field("line", excerpt.line);
  record.field("size", excerpt.whole);
}

void evidence_fields(Record& record, Evidence& evidence) {
  record.field("output_is_answer", evidence.output_is_answer);
  record.field("lacks_output", evidence.lacks_output);
  record.field("pass", evidence.pass);
  record.field("recorded", evidence.recorded);
  for (const auto& [name, member] : kExcerpts) {
    Excerpt& excerpt = evidence.*member;
    if (record.is_reading() || excerpt.whole > 0 || excerpt.has_mark)
      record.nested(name, excerpt, excerpt_fields);
  }
}

void shorten(std::string& packed) {
  Evidence evidence = unpack_evidence(packed);
  for (const auto& [name, member] : kExcerpts) {
    const Excerpt whole = evidence.*member;
    surround(evidence.*member, whole.before, whole.after, kThinRoom);
  }
  // Assigning might keep the larger buffer, so the strings are swapped.
  pack(evidence).swap(packed);
}

}  // namespace

Excerpt head_of(std::string_view text) {
  return {.after = std::string(first_bytes(text, kRoom)), .whole = text.size()};
}

std::string pack_evidence(const RunTexts& texts, Verdict verdict, const Comparison* rules) {
  // The output of a pass is not meant to be like the answer.
  const bool is_pass = texts.pass > 0;
  Evidence evidence{.output_is_answer = !is_pass && texts.output == texts.answer,
                    .pass = texts.pass,
                    .input = head_of(texts.input)};
  if (verdict == Verdict::AC && evidence.output_is_answer && texts.errors.empty()) return {};
  if (!evidence.output_is_answer) evidence.output = head_of(texts.output);
  if (!evidence.output_is_answer && verdict == Verdict::WA && !is_pass) {
    const auto [got, expected] = first_difference(texts.output, texts.answer, rules);
    evidence.output = around(texts.output, got);
    evidence.answer = around(texts.answer, expected);
  }
  evidence.errors = tail_of(texts.errors);
  return pack(evidence);
}

std::string pack(const Evidence& evidence) { return Record::pack(evidence, evidence_fields); }

Evidence unpack_evidence(std::string_view packed) {
  return packed.empty() ? Evidence() : Record::unpack(packed, evidence_fields);
}

void add_transcript(TestResult& test, std::string transcript, Verdict verdict) {
  Evidence evidence = evidence_of(test);
  // A transcript is only the two ends of a dialogue, so it is kept whole.
  const std::size_t size = transcript.size();
  evidence.transcript = {.after = std::move(transcript), .whole = size};
  evidence.recorded = verdict;
  test.evidence = pack(evidence);
}

void thin_evidence(std::vector<TestResult>& tests) {
  std::size_t spent = 0;
  for (const bool passed : {false, true}) {
    for (TestResult& test : tests) {
      if ((test.verdict == Verdict::AC) != passed || test.evidence.empty()) continue;
      spent += test.evidence.size();
      if (spent > kEvidenceBudget) shorten(test.evidence);
    }
  }
}

}  // namespace gavel
