#include "generators/input/validate/undecided.hpp"

#include "generators/input/validate/validator.hpp"

namespace gavel::input {
namespace {

struct HiddenValueSearch final : Validator {
  explicit HiddenValueSearch(const Grammar& grammar) : Validator(grammar, {}) {}

  bool gives_up_on(std::string_view data) {
    return accepts(data) && facts_->solve() == ConstraintSolver::Outcome::kUndecided;
  }
};

}  // namespace

bool has_hidden_values(const Description& description) { return description.grammar().has_hidden; }

bool is_undecided(const Description& description, std::string_view data) {
  return has_hidden_values(description) && HiddenValueSearch(description.grammar()).gives_up_on(data);
}

}  // namespace gavel::input
