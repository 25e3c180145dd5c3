#include "generators/input/sample/observed_ranges.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "generators/input/sample/field_roles.hpp"
#include "generators/input/validate/validator.hpp"

namespace gavel::input {

class ObservedRanges::Impl final : Validator {
 public:
  explicit Impl(Description description)
      : Validator(description.grammar(), {}),
        description_(std::move(description)),
        in_input_(grammar_.nodes.size()) {
    const FieldRoles roles(grammar_);
    for (const Field* field : grammar_.fields) {
      if (field->vertex || field->hidden || !field->words.empty()) continue;
      fields_.push_back(field);
      variables.push_back({.name = field->text,
                           .declared = roles.hull(*field),
                           .decimals = field->decimals,
                           .is_size = roles.is_size(*field)});
    }
  }

  bool add(std::string_view input) {
    std::ranges::fill(in_input_, ObservedRange().seen);
    if (!accepts(input)) return false;
    for (std::size_t i = 0; i < fields_.size(); ++i) variables[i].seen.extend(in_input_[fields_[i]->id]);
    return true;
  }

  std::vector<ObservedRange> variables;

 private:
  bool value(const Field& field, const Range& allowed, Int& result) override {
    if (!Validator::value(field, allowed, result)) return false;
    in_input_[field.id].extend({result, result});
    return true;
  }

  void saw(const Field& field, const Range& /*bounds*/, const Range& values) override {
    in_input_[field.id].extend(values);
  }

  Description description_;
  std::vector<const Field*> fields_;  ///< The field of each of `variables`.
  std::vector<Range> in_input_;       ///< For each node, its values in the input that is being read.
};

ObservedRanges::ObservedRanges(const Description& description) : impl_(std::make_unique<Impl>(description)) {}
ObservedRanges::ObservedRanges(ObservedRanges&&) noexcept = default;
ObservedRanges& ObservedRanges::operator=(ObservedRanges&&) noexcept = default;
ObservedRanges::~ObservedRanges() = default;

bool ObservedRanges::add(std::string_view input) { return impl_->add(input); }

void ObservedRanges::merge(const ObservedRanges& other) {
  for (std::size_t i = 0; i < impl_->variables.size(); ++i)
    impl_->variables[i].seen.extend(other.variables().at(i).seen);
}

const std::vector<ObservedRange>& ObservedRanges::variables() const { return impl_->variables; }

}  // namespace gavel::input
