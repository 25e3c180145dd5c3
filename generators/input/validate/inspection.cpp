// Defines validate() and inspect(), which description.hpp declares.

#include <algorithm>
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
      : Validator(grammar, data), entry_of_(grammar.nodes.size()), kinds_of_(grammar.nodes.size()) {
    found_.holds.assign(conditions, true);
    found_.bounds.reserve(grammar.fields.size());
    for (const Field* field : grammar.fields) {
      list_kinds(*field);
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
  /// The values of a field that stand for kinds of line, and where they begin among all the kinds.
  struct Kinds {
    Range values{1, 0};
    std::size_t first = 0;
  };

  void list_kinds(const Field& field) {
    constexpr Int kMostKinds = 12;
    if (field.joined || field.computed || field.hidden || field.on_hidden || field.decimals != 0 ||
        !field.lower->is_constant() || !field.upper->is_constant())
      return;
    const Range values{field.lower->value, field.upper->value};
    const auto tests_it = [&](const auto& node) {
      return node->kind == NodeKind::kBranch && mentions(node->template as<Branch>().condition, &field);
    };
    if (values.span() >= kMostKinds || !((field.type == Field::Type::kWord && field.loop != nullptr) ||
                                         std::any_of(grammar_.nodes.begin(), grammar_.nodes.end(), tests_it)))
      return;
    kinds_of_[field.id] = {values, found_.kinds.size()};
    for (Int value = values.low; value <= values.high; ++value) {
      const std::string name =
          field.words.empty() ? number_text(value) : field.words[static_cast<std::size_t>(value)];
      found_.kinds.push_back({field.text + " = " + name});
    }
  }

  std::size_t bulk(const Loop& loop, const Range& bounds) override {
    return kinds_of_[loop.bulk_field->id].values.empty() ? Validator::bulk(loop, bounds) : 0;
  }

  bool value(const Field& field, const Range& allowed, Int& result) override {
    if (!Validator::value(field, allowed, result)) return false;
    if (is_fixed(field) || field.on_hidden) return true;
    if (const Kinds& kinds = kinds_of_[field.id]; kinds.values.contains(result))
      found_.kinds[kinds.first + static_cast<std::size_t>(result - kinds.values.low)].reached = true;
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
  std::vector<Kinds> kinds_of_;
};

}  // namespace

std::string Inspection::reached() const {
  std::string flags;
  for (const BoundsReached& bound : bounds)
    flags += {bound.lower_reached ? '1' : '0', bound.upper_reached ? '1' : '0'};
  for (const KindReached& kind : kinds) flags += kind.reached ? '1' : '0';
  return flags;
}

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
