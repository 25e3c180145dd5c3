#include "generators/input/sample/sampling_hints.hpp"

#include <algorithm>
#include <string>

#include "checkers/word_list.hpp"
#include "generators/checkpoint.hpp"
#include "generators/input/language/alphabet.hpp"
#include "generators/input/language/expression_parser.hpp"
#include "generators/input/sample/field_roles.hpp"

namespace gavel::input {
namespace {

/// Reads the value of one pin for one field or graph: a shape, then a value or a range, either optional.
class PinParser : ExpressionParser {
 public:
  PinParser(Scanner& scanner, ExprPool& pool, const Grammar& grammar, const FieldRoles& roles,
            const Node& target)
      : ExpressionParser(scanner, pool), grammar_(grammar), roles_(roles), target_(target) {}

  void read(SamplingHints& hints, const Pin& pin) {
    if (scanner_->at_end())
      scanner_->fail("the pin on " + in_quotes(pin.key) + " has no value", "write one such as max");
    const Field* field = target_.kind == NodeKind::kField ? &target_.as<Field>() : nullptr;
    const bool is_word = field != nullptr && field->type == Field::Type::kWord;
    if (is_word && field->scope != nullptr && pin.value.find(" then ") != std::string::npos)
      return phases(*field, hints[*field], pin.value);
    if (!is_word || !is_one_of(pin.value, field->words)) hints[target_].shape = shape();
    if (scanner_->at_end()) return;
    if (field == nullptr && target_.as<Loop>().geometry &&
        (scanner_->peek_name().empty() || hints[target_].shape.index() != 0 ||
         pin.value.find("..") != std::string::npos))
      return coordinates(*target_.as<Loop>().geometry, hints, pin);
    if (field == nullptr) {
      scanner_->fail(in_quotes(pin.value) + " is not a shape of " + in_quotes(pin.key),
                     suggestion(pin.value, shapes_));
    }
    const std::size_t start = scanner_->here();
    const bool extreme = scanner_->peek_name() == "min" || scanner_->peek_name() == "max";
    if (field->length != nullptr && (extreme || is_digit(scanner_->peek()))) field = field->length;
    SamplingHint& hint = hints[*field];
    if (hint.pin != nullptr) scanner_->fail(in_quotes(field->text) + " is pinned twice");
    hint.pin = &pin;
    if (field->words.empty() || (extreme && !is_one_of(pin.value, field->words))) {
      numbers(*field, hint);
    } else {
      is_word ? word(*field, hint, pin.value.substr(start)) : letters(*field, hint);
    }
    if (!scanner_->at_end())
      scanner_->expected("the end of the pin", "a shape comes first, as in 'sorted 1..5'");
  }

 private:
  void phases(const Field& field, SamplingHint& hint, const std::string& text) {
    constexpr std::string_view kThen = " then ";
    for (std::size_t from = 0; from < text.size() + kThen.size();) {
      const std::size_t end = std::min(text.find(kThen, from), text.size());
      hint.phases.push_back(word_number(field, text.substr(from, end - from)));
      from = end + kThen.size();
    }
  }

  /// Reads a range for both fields of a row.
  void coordinates(const Geometry& geometry, SamplingHints& hints, const Pin& pin) {
    const std::size_t start = scanner_->here();
    for (const Field* field : {geometry.x, geometry.y}) {
      if (hints[*field].pin != nullptr) scanner_->fail(in_quotes(field->text) + " is pinned twice");
      hints[*field].pin = &pin;
      scanner_->go_to(start);
      numbers(*field, hints[*field]);
    }
    if (!scanner_->at_end())
      scanner_->expected("the end of the pin", "a shape comes first, as in 'circle 1..99'");
  }

  template <class Family, std::size_t N>
  void try_shapes(const ShapeName<Family> (&table)[N], const std::string& name, Shape& found) {
    for (const std::string& known : shape_names(table)) {
      if (!is_one_of(known, shapes_)) shapes_.push_back(known);
    }
    if (const auto shape = find_shape(table, name); shape && found.index() == 0) found = *shape;
  }

  Shape shape() {
    const std::size_t start = scanner_->here();
    std::string name;
    while (is_name_part(scanner_->raw()) || scanner_->raw() == '-') name += scanner_->take();
    Shape found;
    if (target_.kind == NodeKind::kLoop && target_.as<Loop>().geometry) {
      shapes_ = shape_names(*target_.as<Loop>().geometry);
      if (const auto shape = find_shape(kGeometryShapes, name); shape && is_one_of(name, shapes_))
        found = *shape;
    } else if (target_.kind == NodeKind::kLoop) {
      target_.as<Loop>().graph->tree ? try_shapes(kTreeShapes, name, found)
                                     : try_shapes(kGraphShapes, name, found);
    } else if (const auto& field = target_.as<Field>(); field.scope != nullptr) {
      if (FieldRoles::is_parent(field)) try_shapes(kTreeShapes, name, found);
      if (!field.words.empty() && field.words.size() < 128 && !field.distinct)
        try_shapes(kStringShapes, name, found);
      try_shapes(kArrayShapes, name, found);
    }
    if (found.index() == 0) scanner_->go_to(start);
    return found;
  }

