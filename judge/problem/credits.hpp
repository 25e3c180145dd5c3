#pragma once

#include <string>
#include <vector>

namespace gavel {

/// Who made a problem, and on what terms it may be used. What is not known is empty.
struct Credits {
  std::vector<std::string> authors;
  std::string source;  ///< The contest or the course that it was made for.
  std::string source_url;
  std::string license;
  std::string rights_owner;
  std::string uuid;  ///< Tells this problem from all others, whatever else about it changes.
};

}  // namespace gavel
