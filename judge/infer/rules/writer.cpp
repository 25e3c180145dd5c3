#include "judge/infer/rules/writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "checkers/diagnostic.hpp"
#include "judge/infer/rules/alphabet.hpp"
#include "judge/infer/rules/bounds.hpp"
#include "judge/infer/rules/declaration.hpp"
#include "judge/infer/text/matching.hpp"

namespace gavel::infer {
namespace {

using detail::join;

std::string word_text(const std::string& word) {
  return has(word, R"(^[\w+*/<>=.-]+$)") ? word : quoted_text(word);
}

class DescriptionWriter {
 public:
  explicit DescriptionWriter(const Draft& draft)
      : draft_(draft),
        variables_(draft.variables()),
        rules_(draft.rules()),
        bounds_(bounds_of(draft)),
        requirements_(variables_.size()) {
    for (const Variable& variable : variables_) names_.push_back(variable.identifier);
    for (const Edges& edges : rules_.graphs) {
      std::string name = edges.is_tree && std::ranges::count(names_, "t") == 0 ? "t" : "g";
      while (std::ranges::count(names_, name) + std::ranges::count(names_, name + ".u") > 0)
        name += name.size() == 1 ? "2" : "_";
      names_[edges.from] = name + ".u";
      names_[edges.from + 1] = name + ".v";
    }
    for (const PointRows& points : rules_.points) {
      const std::string name = std::ranges::count(names_, "p") == 0 ? "p" : "point";
      names_[points.x] = name + ".x";
      names_[points.x + 1] = name + ".y";
    }
    for (std::size_t at = 0; at < rules_.conditions.size(); ++at) {
      if (!bounds_.absorbed[at]) place(rules_.conditions[at]);
    }
  }

  std::string write() {
    const std::vector<Step>& steps = draft_.reading().layout.steps;
    for (std::size_t index = 0; index < steps.size(); ++index) {
      const Step& step = steps[index];
      if (step.kind == Step::Kind::open) {
        add_line("repeat " + count_text(*step.rows) + " {");
        ++depth_;
      } else if (step.kind == Step::Kind::close) {
        --depth_;
        add_line("}");
      } else {
        write_step(index, step);
      }
    }
    for (const Formula* condition : at_end_) add_line("require " + formula_text(*condition));
    return text_;
  }

 private:
  /// A condition stands where the last of its variables is read: on its line if it is about each row or each
  /// element together with others, and otherwise after that.
  struct Requirements {
    std::vector<const Formula*> on_line;
    std::vector<const Formula*> after;
  };

  void place(const Condition& condition) {
    if (condition.whole_file) return at_end_.push_back(&condition.formula);
    std::set<std::size_t> all;
    std::set<std::size_t> many;
    const std::function<void(const Formula&, bool)> visit = [&](const Formula& part, bool single) {
      if (part.kind == Formula::Kind::variable) all.insert(part.variable);
      if (part.kind == Formula::Kind::variable && !single && part.index.empty() &&
          variables_[part.variable].is_many())
        many.insert(part.variable);
      for (const Formula& inner : part.parts) visit(inner, single || is_aggregate(part));
    };
    visit(condition.formula, false);
    if (all.empty()) return;
    const std::size_t last = *all.rbegin();
    const bool plain_array =
        variables_[last].array && many.size() == 1 && !condition.formula.contains(Formula::Kind::name);
    (many.contains(last) && !plain_array ? requirements_[last].on_line : requirements_[last].after)
        .push_back(&condition.formula);
  }

  /// `reader` is the variable on whose line it stands. There, an earlier array means its element.
  std::string formula_text(const Formula& formula, std::optional<std::size_t> reader = {}) const {
    std::set<const Formula*> whole;
    formula.contains([&](const Formula& part) {
      if (is_aggregate(part))
        part.contains([&](const Formula& inner) { return !whole.insert(&inner).second; });
      return false;
    });
    return text_of(formula, [&](const Formula& part) {
      const bool element =
          reader && part.variable != *reader && variables_[part.variable].array && !whole.contains(&part);
      return names_[part.variable] + (!part.index.empty() ? "[" + part.index + "]" : element ? "[i]" : "");
    });
  }

