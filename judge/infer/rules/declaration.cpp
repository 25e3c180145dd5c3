#include "judge/infer/rules/declaration.hpp"

#include <cstddef>

#include "checkers/diagnostic.hpp"

namespace gavel::infer {

std::string joined(const std::vector<Declaration>& items) {
  std::string text;
  for (std::size_t at = 0; at < items.size(); ++at) {
    const Declaration& item = items[at];
    std::string own = at > 0 && items[at - 1].type == item.type ? "" : item.type;
    detail::join(own, " ", item.name);
    const bool shared = at + 1 < items.size() && item.type == "int" && items[at + 1].type == "int" &&
                        items[at + 1].specification == item.specification;
    if (!shared && !item.specification.empty()) own += " " + item.specification;
    detail::join(text, ", ", own);
  }
  return text;
}

}  // namespace gavel::infer
