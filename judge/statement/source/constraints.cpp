#include "judge/statement/source/constraints.hpp"

#include <algorithm>
#include <set>

#include "checkers/word_list.hpp"
#include "judge/infer/text/matching.hpp"
#include "judge/statement/source/escaping.hpp"
#include "judge/statement/source/formula_writer.hpp"
#include "judge/statement/source/labels.hpp"

namespace gavel::statement {
namespace {

using input::Expr;
using input::Op;

/// A size or a bound that the description does not spell out, in the description's own syntax. It has a '?'
/// where it is more than plain arithmetic.
std::string spelled_out(const Expr* expr) {
  if (expr->is_constant()) return input::number_text(expr->value);
  if (expr->op == Op::kVariable)
    return expr->node->kind == input::NodeKind::kLoop ? expr->node->as<input::Loop>().index_name
                                                      : expr->node->text;
  if (expr->op == Op::kLengthOf) return spelled_out(expr->a);
  if (expr->op == Op::kAdd && expr->b->is_constant() && expr->b->value < 0)
    return spelled_out(expr->a) + "-" + input::number_text(-expr->b->value);
  const char* sign = expr->op == Op::kAdd        ? "+"
                     : expr->op == Op::kSubtract ? "-"
                     : expr->op == Op::kMultiply ? "*"
                     : expr->op == Op::kDivide   ? "/"
                     : expr->op == Op::kPower    ? "^"
                                                 : nullptr;
  return sign == nullptr ? "?" : "(" + spelled_out(expr->a) + ")" + sign + "(" + spelled_out(expr->b) + ")";
}

/// The letters or the words that a field can be, with dots for a run of letters or digits.
std::string set_of(const input::Field& field) {
  const std::vector<std::string>& words = field.words;
  const auto follows = [&](std::size_t at) {
    return field.type == input::Field::Type::kLetter && words[at][0] == words[at - 1][0] + 1 &&
           infer::has(words[at - 1] + words[at], "^[a-zA-Z0-9]+$");
  };
  std::string list;
  for (std::size_t first = 0, end = 0; first < words.size(); first = end) {
    for (end = first + 1; end < words.size() && follows(end);) ++end;
    if (end - first < 5) end = first + 1;
    detail::join(list, ", ", latex_code(words[first] == " " ? "' '" : words[first]));
    if (end > first + 1) list += ", \\dots, " + latex_code(words[end - 1]);
  }
  return "\\{" + list + "\\}";
}

class ConstraintWriter {
 public:
  ConstraintWriter(const input::Grammar& grammar, const std::string& language)
      : grammar_(grammar), language_(language) {}

  Constraints write() {
    walk(grammar_.top);
    return std::move(all_);
  }

 private:
  void walk(const input::Nodes& nodes) {
    for (const input::Node* node : nodes) {
      if (node->kind == input::NodeKind::kField) add_field(node->as<input::Field>());
      if (node->kind == input::NodeKind::kCheck) add_check(node->as<input::Check>());
      if (node->kind == input::NodeKind::kBranch) add_branch(node->as<input::Branch>());
      if (node->kind == input::NodeKind::kLoop) add_loop(node->as<input::Loop>());
    }
  }

  std::optional<WrittenFormula> formula(const std::string& text) const {
    return write_formula(grammar_, text, language_);
  }

  void leave_out(const std::string& what) {
    if (!is_one_of(what, all_.left_out)) all_.left_out.push_back(what);
  }

  /// `what` names the rule, in case it must be left out.
  void add(Constraints::Rule rule, const std::string& what) {
    std::string conditions;
    for (const std::string& condition : conditions_) {
      if (condition.empty()) return leave_out(what);
      detail::join(conditions, words_in_formula(" " + label(language_, "and") + " "), condition);
    }
    if (!conditions.empty()) rule.after += words_in_formula(", " + label(language_, "if") + " ") + conditions;
    const auto same = [&](const Constraints::Rule& other) {
      return other.before == rule.before && other.subject == rule.subject && other.after == rule.after;
    };
    if (std::ranges::none_of(all_.rules, same)) all_.rules.push_back(std::move(rule));
  }