  std::vector<std::string> clauses_of(std::size_t variable, Clause::Place place) const {
    std::vector<std::string> texts;
    for (const Clause& clause : rules_.clauses) {
      if (clause.variable == variable && clause.place == place) texts.push_back(clause.with_names(names_));
    }
    return texts;
  }

  std::string count_text(const Count& count) const {
    return formula_text(draft_.reading().formula_of(count));
  }

  void add_line(const std::string& line) {
    std::string notes;
    for (const std::string& guess : std::exchange(guesses_, {})) join(notes, "; ", guess);
    text_ += std::string(2 * depth_, ' ') + line + (notes.empty() ? "" : "  # guess: " + notes) + "\n";
  }

  /// The two bounds, with guesses for those that are not known.
  std::pair<std::string, std::string> range_of(std::size_t variable) {
    const Bounds& known = bounds_.of[variable];
    const Bounds bounds = known.lower && known.upper ? known : guessed_bounds(draft_, variable);
    const std::string& name = names_[variable];
    const bool text = draft_.is_text(variable);
    const std::string upper = formula_text(known.upper ? *known.upper : *bounds.upper, variable);
    const std::string lower = text && !known.lower && known.upper
                                  ? "1"
                                  : formula_text(known.lower ? *known.lower : *bounds.lower, variable);
    if (text && !known.upper && variables_[variable].lengths_seen().high > 1)
      guesses_.push_back("the length of " + name);
    if (!text && !(known.lower && known.upper))
      guesses_.push_back((known.lower   ? "the upper bound of "
                          : known.upper ? "the lower bound of "
                                        : "the bounds of ") +
                         name);
    return {lower, upper};
  }

  bool uses_index(std::size_t variable) const {
    return std::ranges::any_of(rules_.conditions, [&](const Condition& condition) {
      return condition.formula.contains(Formula::Kind::name) && condition.formula.has_variable(variable);
    });
  }

  /// A count, or the statement's own range of indices where a rule names the index.
  std::string indices_text(const Count& count, std::size_t variable) const {
    const long first = variables_[variable].first_index;
    if (first == 1 || !uses_index(variable)) return count_text(count);
    return fmt::format("{}..{}", first, formula_text(plus(draft_.reading().formula_of(count), first - 1)));
  }

  /// How many values or rows there are, where the input does not say.
  std::string guessed_count(std::size_t variable) {
    guesses_.emplace_back("how many there are");
    return "1.." + formula_text(number_formula(next_power_of_ten(variables_[variable].seen.size())));
  }

  std::string modifiers_text(std::size_t variable) const {
    const std::set<std::string>& all = rules_.traits[variable].modifiers;
    std::string text;
    for (const std::string& modifier : all) {
      const bool distinct = all.contains("distinct");
      if (modifier == "distinct" && (all.contains("sorted") || all.contains("reversed"))) continue;
      text += " " + (distinct && modifier == "sorted"     ? "increasing"
                     : distinct && modifier == "reversed" ? "decreasing"
                                                          : modifier);
    }
    return text;
  }

  Declaration element(std::size_t variable) {
    const Traits& traits = rules_.traits[variable];
    const std::string& name = names_[variable];
    guesses_.insert(guesses_.end(), traits.guesses.begin(), traits.guesses.end());
    if (!traits.form.empty()) return {"", traits.form};
    if (!traits.words.empty()) {
      std::string words;
      for (const std::string& word : traits.words) join(words, "|", word_text(word));
      return {"word", name, words + modifiers_text(variable)};
    }
    const auto [lower, upper] = range_of(variable);
    if (traits.type == ValueType::integer)
      return {"int", name, lower + ".." + upper + modifiers_text(variable)};
    if (traits.type == ValueType::real) {
      const auto [least, most] = decimals_of(draft_, variable);
      if (!traits.decimals) guesses_.push_back("the decimals of " + name);
      return {"real", name,
              fmt::format("{}..{} decimals {}{}{}", lower, upper,
                          least == most ? "" : fmt::format("{}..", least), most, modifiers_text(variable))};
    }
    const std::string sized = name + "[" + (lower == upper ? upper : lower + ".." + upper) + "]";
    if (traits.is_big_integer)
      return {"bigint", sized, alphabet_seen(variables_[variable]).starts_with('-') ? "signed" : ""};
    if (traits.alphabet.empty()) guesses_.push_back("the alphabet of " + name);
    const std::string alphabet =
        alphabet_text(traits.alphabet.empty() ? guessed_alphabet(variables_[variable]) : traits.alphabet);
    return upper == "1" ? Declaration{"char", name, alphabet + modifiers_text(variable)}
                        : Declaration{"string", sized, alphabet + modifiers_text(variable)};
  }

