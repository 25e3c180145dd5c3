#include "judge/farm/client.hpp"

#include <algorithm>
#include <random>
#include <thread>

#include "checkers/text.hpp"
#include "judge/farm/packing_list.hpp"
#include "judge/grading/output_only.hpp"
#include "judge/system/files.hpp"

namespace gavel::farm {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kResultsAtOnce = 200;

std::string new_token() {
  std::random_device random;
  return Key("token").add(random()).add(random()).add(random()).add(random()).hash();
}

}  // namespace

Client::Client(Database& database, const PreparedProblem& prepared, const std::vector<Test>& tests,
               const std::vector<Submission>& submissions)
    : database_(database), prepared_(prepared), tests_(tests), submissions_(submissions) {}

Manifest Client::manifest(const Origin& origin) {
  Manifest manifest{bundle_name(origin.folder), {}, origin.overrides, prepared_.problem.limits, {}, tests_};
  for (const fs::path& file : problem_files(prepared_, origin.folder, origin.left_out))
    shipment_.add_file(file, manifest.files);
  for (const Test& test : tests_) {
    manifest.test_names.push_back(test.name());
    shipment_.add_test_file(test.input, prepared_.runtime.cache);
    shipment_.add_test_file(test.answer, prepared_.runtime.cache);
  }
  return manifest;
}

/// There is none for what cannot be built anywhere, because it is no program, unreadable or too large.
std::optional<Parcel> Client::parcel(const Submission& submission) {
  const Source& source = submission.source;
  if (source.path.empty()) return std::nullopt;
  Parcel parcel{{{bundle_name(source.path), bundle_name(source.reach)}, submission.coverage}};
  try {
    // Settled here, so that it does not depend on what the worker has installed.
    if (!holds_outputs(prepared_.problem, source.path))
      parcel.submission.source.language = prepared_.builder.language_of(source).id;
    Bytes size;
    for (const fs::path& file : files_of(prepared_, source)) {
      size = size + Bytes{fs::is_regular_file(file) ? fs::file_size(file) : 0};
      if (size > kLargestSource) return std::nullopt;
      shipment_.add_file(file, parcel.files);
    }
  } catch (const UserError&) {
    return std::nullopt;
  }
  return parcel.files.empty() ? std::nullopt : std::optional(parcel);
}

std::uint64_t Client::submit(const Origin& origin, Reuse reuse) {
  const Hash shared = shipment_.add_text(pack(manifest(origin)));
  Binaries jobs;
  for (std::size_t index = 0; index < submissions_.size(); ++index) {
    if (const auto job = parcel(submissions_[index])) {
      jobs.push_back(pack(*job));
      sent_.push_back(index);
    }
  }
  const Hash key = Key(shared).add(jobs).hash();
  if (reuse == Reuse::yes) {
    batch_ = database_.query("select max(id)::text from gavel.batches where key = $1 and size is not null",
                             {key})[0][0];
    if (!batch_.empty()) return std::stoull(batch_);
    prepared_.progress.warn(
        {{}, "the farm has no batch of just these files and options", "starting a new one"});
  }
  batch_ = database_.query(
      "select gavel.open_batch($1, $2, $3, $4, $5)::text",
      {new_token(), key, printable(prepared_.problem.name), shared, array_of(shipment_.hashes())})[0][0];
  shipment_.upload(database_, prepared_.progress);
  database_.query("select gavel.enqueue($1, $2)", {batch_, std::move(jobs)});
  note_workers(!database_.query("select name from gavel.workers where alive_until > now() limit 1").empty());
  return std::stoull(batch_);
}

void Client::note_workers(bool any) {
  if (!std::exchange(had_workers_, any) || any) return;
  prepared_.progress.warn({{},
                           "no worker is connected, so batch " + batch_ + " waits",
                           "start one with 'gavel worker --farm URL'"});
}

void Client::wait() {
  prepared_.progress.begin("judging batch " + batch_, sent_.size());
  for (std::size_t finished = 0;;) {
    database_.query("select gavel.abandon()");
    const Rows state = database_.query(
        "select finished::text, (select min(name) from gavel.workers where alive_until > now()) "
        "from gavel.overview where id = $1",
        {batch_});
    if (state.empty()) throw UserError({"--farm"}, "batch " + batch_ + " has been purged");
    const std::size_t before =
        std::exchange(finished, std::max<std::size_t>(finished, std::stoull(state[0][0])));
    prepared_.progress.advance(finished - before);
    if (finished == sent_.size()) return;
    note_workers(!state[0][1].empty());
    // Counting takes the server longer for a larger batch, where a moment's delay matters less.
    std::this_thread::sleep_for(std::min<Duration>(100ms + 50us * (sent_.size() - finished), 2s));
  }
}

SubmissionResult Client::grade_here(const Submission& submission) {
  return std::move(grade(prepared_, tests_, {submission}, Reuse::no).front());
}

SubmissionResult Client::failure(const std::string& cause) {
  SubmissionResult result = grade_here({});
  result.verdict = Verdict::JE;
  result.message = cause;
  return result;
}

std::vector<SubmissionResult> Client::collect() {
  wait();
  std::vector<SubmissionResult> results(submissions_.size());
  for (std::size_t index = 0; index < submissions_.size(); ++index) {
    if (!std::ranges::binary_search(sent_, index)) results[index] = grade_here(submissions_[index]);
  }
  for (std::size_t first = 0; first < sent_.size(); first += kResultsAtOnce) {
    const std::size_t count = std::min(kResultsAtOnce, sent_.size() - first);
    const Rows rows = database_.query(
        "select worker, result, failure from gavel.results where batch = $1 and place >= $2 order by place "
        "limit $3",
        {batch_, std::to_string(first), std::to_string(count)});
    if (rows.size() != count) throw UserError({"--farm"}, "batch " + batch_ + " has been purged");
    for (std::size_t row = 0; row < count; ++row) {
      const std::size_t index = sent_[first + row];
      const std::string& packed = rows[row][1];
      results[index] = packed.empty() ? failure(rows[row][2]) : unpack_submission(packed);
      results[index].worker = rows[row][0];
    }
  }
  return results;
}

Overview overview(Database& database) {
  Overview found;
  database.query("select gavel.abandon()");
  for (const auto& row : database.query(
           "select id::text, name, to_char(created, 'YYYY-MM-DD HH24:MI TZ'), coalesce(size, 0)::text, "
           "finished::text from gavel.overview o order by o.id")) {
    found.batches.push_back({std::stoull(row[0]), row[1], row[2], std::stoull(row[3]), std::stoull(row[4])});
  }
  for (const auto& row : database.query(
           "select name, slots::text, count(id)::text from gavel.workers left join gavel.jobs "
           "on worker = name and due > now() where alive_until > now() group by name order by name")) {
    found.workers.push_back({row[0], std::stoull(row[1]), std::stoull(row[2])});
  }
  return found;
}

std::size_t purge(Database& database, const Words& batches) {
  return database.query("select gavel.purge($1)::text", {array_of(batches)}).size();
}

}  // namespace gavel::farm
