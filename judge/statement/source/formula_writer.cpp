#include "judge/statement/source/formula_writer.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "checkers/word_list.hpp"
#include "generators/input/language/scanner.hpp"
#include "judge/infer/text/matching.hpp"
#include "judge/statement/source/escaping.hpp"
#include "judge/statement/source/labels.hpp"

namespace gavel::statement {
namespace {

using input::Field;
using input::Loop;
using input::NodeKind;

/// Whether each row of a loop is a whole test case, and not one line or one value.
bool repeats_cases(const Loop& loop) {
  const auto ends_line = [](const input::Node* node) { return node->kind == NodeKind::kEndLine; };
  const auto is_loop = [](const input::Node* node) { return node->kind == NodeKind::kLoop; };
  const auto lines = std::ranges::count_if(loop.body, ends_line);
  return loop.text.starts_with("repeat ") && (lines > 1 || (lines == 1 && !ends_line(loop.body.back()) &&
                                                            std::ranges::any_of(loop.body, is_loop)));
}

bool is_in_cases(const Field& field) {
  const Loop* above = loop_around(*field.declaration);
  if (above != nullptr && field.declaration == &field && !repeats_cases(*above)) above = loop_around(*above);
  return above != nullptr && (repeats_cases(*above) || field.declaration != &field);
}

std::string symbol_for(const std::string& name, std::string indices) {
  std::string base = name;
  if (const auto numbered = infer::search(name, R"(^([A-Za-z]+)_?(\d+)$)")) {
    base = (*numbered)[1];
    indices = (*numbered)[2] + (indices.empty() ? "" : "," + indices);
  }
  if (base.size() > 1) base = "\\mathit{" + infer::replaced(base, "_", "\\_") + "}";
  return indices.empty() ? base : base + "_{" + indices + "}";
}

/// How tightly a part of a formula holds together.
enum class Binding : std::uint8_t { choice, either, both, comparison, sum, product, power, atom };

struct Piece {
  std::string latex;
  Binding binding = Binding::atom;
  bool is_real = false;
  std::string unrounded;

  std::string at_least(Binding wanted) const { return binding < wanted ? "(" + latex + ")" : latex; }
};

struct NotWritable {};

/// Follows the grammar of `input::ExpressionParser`, which has already accepted the text. That parser folds
/// constants and scales reals, whereas a statement should show an expression as the setter wrote it.
class FormulaWriter {
 public:
  FormulaWriter(const input::Grammar& grammar, std::string_view text, const std::string& language, int depth)
      : grammar_(grammar), text_(text), language_(language), depth_(depth), scanner_(text, {}) {}

  Piece expression() {
    Piece condition = either();
    if (!scanner_.accept("?")) return condition;
    const Piece yes = expression();
    scanner_.expect(":");
    const Piece no = expression();
    return {"\\begin{cases}" + yes.latex + " & " + word("if") + condition.latex + " \\\\ " + no.latex +
                " & " + word("if") + "\\lnot(" + condition.latex + ")\\end{cases}",
            Binding::choice, yes.is_real || no.is_real};
  }

  bool at_end() {
    while (scanner_.accept("\n")) continue;
    return scanner_.at_end();
  }

  bool sums_cases = false;

 private:
  std::string word(const char* key) const { return words_in_formula(" " + label(language_, key) + " "); }

  Piece either() {
    Piece left = both();
    while (scanner_.accept("||") || scanner_.accept_word("or")) {
      const auto grouped = [](const Piece& piece) {
        return piece.binding == Binding::both ? "(" + piece.latex + ")" : piece.at_least(Binding::either);
      };
      const Piece right = both();
      left = {grouped(left) + word("or") + grouped(right), Binding::either};
    }
    return left;
  }

  Piece both() {
    Piece left = negation();
    while (scanner_.accept("&&") || scanner_.accept_word("and")) {
      const Piece right = negation();
      left = {left.at_least(Binding::both) + word("and") + right.at_least(Binding::both), Binding::both};
    }
    return left;
  }

  Piece negation() {
    if (!scanner_.accept("!") && !scanner_.accept_word("not")) return comparison();
    return {"\\lnot " + negation().at_least(Binding::atom), Binding::comparison};
  }

  /// Takes one of the operators, and returns how a formula spells it.
  std::string_view sign(std::initializer_list<std::pair<std::string_view, std::string_view>> signs) {
    for (const auto& [written, spelled] : signs) {
      if (scanner_.accept_operator(written)) return spelled;
    }
    return {};
  }