  std::vector<Declaration> with_requirements(Declaration item, std::size_t variable) const {
    std::vector<Declaration> items{std::move(item)};
    for (const Formula* condition : requirements_[variable].on_line)
      items.push_back({"", "require " + formula_text(*condition, variable)});
    for (const std::string& clause : clauses_of(variable, Clause::Place::on_line))
      items.push_back({"", clause});
    return items;
  }

  std::vector<Declaration> declare(std::size_t variable) {
    const Variable& own = variables_[variable];
    Declaration item = element(variable);
    if (!own.array) return with_requirements(std::move(item), variable);
    if (own.array->form == Count::Form::to_end)
      return {{"", fmt::format("line repeat {} until eol {{ {} }}", guessed_count(variable),
                               joined(with_requirements(item, variable)))}};
    const std::string count = count_text(*own.array);
    const std::string indices = indices_text(*own.array, variable);
    if (item.type.empty() || item.name.ends_with(']') || with_requirements(item, variable).size() > 1)
      return {{"", fmt::format("{}repeat {} {{ {} }}", own.position == 0 ? "line " : "", indices,
                               joined(with_requirements(item, variable)))}};
    const std::string last = formula_text(plus(draft_.reading().formula_of(*own.array), -1));
    if (item.specification == "1.." + count + " distinct") return {{"perm", item.name + "[" + count + "]"}};
    if (item.specification == "0.." + last + " distinct")
      return {{"perm", item.name + "[" + count + "]", "from 0"}};
    if (item.specification == "1..i-1" && indices.starts_with("2.."))
      return {{"parents", item.name + "[" + indices.substr(3) + "]"}};
    item.name += "[" + indices + "]";
    return {item};
  }

  std::vector<Declaration> declare_all(std::size_t step, const std::string& tag, std::size_t first_position) {
    std::vector<Declaration> items;
    for (std::size_t variable = 0; variable < variables_.size(); ++variable) {
      const Variable& own = variables_[variable];
      if (own.step != step || own.tag != tag || own.position < first_position) continue;
      for (Declaration& item : declare(variable)) items.push_back(std::move(item));
    }
    return items;
  }

  void write_step(std::size_t index, const Step& step) {
    const std::size_t first = draft_.reading().variable_at({static_cast<std::uint8_t>(index), 0});
    for (std::size_t variable = first; variable < variables_.size() && variables_[variable].step == index;
         ++variable) {
      for (const std::string& clause : clauses_of(variable, Clause::Place::before)) add_line(clause);
    }
    if (const auto edges = std::ranges::find(rules_.graphs, first, &Edges::from);
        edges != rules_.graphs.end()) {
      write_graph(*edges, step);
    } else if (const auto points = std::ranges::find(rules_.points, first, &PointRows::x);
               points != rules_.points.end()) {
      write_points(*points, step);
    } else if (step.kind == Step::Kind::choice) {
      write_choice(first, step);
    } else {
      write_rows(index, step, first);
    }
    for (std::size_t variable = first; variable < variables_.size() && variables_[variable].step == index;
         ++variable) {
      for (const Formula* condition : requirements_[variable].after)
        add_line("require " + formula_text(*condition));
      for (const std::string& clause : clauses_of(variable, Clause::Place::after)) add_line(clause);
    }
  }

