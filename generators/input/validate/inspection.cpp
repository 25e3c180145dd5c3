// Defines validate() and inspect(), which description.hpp declares.

#include <utility>

#include "generators/input/language/description.hpp"
#include "generators/input/language/parser.hpp"
#include "generators/input/validate/validator.hpp"

namespace gavel::input {
namespace {

/// A validator that also notes the conditions that fail and the bounds that are reached.
class Inspector : public Validator {
 public:
  Inspector(const Grammar& grammar, std::string_view data, std::size_t conditions)
      : Validator(grammar, data), entry_of_(grammar.nodes.size()) {
    found_.holds.assign(conditions, true);
    found_.bounds.reserve(grammar.fields.size());
    for (const Field* field : grammar.fields) {
      if (field->lower_text.empty() || field->computed || field->on_hidden) continue;
      entry_of_[field->id] =
          &found_.bounds.emplace_back(BoundsReached{field->text, field->lower_text, field->upper_text});
    }
  }

  Inspection inspect(const std::string& file) {
    found_.error = run(file);
    return std::move(found_);
  }

 private:
  bool value(const Field& field, const Range& allowed, Int& result) override {
    if (!Validator::value(field, allowed, result)) return false;
    if (is_fixed(field) || field.on_hidden) return true;
    if (field.order == Field::Order::kAny) {
      saw(field, allowed, {result, result});
    } else {
      saw(field, {state_.evaluate(field.lower), state_.evaluate(field.upper)}, {result, result});
    }
    return true;
  }

  void saw(const Field& field, const Range& bounds, const Range& values) override {
    BoundsReached* entry = entry_of_[field.id];
    if (entry == nullptr) return;
    entry->lower_reached |= values.low == bounds.low;
    entry->upper_reached |= values.high == bounds.high;
  }

  void unmet(std::size_t condition) override { found_.holds[condition] = false; }

  Inspection found_;
  std::vector<BoundsReached*> entry_of_;
};

}  // namespace

std::optional<Diagnostic> validate(const Description& description, std::string_view data,
                                   const std::string& file) {
  return Validator(description.grammar(), data).run(file);
}

Inspection inspect(const Description& description, std::string_view data, const std::string& file,
                   std::span<const Condition> conditions) {
  std::vector<Requirement> requirements;
  for (const Condition& condition : conditions) requirements.push_back(condition.requirement());
  // Conditions become nodes among those of the description, so they need a grammar of their own.
  const auto grammar = parse_grammar(description.text(), description.grammar().origin, requirements);
  return Inspector(*grammar, data, conditions.size()).inspect(file);
}

}  // namespace gavel::input