  /// Empty if it cannot be written.
  std::string condition_of(const input::Branch& branch) const {
    const Expr* test = branch.condition;
    if (branch.is_alternative && test->op == Op::kNot) {
      const std::string taken = condition_of(test->a->node->as<input::Branch>());
      return taken.empty() ? "" : "\\lnot(" + taken + ")";
    }
    if (!branch.is_alternative) {
      const auto written = formula(branch.text.substr(3));
      return written && infer::has(written->latex, R"(\\text\{ )") ? "(" + written->latex + ")"
                                                                   : written.value_or(WrittenFormula()).latex;
    }
    std::string tags;
    const input::Field* tag = nullptr;
    each_part(test, [&](const Expr& part) {
      if (part.op != Op::kEqual) return;
      tag = &part.a->node->as<input::Field>();
      detail::join(tags, ", ", latex_code(tag->words[static_cast<std::size_t>(part.b->value)]));
    });
    if (tag->text == "choice") return tags;
    return name_in_formula(grammar_, *tag) +
           (test->op == Op::kEqual ? " = " + tags : " \\in \\{" + tags + "\\}");
  }

  void add_branch(const input::Branch& branch) {
    conditions_.push_back(condition_of(branch));
    walk(branch.body);
    conditions_.pop_back();
  }

  void add_loop(const input::Loop& loop) {
    walk(loop.body);
    if (loop.hidden) return;
    if (loop.distinct) leave_out("the rows of '" + loop.text + "' are distinct");
    if (loop.geometry) leave_out("the shape of " + loop.text);
    if (!loop.graph) return;
    const input::Graph& graph = *loop.graph;
    const GraphOptions& options = graph.options;
    if (graph.ordered || !options.may_loop()) {
      const char* sign = !graph.ordered ? " \\ne " : options.may_loop() ? " \\le " : " < ";
      add({graph.from->text,
           name_in_formula(grammar_, *graph.from) + sign + name_in_formula(grammar_, *graph.to)},
          "the ends of the edges of " + loop.text);
    }
    if (graph.tree) return leave_out(loop.text + " is a tree");
    if (options.connected)
      leave_out(loop.text + (graph.cycle    ? " is a cycle"
                             : graph.strong ? " is strongly connected"
                                            : " is connected"));
    if (options.acyclic) leave_out(loop.text + " is acyclic");
    if (options.bipartite) leave_out(loop.text + " is bipartite");
    if (!options.multi_edges) leave_out(loop.text + " has no repeated edges");
  }

  void add_check(const input::Check& check) {
    if (!checked_.emplace(check.offset, check.text).second) return;
    const std::string what = "'" + check.text + "'";
    const auto written = formula(check.text);
    // The text of a check lacks the range of its index, which ends the statement.
    const auto range = infer::search(
        grammar_.text, R"(\G[^\n;}#]*\bfor\s+(?:(?:all|each|every)\s+)?([^\n;}#]*\bin\b[^\n;}#]*))",
        check.offset);
    if (!written || reads_hidden(check.condition)) return leave_out(what);
    std::string latex = written->latex;
    if (range) {
      const auto parts = infer::search((*range)[1], R"(^(\w+)\s+in\s+([^,]+?)\.\.([^,]+)$)");
      const auto bounds =
          parts ? formula((*parts)[2] + "<=" + (*parts)[1] + "<=" + (*parts)[3]) : std::nullopt;
      if (!bounds) return leave_out(what);
      latex += " \\quad (" + bounds->latex + ")";
    }
    if (written->sums_cases && loop_around(check) == nullptr)
      latex += words_in_formula(" " + label(language_, "all_cases"));
    add({"", latex}, what);
  }

