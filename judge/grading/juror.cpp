#include "judge/grading/juror.hpp"

#include <algorithm>

#include "checkers/outcome.hpp"
#include "checkers/tokens.hpp"
#include "judge/toolchain/scan.hpp"

namespace gavel {
namespace {

/// testlib's presentation error, which is a wrong answer like any other.
constexpr int kBadFormat = 2;
constexpr int kKattisAccepted = 42;
constexpr int kKattisWrong = 43;
constexpr const char* kLogFile = "interaction.log";

std::string shortened(std::string_view text) {
  return std::string(without_trailing_space(text.substr(0, 1000)));
}

std::string last_words(const RunResult& run) {
  return shortened(run.errors.empty() ? run.output.view() : run.errors);
}

const Blob* file_named(const std::vector<NamedBlob>& files, std::string_view name) {
  const auto found = std::ranges::find(files, name, &NamedBlob::name);
  return found == files.end() ? nullptr : &found->bytes;
}

std::optional<Blob> take_file(std::vector<NamedBlob>& files, std::string_view name) {
  const Blob* file = file_named(files, name);
  if (file == nullptr) return std::nullopt;
  Blob bytes = *file;
  std::erase_if(files, [&](const NamedBlob& other) { return other.name == name; });
  return bytes;
}

std::optional<double> first_number(std::string_view text) { return parse_real(TokenReader(text).next()); }

/// The number after `lead` at the start of a line.
std::optional<double> number_after(const std::string& text, const std::string& lead) {
  const std::size_t at = ("\n" + text).rfind("\n" + lead);
  if (at == std::string::npos) return std::nullopt;
  const std::string_view rest = std::string_view(text).substr(at + lead.size());
  return first_number(rest.substr(0, rest.find(')')));
}

/// Python's status for an uncaught exception is the one that means a wrong answer, and so is Java's.
bool threw(const RunResult& run) {
  return run.code == 1 && (run.errors.find("Traceback (most recent call last):") != std::string::npos ||
                           run.errors.find("Exception in thread \"main\"") != std::string::npos);
}

}  // namespace

Protocol protocol_of(Workbench& bench, const Source& source) {
  if (source.protocol != Protocol::unknown) return source.protocol;
  const SourceFiles& program = bench.toolchain.plan(source).files;
  const auto mentions = [&](const std::string& pattern) {
    return std::ranges::any_of(
        program.files, [&](const NamedBlob& file) { return matches(file.bytes.view(), pattern, {}); });
  };
  if (mentions("judgemessage\\.txt")) return Protocol::kattis;
  if (mentions("testlib\\.h|gavel/check\\.hpp")) return Protocol::testlib;
  return mentions("\\b42\\b") && mentions("\\b43\\b") ? Protocol::kattis : Protocol::testlib;
}

Verdict verdict_of_checker(const Usage& run) {
  if (run.ending != Ending::exited) return Verdict::JE;
  const auto status = static_cast<CheckerExit>(run.code);
  if (status == CheckerExit::accepted) return Verdict::AC;
  return status == CheckerExit::wrong || status == CheckerExit::partial || run.code == kBadFormat
             ? Verdict::WA
             : Verdict::JE;
}

Job as_checker(Job job) {
  job.attachments = 3;
  for (int i = 0; i < 3; ++i) job.add_arguments({descriptor_path(kFirstAttachment + i)});
  return job;
}

Juror::Juror(Workbench& bench, const Source& source, Role role)
    : problem_(bench.problem),
      role_(role),
      protocol_(protocol_of(bench, source)),
      job_(bench.tool_job(source)) {
  const std::string first = descriptor_path(kFirstAttachment);
  const std::string second = descriptor_path(kFirstAttachment + 1);
  if (protocol_ == Protocol::kattis) {
    job_.add_arguments({first, second, "./"});
  } else if (role == Role::interactor) {
    job_.add_arguments({first, kLogFile, second});
  } else {
    job_ = as_checker(job_);
  }
}

RunRequest Juror::request(const Hearing& hearing) const {
  const bool kattis = protocol_ == Protocol::kattis;
  Job job = job_;
  job.add_arguments(hearing.options.checker_arguments);
  RunRequest request = job.request(kattis ? hearing.output : Blob());
  request.attachments = {hearing.input, hearing.answer};
  if (job.attachments == 3) request.attachments.insert(request.attachments.begin() + 1, hearing.output);
  request.files = hearing.notes;
  request.keep_files = kattis || problem_.is_staged();
  return request;
}

Ruling Juror::read(RunResult run, const Hearing& hearing) const {
  Ruling ruling{protocol_ == Protocol::kattis ? read_kattis(run, hearing) : read_testlib(run)};
  ruling.next_input = take_file(run.files, kNextPassFile);
  ruling.log = take_file(run.files, kLogFile).value_or(Blob());
  ruling.notes = std::move(run.files);
  if (ruling.next_input && ruling.judgement.verdict == Verdict::WA)
    ruling.judgement = failure("it rejected the output and still asked for another pass");
  return ruling;
}

Judgement Juror::failure(const std::string& cause) const {
  return {Verdict::JE, (role_ == Role::checker ? "the checker failed: " : "the interactor failed: ") + cause};
}

Judgement Juror::read_testlib(const RunResult& run) const {
  const bool exited = run.ending == Ending::exited;
  const bool gave_points = exited && run.code == static_cast<int>(CheckerExit::partial);
  // With `_pc(n)` the exit status is n, and only the message tells it from the others.
  const std::optional<double> share = exited ? number_after(run.errors, "partially correct (") : std::nullopt;
  if (!share && !gave_points) {
    const Verdict verdict = threw(run) ? Verdict::JE : verdict_of_checker(run);
    if (verdict == Verdict::JE) return failure(describe_with_errors(run, job_.limits));
    return {verdict, verdict == Verdict::AC ? "" : last_words(run)};
  }
  const std::optional<double> given = share ? share : number_after(run.errors, "points ");
  if (!given || *given < 0) return failure("it ended with status 7 but gave no points: " + last_words(run));
  if (problem_.points_scale == PointsScale::absolute)
    return {*given > 0 ? Verdict::AC : Verdict::WA, last_words(run), {}, given};
  const double fraction = share || problem_.points_scale == PointsScale::percent ? *given / 100 : *given;
  if (fraction > 1) {
    return failure("it gave more than the test is worth (" + last_words(run) +
                   "); if that is meant, set 'checker_points' to percent or absolute");
  }
  return {fraction == 1 ? Verdict::AC : Verdict::WA, last_words(run), fraction};
}

Judgement Juror::read_kattis(const RunResult& run, const Hearing& hearing) const {
  Judgement judgement;
  for (const char* name : {"judgemessage.txt", "teammessage.txt", "judgeerror.txt"}) {
    const Blob* file = file_named(run.files, name);
    if (file != nullptr && judgement.message.empty()) judgement.message = shortened(file->view());
  }
  if (run.ending != Ending::exited || (run.code != kKattisAccepted && run.code != kKattisWrong)) {
    return failure(describe_with_errors(run, job_.limits) + (judgement.message.empty() ? "" : "\n") +
                   judgement.message);
  }
  const Blob* points = file_named(run.files, "score.txt");
  const Blob* fraction = file_named(run.files, "score_multiplier.txt");
  if (run.code == kKattisWrong)
    return {Verdict::WA, judgement.message.empty() ? last_words(run) : judgement.message};
  if (points != nullptr && fraction != nullptr) return failure("it wrote score.txt and score_multiplier.txt");
  if (points != nullptr) {
    judgement.points = first_number(points->view());
    if (!judgement.points) return failure("its score.txt does not hold a number");
  } else if (hearing.options.needs_points && file_named(run.files, kNextPassFile) == nullptr) {
    return failure("it accepted the output but wrote no score.txt");
  } else if (fraction != nullptr) {
    judgement.fraction = first_number(fraction->view());
    if (!judgement.fraction || *judgement.fraction < 0 || *judgement.fraction > 1)
      return failure("its score_multiplier.txt does not hold a number in 0..1");
  }
  return judgement;
}

}  // namespace gavel