  Piece comparison() {
    Piece left = sum();
    std::string chain = left.at_least(Binding::sum);
    for (std::string_view op; !(op = sign({{"<=", " \\le "},
                                           {">=", " \\ge "},
                                           {"==", " = "},
                                           {"!=", " \\ne "},
                                           {"<", " < "},
                                           {">", " > "}}))
                                   .empty();) {
      chain.append(op).append(sum().at_least(Binding::sum));
      left = {chain, Binding::comparison};
    }
    return left;
  }

  Piece sum() {
    Piece left = product();
    for (std::string_view op; !(op = sign({{"+", " + "}, {"-", " - "}})).empty();) {
      const Piece right = product();
      left = {left.at_least(Binding::sum).append(op) + right.at_least(Binding::product), Binding::sum,
              left.is_real || right.is_real};
    }
    return left;
  }

  Piece product() {
    Piece left = unary();
    for (std::string_view op; !(op = sign({{"*", " \\cdot "}, {"/", " / "}, {"%", " \\bmod "}})).empty();) {
      const Piece right = unary();
      const bool is_real = left.is_real || right.is_real;
      const std::string latex = left.at_least(Binding::product).append(op) + right.at_least(Binding::power);
      if (op == " / " && !is_real) {
        left = {"\\lfloor " + latex + " \\rfloor", Binding::atom, false, latex};
      } else {
        left = {latex, op == " \\bmod " ? Binding::sum : Binding::product, is_real};
      }
    }
    return left;
  }

  Piece unary() {
    if (scanner_.accept_operator("-")) {
      const Piece inner = unary();
      return {"-" + inner.at_least(Binding::product), Binding::sum, inner.is_real};
    }
    Piece base = primary();
    if (!scanner_.accept("^")) return base;
    const Piece exponent = unary();
    return {base.at_least(Binding::atom) + "^{" + exponent.latex + "}", Binding::power,
            exponent.latex.starts_with('-')};
  }

  Piece primary() {
    if (input::is_digit(scanner_.peek())) return number();
    if (scanner_.sees_quote()) return {latex_code(scanner_.quoted())};
    if (scanner_.accept("(")) {
      Piece inner = expression();
      scanner_.expect(")");
      return inner;
    }
    const std::string name = scanner_.name("a name");
    return scanner_.accept("(") ? call(name) : reference(name);
  }

  Piece number() {
    const RegexMatch found =
        infer::search(text_, R"(\G([\d_]+)(\.\d[\d_]*)?(?:[eE](-?\d+))?)", scanner_.here()).value();
    scanner_.go_to(found.end);
    std::string digits = infer::replaced(found[1], "_", "");
    if (digits.size() > 4) digits = infer::replaced(digits, R"(\d(?=(?:\d{3})+$))", "$0\\,");
    digits += infer::replaced(found[2], "_", "");
    if (found[3].empty()) return {digits, Binding::atom, !found[2].empty()};
    const bool is_real = found[3][0] == '-' || std::ssize(found[2]) - 1 > std::stoi(found[3]);
    const std::string power = "10^{" + found[3] + "}";
    if (digits == "1") return {power, Binding::power, is_real};
    return {digits + " \\cdot " + power, Binding::product, is_real};
  }

  const Field* field_named(const std::string& name) const {
    const auto found = std::ranges::find(grammar_.fields, name, &Field::text);
    if (found != grammar_.fields.end() && (*found)->hidden) throw NotWritable();
    return found == grammar_.fields.end() ? nullptr : *found;
  }

  Piece reference(const std::string& name) {
    if (const Field* field = field_named(name)) {
      std::optional<std::string> indices;
      while (scanner_.accept("[")) {
        do indices = (indices ? *indices + "," : "") + expression().latex;
        while (scanner_.accept(","));
        scanner_.expect("]");
      }
      if (!indices && field->joined && compares_whole_strings(name)) indices = "";
      in_cases_ |= is_in_cases(*field);
      return {name_in_formula(grammar_, *field, indices), Binding::atom, field->decimals > 0};
    }
    const auto lets = infer::search_all(grammar_.text, R"((?m)#.*$(*SKIP)(*F)|\blet\s+)" + name + R"(\s*=)");
    if (lets.size() == 1 && depth_ < kDeepestLet) {
      FormulaWriter inner(grammar_, std::string_view(grammar_.text).substr(lets[0].end), language_,
                          depth_ + 1);
      Piece value = inner.expression();
      sums_cases |= inner.sums_cases;
      return value;
    }
    const bool is_index = std::ranges::any_of(grammar_.nodes, [&](const auto& node) {
      return node->kind == NodeKind::kLoop && node->template as<Loop>().index_name == name;
    });
    const bool is_counter = std::ranges::any_of(grammar_.nodes, [&](const auto& node) {
      return node->kind == NodeKind::kCounter && node->text == name;
    });
    if (is_counter || !lets.empty() || (!is_index && name.size() > 1)) throw NotWritable();
    return {symbol_for(name, "")};
  }

