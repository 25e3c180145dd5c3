#include "judge/workflows/contest/course_sites.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "checkers/text.hpp"
#include "judge/system/files.hpp"
#include "judge/system/regex.hpp"
#include "judge/toolchain/project.hpp"
#include "judge/workflows/blackboard.hpp"
#include "judge/workflows/contest/name_words.hpp"

namespace gavel {
namespace {

using SiteUploads = std::vector<std::optional<SiteUpload>>;

/// The first line of a receipt is "Name: Ann Smith (asmith)", in the language of the site.
std::optional<RegexMatch> student_in_receipt(const fs::path& receipt) {
  static const Regex first_line(R"(\A[^:\n]*: *([^\n]*?) *\(([^()\n]+)\)[ \r]*\n)");
  std::error_code none;
  if (!fs::is_regular_file(fs::symlink_status(receipt, none)) || fs::file_size(receipt) > mib(1).count)
    return std::nullopt;
  return first_line.search(clean_text(read_file(receipt).view()));
}

/// Each of `starts` is ASSIGNMENT_USER, and both parts may hold underscores. Returns where the user's begins,
/// if they show that.
std::optional<std::size_t> start_of_user_names(const std::set<std::string>& starts) {
  if (starts.size() < 2) return std::nullopt;
  const std::string& first = *starts.begin();
  const std::string shared(first.begin(), std::ranges::mismatch(first, *starts.rbegin()).in1);
  const std::size_t last = shared.rfind('_');
  return last == std::string::npos ? std::nullopt : std::optional(last + 1);
}

/// ASSIGNMENT_USER_attempt_TIME_NAME, and a receipt ASSIGNMENT_USER_attempt_TIME.txt.
SiteUploads read_blackboard(const std::vector<fs::path>& entries) {
  SiteUploads uploads(entries.size());
  std::set<std::string> starts;
  std::map<std::string, RegexMatch> receipts;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const std::string name = entries[index].filename();
    const std::string attempt = blackboard_attempt_in(name);
    if (attempt.empty()) continue;
    const std::string start = attempt.substr(0, attempt.rfind("_attempt_"));
    starts.insert(start);
    const bool is_receipt = name == attempt + ".txt";
    uploads[index] = {.id = start,
                      .name = is_receipt ? "" : name.substr(attempt.size() + 1),
                      .is_receipt = is_receipt,
                      .time = parse_local_time(attempt.substr(attempt.rfind('_') + 1))};
    const auto student = is_receipt ? student_in_receipt(entries[index]) : std::nullopt;
    if (student && start.ends_with("_" + (*student)[2])) receipts[start] = *student;
  }
  const std::optional<std::size_t> user_start = start_of_user_names(starts);
  for (std::optional<SiteUpload>& upload : uploads) {
    if (!upload) continue;
    const auto receipt = receipts.find(upload->id);
    const bool has_receipt = receipt != receipts.end();
    upload->id =
        has_receipt ? receipt->second[2] : upload->id.substr(user_start.value_or(upload->id.find('_') + 1));
    upload->student = has_receipt && !receipt->second[1].empty() ? receipt->second[1] : upload->id;
    upload->identity = case_folded(upload->id);
  }
  return uploads;
}

/// STUDENT_NUMBER_assignsubmission_KIND_ is a folder, or the start of each file's name.
SiteUploads read_moodle(const std::vector<fs::path>& entries) {
  static const Regex pattern(R"((?s)^(.+?)_(\d+)_assignsubmission_[a-z]+(?:_(.*))?$)");
  SiteUploads uploads(entries.size());
  std::map<std::string, std::set<std::string>> numbers;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    if (const auto parts = pattern.search(entries[index].filename().native())) {
      uploads[index] = {.student = (*parts)[1], .id = (*parts)[2], .name = (*parts)[3]};
      numbers[case_folded((*parts)[1])].insert((*parts)[2]);
    }
  }
  // A student has another number in each assignment, so it serves only to tell namesakes apart.
  for (std::optional<SiteUpload>& upload : uploads) {
    if (!upload) continue;
    upload->identity = case_folded(upload->student);
    if (numbers[upload->identity].size() > 1) upload->identity += "/" + upload->id;
  }
  return uploads;
}

/// STUDENT_LATE_USER_FILE_NAME, where USER and FILE are numbers and LATE may be missing. An anonymous student
/// is anon_CODE, and text that was typed into the site is in text.html.
SiteUploads read_canvas(const std::vector<fs::path>& entries) {
  static const Regex named(R"((?s)^(.+?)_(LATE_|late_)?(\d+)_(?:\d+_(.+)|((?:text|link)\.html))$)");
  static const Regex anonymous(R"((?s)^()(LATE_)?(anon_\w{5})_(?:\d+_(.+)|((?:text|link)\.html))$)");
  static const Regex version(R"(-\d+(?=\.[^.]+$))");
  SiteUploads uploads(entries.size());
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const std::string name = entries[index].filename();
    auto parts = anonymous.search(name);
    if (!parts) parts = named.search(name);
    if (std::error_code none; !parts || fs::is_directory(entries[index], none)) continue;
    const std::string& id = (*parts)[3];
    std::string own = (*parts)[4] + (*parts)[5];
    // The second upload of util.h is called util-1.h, which no source includes.
    if (const auto number = version.search(own); number && is_header(own))
      own.erase(number->begin, number->end - number->begin);
    uploads[index] = {.student = (*parts)[1].empty() ? id : (*parts)[1],
                      .id = id,
                      .identity = (*parts)[1] + "/" + id,
                      .name = own,
                      .marked_late = !(*parts)[2].empty()};
  }
  return uploads;
}

}  // namespace

SiteUploads read_site_uploads(const std::vector<fs::path>& entries) {
  const std::vector<SiteUploads> readings{read_blackboard(entries), read_moodle(entries),
                                          read_canvas(entries)};
  return *std::ranges::max_element(readings, {}, [](const SiteUploads& uploads) {
    return std::ranges::count_if(uploads, [](const auto& upload) { return upload.has_value(); });
  });
}

}  // namespace gavel
