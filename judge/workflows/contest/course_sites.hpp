#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "judge/problem/contest.hpp"

namespace gavel {

/// What Blackboard, Canvas or Moodle has put into the name of a file or a folder of its download.
struct SiteUpload {
  std::string student;
  std::string id;
  /// The same for all of one student's uploads, in this download and in those of other assignments.
  std::string identity;
  /// The name that the student gave it. It is empty for a folder of uploads, and for a receipt.
  std::string name;
  bool is_receipt = false;
  std::optional<LocalTime> time;    ///< Blackboard gives it.
  std::optional<bool> marked_late;  ///< Canvas says this.
  std::size_t number = 0;           ///< Orders a student's attempts that have no times.
};

/// Reads the names of a download's `entries`, and gives nullopt for each that is not the site's. The site is
/// the one that explains the most names, since a student can name a file as another site would.
std::vector<std::optional<SiteUpload>> read_site_uploads(const std::vector<std::filesystem::path>& entries);

}  // namespace gavel