  bool compares_whole_strings(const std::string& name) const {
    return std::ranges::any_of(
        infer::search_all(text_, R"((\w+)\s*(?:==|!=|≠)\s*(\w+)\b(?!\s*\[))"), [&](const RegexMatch& match) {
          const Field* other = field_named(match[match[1] == name ? 2 : 1]);
          return (match[1] == name || match[2] == name) && other != nullptr && other->joined;
        });
  }

  Piece call(const std::string& name) {
    if (name == "len") {
      const Field* field = field_named(scanner_.name("a name"));
      scanner_.expect(")");
      if (field == nullptr) throw NotWritable();
      in_cases_ |= is_in_cases(*field);
      return {"\\lvert " + name_in_formula(grammar_, *field, "") + " \\rvert"};
    }
    const bool outer = std::exchange(in_cases_, false);
    std::vector<Piece> arguments;
    do arguments.push_back(expression());
    while (scanner_.accept(","));
    scanner_.expect(")");
    sums_cases |= in_cases_ && arguments.size() == 1 && is_one_of(name, {"sum", "count", "min", "max"});
    in_cases_ |= outer;

    const Piece& first = arguments[0];
    if (name == "sum") return {"\\sum " + first.at_least(Binding::product), Binding::sum, first.is_real};
    if (name == "count") return {"\\#\\{" + first.latex + "\\}"};
    if (name == "abs") return {"\\lvert " + first.latex + " \\rvert", Binding::atom, first.is_real};
    if (name == "sqrt") return {"\\lfloor\\sqrt{" + first.latex + "}\\rfloor"};
    if (name == "prime") throw NotWritable();
    std::string list;
    for (const Piece& argument : arguments) detail::join(list, ", ", argument.latex);
    const std::string function =
        is_one_of(name, {"min", "max", "gcd"}) ? "\\" + name : "\\operatorname{" + name + "}";
    return {function + "(" + list + ")", Binding::atom, std::ranges::any_of(arguments, &Piece::is_real)};
  }

  static constexpr int kDeepestLet = 8;

  const input::Grammar& grammar_;
  std::string_view text_;
  const std::string& language_;
  int depth_;
  input::Scanner scanner_;
  bool in_cases_ = false;  ///< A value that each test case has anew has been named.
};

}  // namespace

std::optional<WrittenFormula> write_formula(const input::Grammar& grammar, std::string_view text,
                                            const std::string& language) {
  try {
    FormulaWriter writer(grammar, text, language, 0);
    const Piece piece = writer.expression();
    if (!writer.at_end()) return std::nullopt;
    return WrittenFormula{piece.latex, piece.unrounded.empty() ? piece.latex : piece.unrounded,
                          writer.sums_cases};
  } catch (const NotWritable&) {
    return std::nullopt;
  } catch (const UserError&) {
    // The scanner has met a part of the language, such as `in`, that has no formula here.
    return std::nullopt;
  }
}

std::string indices_of(const Field& field) {
  if (field.loop == nullptr || (field.declaration == &field && repeats_cases(*field.loop))) return "";
  return field.scope == field.loop ? field.loop->index_name
                                   : field.scope->index_name + "," + field.loop->index_name;
}

std::string name_in_formula(const input::Grammar& grammar, const Field& field,
                            const std::optional<std::string>& indices) {
  // The ends of an edge are u and v, unless the description has other values of those names.
  const auto last_part = [](const std::string& name) { return name.substr(name.find('.') + 1); };
  const bool is_ambiguous = std::ranges::any_of(grammar.fields, [&](const Field* other) {
    return other->text != field.text && last_part(other->text) == last_part(field.text);
  });
  return symbol_for(is_ambiguous ? field.text : last_part(field.text), indices.value_or(indices_of(field)));
}

std::string words_in_formula(const std::string& words) { return "\\text{" + latex_text(words) + "}"; }

}  // namespace gavel::statement