  void add_field(const input::Field& field) {
    if (field.hidden || field.text == "choice") return;
    const std::string& variable = field.letters != nullptr ? field.letters->text : field.text;
    const std::string what = "the bounds of " + field.text;
    const std::string name =
        field.letters != nullptr ? length_of(*field.letters) : name_in_formula(grammar_, field);
    if (field.joined && field.scope == field.loop && field.length == nullptr) {
      const auto count = formula(spelled_out(field.loop->count));
      count ? add({variable, "", length_of(field), " = " + count->latex}, what)
            : leave_out("the length of " + variable);
    }
    // The diagonal of a matrix need not be within its bounds.
    const std::string where = field.diagonal == nullptr
                                  ? ""
                                  : " \\quad (" + infer::replaced(indices_of(field), ",", " \\ne ") + ")";
    const auto lower = formula(field.lower_text.empty() ? spelled_out(field.lower) : field.lower_text);
    const auto upper = formula(field.upper_text.empty() ? spelled_out(field.upper) : field.upper_text);
    if (!field.words.empty()) {
      add({variable, "", name, " \\in " + set_of(field) + where}, what);
    } else if (!lower || !upper) {
      leave_out(what);
    } else if (lower->latex == upper->latex) {
      add({variable, name + " = " + lower->latex + where}, what);
    } else {
      const std::string& most = field.decimals == 0 ? upper->unrounded : upper->latex;
      add({variable, lower->latex + " \\le ", name, " \\le " + most + where}, what);
    }
    add_order(field);
    if (field.decimals > 0) leave_out("the decimals of " + variable);
    if (field.digits > 0) leave_out("the leading zeros of " + variable);
    if (field.fixed_if != nullptr) leave_out("the symmetry or the diagonal of " + variable);
    if (field.times) leave_out("how often each value of " + variable + " occurs");
    if (field.cycle) leave_out(variable + " is one cycle");
    if (!field.rule.empty() && !field.words.empty()) leave_out("the form of " + variable);
  }

  std::string length_of(const input::Field& text) const {
    return "\\lvert " + name_in_formula(grammar_, text, "") + " \\rvert";
  }

  void add_order(const input::Field& field) {
    using Order = input::Field::Order;
    if (field.order == Order::kAny && !field.distinct) return;
    const std::string what = (field.order == Order::kAny ? "the values of " + field.text + " are distinct"
                                                         : "the order of " + field.text);
    const std::string indices = indices_of(field);
    if (indices.empty() || indices.find(',') != std::string::npos) return leave_out(what);
    const auto at = [&](const char* index) { return name_in_formula(grammar_, field, index); };
    if (field.order == Order::kAny)
      return add({field.text, at("i") + " \\ne " + at("j") + " \\quad (i \\ne j)"}, what);
    // Rows of other kinds may stand between two of its values.
    if (field.parent != field.loop) return leave_out(what);
    const bool rises = field.order == Order::kRising;
    const char* sign = field.distinct ? (rises ? " < " : " > ") : (rises ? " \\le " : " \\ge ");
    add({field.text, at("i") + sign + at("i+1")}, what);
  }

  const input::Grammar& grammar_;
  const std::string& language_;
  Constraints all_;
  std::vector<std::string> conditions_;  ///< Those of the branches around the present node.
  std::set<std::pair<std::size_t, std::string>> checked_;
};

}  // namespace

std::string Constraints::list() const {
  std::string latex = "\\begin{itemize}\n";
  for (auto rule = rules.begin(); rule != rules.end();) {
    const Rule& first = *rule++;
    std::string subjects = first.subject;
    for (; rule != rules.end() && !first.subject.empty() && !rule->subject.empty() &&
           rule->before == first.before && rule->after == first.after;
         ++rule)
      subjects += ", " + rule->subject;
    latex += "\\item $" + first.before + subjects + first.after + "$\n";
  }
  return latex + "\\end{itemize}\n";
}

std::string Constraints::of(const std::string& variable) const {
  std::string latex;
  for (const Rule& rule : rules) {
    if (rule.variable == variable)
      detail::join(latex, "; ", "$" + rule.before + rule.subject + rule.after + "$");
  }
  return latex;
}

Constraints constraints_of(const input::Description& description, const std::string& language) {
  return ConstraintWriter(description.grammar(), language).write();
}

}  // namespace gavel::statement