  void write_rows(std::size_t index, const Step& step, std::size_t first) {
    std::vector<Declaration> items = declare_all(index, "", 0);
    if (items.empty()) items.push_back({"", "line"});
    if (!step.rows) return add_line(joined(items));
    if (step.rows->form == Count::Form::to_end)
      return add_line(fmt::format("repeat {} until eof {{ {} }}", guessed_count(first), joined(items)));
    const bool distinct = rules_.distinct_rows.contains(index);
    const std::string rows =
        first < variables_.size() ? indices_text(*step.rows, first) : count_text(*step.rows);
    Declaration& only = items[0];
    const std::size_t bracket = only.name.find('[');
    const bool rectangle =
        items.size() == 1 && !distinct && bracket != std::string::npos &&
        (only.type == "string" || step.array) && !only.type.empty() && !only.type.starts_with('p') &&
        !has(only.name, R"(\[.*(?:\.\.|\bi\b))") &&
        !has(only.specification, R"( (?:distinct|sorted|reversed|..creasing|balanced|palindrome))");
    if (!rectangle)
      return add_line(fmt::format("repeat {}{} {{ {} }}", rows, distinct ? " distinct" : "", joined(items)));
    only.name.insert(bracket + 1, rows + ", ");
    if (only.type == "string") only.type = "grid";
    add_line(joined(items));
  }

  /// The second value of an edge or a point has no declaration of its own.
  void add_requirements_of_second(std::vector<Declaration>& items, std::size_t variable) const {
    for (Declaration& item : with_requirements({}, variable)) {
      if (!item.name.empty()) items.push_back(std::move(item));
    }
  }

  void write_graph(const Edges& edges, const Step& step) {
    const std::string& name = names_[edges.from];
    std::string head =
        fmt::format("{} {}[{}{}]", edges.is_tree ? "tree" : "graph", name.substr(0, name.size() - 2),
                    formula_text(edges.vertices), edges.is_tree ? "" : ", " + count_text(*step.rows));
    for (const std::string& word : edges.words) head += " " + word;
    guesses_ = rules_.traits[edges.from].guesses;
    std::vector<Declaration> items = with_requirements({"", head}, edges.from);
    add_requirements_of_second(items, edges.from + 1);
    for (Declaration& item : declare_all(variables_[edges.from].step, "", 2))
      items.push_back(std::move(item));
    add_line(joined(items));
  }

  void write_points(const PointRows& points, const Step& step) {
    const std::string& name = names_[points.x];
    const std::string across = element(points.x).specification;
    const std::string up = element(points.x + 1).specification;
    std::vector<Declaration> items = with_requirements(
        {"", fmt::format("{} {}[{}] {} {}", points.type, name.substr(0, name.size() - 2),
                         count_text(*step.rows), across == up ? across : across + " by " + up, points.words)},
        points.x);
    add_requirements_of_second(items, points.x + 1);
    add_line(joined(items));
  }

  void write_choice(std::size_t tag, const Step& step) {
    add_line("repeat " + count_text(*step.rows) + " {");
    ++depth_;
    guesses_.emplace_back("the samples show every kind of line");
    add_line("choice " + names_[tag] + " {");
    ++depth_;
    std::set<std::string> tags;
    for (const Token* token : variables_[tag].seen) tags.emplace(token->text);
    for (const std::string& one : tags) {
      std::string line = word_text(one);
      if (const std::string values = joined(declare_all(variables_[tag].step, one, 1)); !values.empty())
        line += " " + values;
      add_line(line);
    }
    for (int level = 0; level < 2; ++level) {
      --depth_;
      add_line("}");
    }
  }

  const Draft& draft_;
  const std::vector<Variable>& variables_;
  const Rules& rules_;
  const AllBounds bounds_;
  std::vector<std::string> names_;
  std::vector<Requirements> requirements_;
  std::vector<const Formula*> at_end_;
  std::vector<std::string> guesses_;  ///< For the line that is being made.
  std::string text_;
  std::size_t depth_ = 0;
};

}  // namespace

std::string write_description(const Draft& draft) { return DescriptionWriter(draft).write(); }

}  // namespace gavel::infer