  void numbers(const Field& field, SamplingHint& hint) {
    field_ = &field;
    const std::size_t start = scanner_->here();
    const Term low = expression();
    const bool range = scanner_->accept("..");
    const Term high = range ? expression() : low;
    if (std::max(low.decimals, high.decimals) > field.decimals) {
      scanner_->fail_at(start, in_quotes(field.text) +
                                   (field.decimals == 0 ? " is a whole number" : " has fewer decimals"));
    }
    hint.low = rescale(low, field.decimals);
    hint.high = rescale(high, field.decimals);
    hint.relative = relative_;
    const Range& hull = roles_.hull(field);
    for (const Expr* end : {hint.low, hint.high}) {
      if (!end->is_constant() || hull.contains(end->value)) continue;
      scanner_->fail_at(start, field.text + " cannot be " + number_text(end->value, field.decimals),
                        "it lies in " + number_text(hull.low, field.decimals) + ".." +
                            number_text(hull.high, field.decimals));
    }
    if (hint.low->is_constant() && hint.high->is_constant() && hint.low->value > hint.high->value) {
      scanner_->fail_at(start, "the range " + scanner_->since(start) + " is empty");
    }
  }

  Int word_number(const Field& field, const std::string& text) {
    const auto found = std::ranges::find(field.words, text);
    if (found == field.words.end())
      scanner_->fail(field.text + " cannot be " + in_quotes(text), suggestion(text, field.words));
    return found - field.words.begin();
  }

  void word(const Field& field, SamplingHint& hint, const std::string& text) {
    hint.low = hint.high = pool_.constant(word_number(field, text));
    scanner_->accept(text);
  }

  void letters(const Field& field, SamplingHint& hint) {
    const std::size_t start = scanner_->here();
    const std::string alphabet = read_alphabet_or_fail(field, start);
    Range used{kHuge, -kHuge};
    for (const char letter : alphabet) {
      const Int index = field.index[static_cast<unsigned char>(letter)];
      used = {std::min(used.low, index), std::max(used.high, index)};
    }
    if (used.low < 0 || used.span() + 1 != alphabet.size()) not_letters(field, start);
    hint.low = pool_.constant(used.low);
    hint.high = pool_.constant(used.high);
  }

  std::string read_alphabet_or_fail(const Field& field, std::size_t start) {
    try {
      return read_alphabet(*scanner_);
    } catch (const UserError&) {
      not_letters(field, start);
    }
  }

  [[noreturn]] void not_letters(const Field& field, std::size_t start) {
    scanner_->go_to(start);
    std::string word;
    while (scanner_->raw() > ' ') word += scanner_->take();
    scanner_->fail_at(start,
                      in_quotes(word) +
                          " is neither a shape nor letters that stand together in the alphabet of " +
                          field.text,
                      suggestion(word, shapes_));
  }

  Term reference(const std::string& name, std::size_t start) override {
    if (name == "min" || name == "max") {
      relative_ = true;
      return {pool_.of_node(name == "min" ? Op::kLowest : Op::kHighest, field_), field_->decimals};
    }
    std::vector<std::string> known = {"min", "max"};
    for (const Field* other : grammar_.fields) {
      if (other->first >= field_->first || !encloses(other->parent, *field_) || !other->words.empty())
        continue;
      if (other->text == name) return {pool_.variable(other), other->decimals};
      known.push_back(other->text);
    }
    known.insert(known.end(), shapes_.begin(), shapes_.end());
    scanner_->fail_at(
        start, in_quotes(name) + " is neither an earlier value nor a shape of " + in_quotes(field_->text),
        suggestion(name, known));
  }

  const Grammar& grammar_;
  const FieldRoles& roles_;
  const Node& target_;
  const Field* field_ = nullptr;
  bool relative_ = false;
  std::vector<std::string> shapes_;
};

bool can_be_pinned(const Node& node) {
  return node.kind == NodeKind::kField
             ? !node.as<Field>().vertex
             : node.kind == NodeKind::kLoop && (node.as<Loop>().graph || node.as<Loop>().geometry);
}

}  // namespace

SamplingHints::SamplingHints(const Grammar& grammar, const Recipe& recipe) : SamplingHints(grammar) {
  if (recipe.pins.empty()) return;
  const FieldRoles roles(grammar);
  std::vector<std::string> known;
  for (const auto& node : grammar.nodes) {
    if (can_be_pinned(*node) && !is_one_of(node->text, known)) known.push_back(node->text);
  }
  for (const Pin& pin : recipe.pins) {
    gen_detail::count_work(grammar.nodes.size());
    if (!is_one_of(pin.key, known)) {
      throw UserError(pin.place, "the description has no variable " + in_quotes(pin.key),
                      suggestion(pin.key, known));
    }
    if (&*std::ranges::find(recipe.pins, pin.key, &Pin::key) != &pin) {
      throw UserError(pin.place, in_quotes(pin.key) + " is pinned twice",
                      "join a shape and a range as in 'sorted 1..5'");
    }
    for (const auto& node : grammar.nodes) {
      if (node->text != pin.key || !can_be_pinned(*node)) continue;
      Scanner scanner(pin.value, pin.place);
      PinParser(scanner, pool_, grammar, roles, *node).read(*this, pin);
    }
  }
}

}  // namespace gavel::input
