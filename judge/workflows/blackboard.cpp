#include "judge/workflows/blackboard.hpp"

#include <string_view>

#include "judge/system/files.hpp"
#include "judge/toolchain/scan.hpp"

namespace gavel {

std::string blackboard_attempt_in(const std::string& name) {
  constexpr std::string_view kMark = "_attempt_";
  constexpr std::string_view kStamp = "2026-10-01-10-00-00";
  const std::size_t at = name.find(kMark);
  if (at == std::string::npos ||
      !matches(name.substr(at), R"(^_attempt_[0-9]{4}(-[0-9]{2}){5}(\.txt$|_[^.]))", {}))
    return "";
  return name.substr(0, at + kMark.size() + kStamp.size());
}

std::map<std::string, std::vector<fs::path>> take_blackboard_attempts(std::vector<fs::path>& entries) {
  std::map<std::string, std::vector<fs::path>> uploads;
  for (const fs::path& entry : entries) {
    const std::string attempt = blackboard_attempt_in(entry.filename());
    if (!attempt.empty() && entry.filename() != attempt + ".txt") uploads[attempt].push_back(entry);
  }
  std::erase_if(entries, [&](const fs::path& entry) {
    const auto found = uploads.find(blackboard_attempt_in(entry.filename()));
    return found != uploads.end() && (found->second.size() > 1 || entry != found->second[0]);
  });
  std::erase_if(uploads, [](const auto& attempt) { return attempt.second.size() == 1; });
  return uploads;
}

fs::path folder_of_attempt(Cache& cache, const std::string& attempt, const std::vector<fs::path>& uploads) {
  Key key("attempt");
  std::vector<NamedBlob> files;
  for (const fs::path& upload : uploads) {
    const std::string name = upload.filename().string().substr(attempt.size() + 1);
    if (!fs::is_regular_file(upload)) throw UserError({}, name + " is not a file");
    const NamedBlob& file = files.emplace_back(NamedBlob{name, read_file(upload)});
    key.add(file.name).add(file.bytes.view());
  }
  const Hash hash = key.hash();
  if (const auto known = cache.find_folder(hash)) return *known;
  return cache.put_folder(hash, files);
}

}  // namespace gavel
