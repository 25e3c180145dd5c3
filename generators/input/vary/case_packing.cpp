#include "generators/input/vary/case_packing.hpp"

#include <algorithm>
#include <charconv>

#include "generators/input/sample/field_roles.hpp"

namespace gavel::input {

const Field* case_count(const Grammar& grammar) {
  Nodes written = grammar.top;
  std::erase_if(written, [](const Node* node) {
    return node->kind == NodeKind::kCheck || node->kind == NodeKind::kCounter ||
           node->kind == NodeKind::kAggregate;
  });
  if (written.size() != 3 || written[0]->kind != NodeKind::kField || written[1]->kind != NodeKind::kEndLine ||
      written[2]->kind != NodeKind::kLoop)
    return nullptr;
  const auto& loop = written[2]->as<Loop>();
  return !loop.graph && loop.count->op == Op::kVariable && loop.count->node == written[0]
             ? &written[0]->as<Field>()
             : nullptr;
}

std::string packed(std::span<const std::string_view> inputs) {
  std::size_t total = 0;
  std::string cases;
  for (const std::string_view input : inputs) {
    std::size_t count = 0;
    std::from_chars(input.data(), input.data() + input.size(), count);
    total += count;
    cases += input.substr(input.find('\n') + 1);
  }
  return std::to_string(total) + '\n' + cases;
}

}  // namespace gavel::input
