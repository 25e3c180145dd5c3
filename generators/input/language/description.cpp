#include "generators/input/language/description.hpp"

#include "generators/input/language/parser.hpp"

namespace gavel::input {

const std::string& Description::text() const { return grammar_->text; }

Description parse(std::string_view text, const Place& origin) {
  return Description(parse_grammar(text, origin));
}

Condition parse_condition(const Description& description, std::string_view text, const Place& origin) {
  auto where = std::make_shared<const Requirement>(Requirement{std::string(text), origin});
  parse_grammar(description.text(), description.grammar().origin, {*where});
  return Condition(std::move(where));
}

}  // namespace gavel::input
