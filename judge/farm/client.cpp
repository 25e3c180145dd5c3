#include "judge/farm/client.hpp"

#include <algorithm>
#include <map>
#include <random>
#include <thread>
#include <utility>

#include "checkers/text.hpp"
#include "judge/farm/needed_files.hpp"
#include "judge/farm/rules_hash.hpp"
#include "judge/farm/version1.hpp"
#include "judge/grading/output_only.hpp"
#include "judge/system/files.hpp"

namespace gavel::farm {
namespace {

using namespace std::chrono_literals;

constexpr std::ptrdiff_t kResultsAtOnce = 200;

std::string new_token() {
  std::random_device random;
  return Key("token").add(random()).add(random()).add(random()).add(random()).hash();
}

/// Packs a manifest for comparing it with one of version 1, which put the tests of a plain folder in another
/// order and did not note which had been cleaned.
std::string comparable(Manifest manifest) {
  std::ranges::sort(manifest.tests, {}, &ManifestTest::name);
  for (ManifestTest& listed : manifest.tests) listed.test.input.cleaned = listed.test.answer.cleaned = false;
  return pack(manifest);
}

/// Reports pair a submission's results with the tests by position, so they must be in the same order.
SubmissionResult in_order_of(const std::vector<Test>& tests, SubmissionResult result) {
  if (std::ranges::equal(result.tests, tests, {}, &TestResult::name, &Test::name)) return result;
  std::map<std::string, TestResult> by_name;
  for (TestResult& test : std::exchange(result.tests, {})) by_name[test.name] = test;
  for (const Test& test : tests) {
    const auto found = by_name.find(test.name());
    if (found == by_name.end())
      throw std::runtime_error("a result on the farm lacks the test " + test.name());
    result.tests.push_back(std::move(found->second));
  }
  return result;
}

}  // namespace

Client::Client(Database& database, const PreparedProblem& prepared, const std::vector<Test>& tests,
               const std::vector<Submission>& submissions)
    : database_(database), prepared_(prepared), tests_(tests), submissions_(submissions) {}

Manifest Client::manifest_of(const ProblemArguments& arguments) {
  const Problem& problem = prepared_.problem;
  Manifest manifest{.problem = client_path(arguments.folder),
                    .overrides = arguments.overrides,
                    .foreign_tests = tests_.front().spec->external,
                    .limits = problem.limits,
                    .rules = rules_hash(prepared_, tests_)};
  if (const auto* checker = std::get_if<Source>(&problem.checker);
      checker != nullptr && manifest.overrides.checker)
    manifest.overrides.checker = client_path(checker->path);
  if (manifest.overrides.interactor) manifest.overrides.interactor = client_path(problem.interactor()->path);
  for (const fs::path& file : problem_files(prepared_, arguments.folder, arguments.left_out))
    sender_.add_file(file, manifest.files);
  for (const Test& test : tests_) {
    manifest.tests.push_back({test.name(), test});
    sender_.add_test_file(test.input, prepared_.runtime.cache);
    sender_.add_test_file(test.answer, prepared_.runtime.cache);
  }
  return manifest;
}

/// There is no job for a submission that is no program, unreadable or too large. It is graded
/// here instead, which gives it the verdict and the message that it would get without a farm.
std::optional<JobRecord> Client::job_for(const Submission& submission) {
  const Source& source = submission.source;
  if (source.path.empty()) return std::nullopt;
  JobRecord job{submission};
  // A text that needs nothing on disk travels in the record.
  if (source.text) {
    const bool stands_alone =
        !source.language.empty() && source.include_root.empty() && source.companions.empty();
    return stands_alone ? std::optional(std::move(job)) : std::nullopt;
  }
  Source& sent = job.submission.source;
  sent.path = client_path(source.path);
  sent.include_root = client_path(source.include_root);
  for (fs::path& companion : sent.companions) companion = client_path(companion);
  try {
    std::vector<fs::path> files = files_of(prepared_, source);
    if (holds_outputs(prepared_.problem, source.path)) {
      // A link is never taken for an output, but it would arrive as a plain file.
      std::erase_if(files, [](const fs::path& file) { return fs::is_symlink(file); });
    } else {
      // The language is settled here, so that it does not depend on what the worker has installed.
      const Language& language = prepared_.builder.language_of(source);
      sent.language = language.id;
      // A limit on the size of the code also counts the files of a folder that are not sent.
      if (fs::is_directory(source.path)) check_admitted(prepared_.problem, {source.path, &language});
    }
    Bytes size;
    for (const fs::path& file : files) {
      size = size + Bytes{fs::is_regular_file(file) ? fs::file_size(file) : 0};
      if (size > kLargestSource) return std::nullopt;
      sender_.add_file(file, job.files);
    }
  } catch (const UserError&) {
    return std::nullopt;
  } catch (const fs::filesystem_error&) {
    return std::nullopt;
  }
  return job.files.empty() ? std::nullopt : std::optional(std::move(job));
}

std::uint64_t Client::submit(const ProblemArguments& arguments, Reuse reuse) {
  const Manifest manifest = manifest_of(arguments);
  const Hash shared = sender_.add_text(pack(manifest));
  Binaries packed;
  for (std::size_t index = 0; index < submissions_.size(); ++index) {
    if (auto job = job_for(submissions_[index])) {
      packed.push_back(pack(*job));
      jobs_.push_back({index, std::move(*job)});
    }
  }
  const Hash key = batch_key(shared, packed);
  if (reuse == Reuse::yes) {
    batch_ = find_batch(key);
    if (batch_.empty()) batch_ = find_version1_batch(manifest);
    if (!batch_.empty()) {
      requeue_judge_errors();
      return std::stoull(batch_);
    }
    prepared_.progress.warn(
        {{}, "the farm has no batch of just these files and options", "starting a new one"});
  }
  batch_ = database_.query(
      "select gavel.open_batch($1, $2, $3, $4, $5)::text",
      {new_token(), key, printable(prepared_.problem.name), shared, array_of(sender_.hashes())})[0][0];
  sender_.upload(database_, prepared_.progress);
  database_.query("select gavel.enqueue($1, $2)", {batch_, std::move(packed)});
  note_workers(!database_.query("select name from gavel.workers where alive_until > now() limit 1").empty());
  return std::stoull(batch_);
}

std::string Client::find_batch(const Hash& key) {
  return database_.query("select max(id)::text from gavel.batches where key = $1 and size is not null",
                         {key})[0][0];
}

/// Version 1 stored options as they were typed, so its manifest cannot be made again from their values. The
/// manifests of the batches whose key fits these jobs are read and compared instead.
std::string Client::find_version1_batch(const Manifest& manifest) {
  Binaries packed;
  for (const SentJob& job : jobs_) packed.push_back(version1::pack_job(job.record));
  FileFetcher fetcher(database_, prepared_.runtime.cache);
  for (const Words& row : database_.query("select id::text, manifest, key from gavel.batches b where size = "
                                          "$1 and version = 1 order by b.id desc",
                                          {std::to_string(jobs_.size())})) {
    if (batch_key(row[1], packed) != row[2]) continue;
    Manifest stored = unpack_manifest(fetcher.read(row[1]).view());
    stored.rules = manifest.rules;
    // This option only lets the client accept a checker, which version 1 always did.
    stored.overrides.trusts_checker = manifest.overrides.trusts_checker;
    if (comparable(stored) == comparable(manifest)) return row[0];
  }
  return {};
}

void Client::requeue_judge_errors() {
  database_.query("select gavel.abandon()");
  fetch_results();
  Words places;
  Binaries packed;
  for (std::size_t place = 0; place < jobs_.size(); ++place) {
    SentJob& job = jobs_[place];
    if (!job.result || !job.result->has_judge_error()) continue;
    job.result.reset();
    places.push_back(std::to_string(place));
    packed.push_back(pack(job.record));
  }
  if (!places.empty())
    database_.query("select gavel.requeue($1, $2, $3)", {batch_, array_of(places), std::move(packed)});
}

void Client::note_workers(bool any) {
  if (!std::exchange(had_workers_, any) || any) return;
  prepared_.progress.warn({{},
                           "no worker is connected, so batch " + batch_ + " waits",
                           "start one with 'gavel worker --farm URL'"});
}

void Client::wait() {
  prepared_.progress.begin("judging batch " + batch_, jobs_.size());
  for (std::size_t shown = 0;;) {
    database_.query("select gavel.abandon()");
    const Rows state = database_.query(
        "select finished::text, (select min(name) from gavel.workers where alive_until > now()) "
        "from gavel.overview where id = $1",
        {batch_});
    if (state.empty()) throw UserError({"--farm"}, "batch " + batch_ + " has been purged");
    const std::size_t finished = std::stoull(state[0][0]);
    if (finished > shown) prepared_.progress.advance(finished - std::exchange(shown, finished));
    if (finished == jobs_.size()) return;
    note_workers(!state[0][1].empty());
    // Counting takes the server longer for a larger batch, where a moment's delay matters less.
    std::this_thread::sleep_for(std::min<Duration>(100ms + 50us * (jobs_.size() - finished), 2s));
  }
}

SubmissionResult Client::grade_here(const Submission& submission) {
  return std::move(grade(prepared_, tests_, {submission}, Reuse::no).front());
}

/// The result of a job that no worker has finished. Grading no source at all lists every test as not run.
SubmissionResult Client::failure(const std::string& cause) {
  SubmissionResult result = grade_here({});
  result.verdict = Verdict::JE;
  result.message = cause;
  return result;
}

bool Client::fetch_results() {
  Words missing;
  for (std::size_t place = 0; place < jobs_.size(); ++place) {
    if (!jobs_[place].result) missing.push_back(std::to_string(place));
  }
  std::size_t fetched = 0;
  for (auto first = missing.begin(); first != missing.end();) {
    const auto last = first + std::min(kResultsAtOnce, missing.end() - first);
    for (const Words& row : database_.query("select place::text, worker, result, failure from gavel.results "
                                            "where batch = $1 and place = any ($2)",
                                            {batch_, array_of(Words(first, last))})) {
      std::optional<SubmissionResult>& result = jobs_.at(std::stoull(row[0])).result;
      result = row[2].empty() ? failure(row[3]) : in_order_of(tests_, unpack_result(row[2]));
      result->worker = row[1];
      ++fetched;
    }
    first = last;
  }
  return fetched == missing.size();
}

std::vector<SubmissionResult> Client::collect() {
  // Another client that resumes the batch may queue a job again between the two steps.
  do {
    wait();
  } while (!fetch_results());
  std::vector<SubmissionResult> results;
  results.reserve(submissions_.size());
  auto job = jobs_.begin();
  for (const Submission& submission : submissions_) {
    const bool was_sent = job != jobs_.end() && job->submission == results.size();
    results.push_back(was_sent ? std::move(*(job++)->result) : grade_here(submission));
  }
  return results;
}

}  // namespace gavel::farm
