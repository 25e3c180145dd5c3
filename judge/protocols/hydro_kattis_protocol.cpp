// Kattis's protocol as Hydro has it. An accepted output earns all of the test's points, and score.txt gives
// points to one that is rejected.

#include "judge/protocols/hydro_family.hpp"

namespace gavel {
namespace {

Judgement read_hydro_kattis(const CheckerRun& run) {
  const Protocol& kattis = protocol_named("kattis");
  if (kattis.verdict_of_status(run.result.code) == Verdict::AC) return {};
  Judgement judgement = kattis.read(run);
  const Blob* score = run.file("score.txt");
  if (judgement.verdict != Verdict::WA || score == nullptr) return judgement;
  return hydro::earning(run, Verdict::WA, first_number(score->view()).value_or(0), judgement.message);
}

}  // namespace

Protocol hydro_kattis_protocol() {
  using enum Protocol::Argument;
  Protocol protocol = hydro::protocol_by_status("hydro-kattis", {input, answer, working_folder});
  protocol.answers_in_files = true;
  protocol.read = read_hydro_kattis;
  return protocol;
}

}  // namespace gavel
