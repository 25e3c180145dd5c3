#pragma once

#include <string>
#include <vector>

namespace gavel::infer {

/// One value or array of a line, in the parts that neighbours can share.
struct Declaration {
  std::string type;  ///< It is empty if `name` is a whole item.
  std::string name;
  std::string specification;
};

/// The items of one line, as in `int n, m 1..9, k 1..n`.
std::string joined(const std::vector<Declaration>& items);

}  // namespace gavel::infer
