// Holds the bounds that are typed in a statement against the description of the input.

#include <algorithm>
#include <set>

#include "checkers/text.hpp"
#include "generators/input/language/grammar.hpp"
#include "judge/infer/text/formula_parser.hpp"
#include "judge/infer/text/matching.hpp"
#include "judge/statement/source/described_bounds.hpp"
#include "judge/statement/source/typed_facts.hpp"

namespace gavel::statement {
namespace {

using infer::Formula;

/// One comparison of a statement, as a bound on one of the description's values.
struct TypedBound {
  Quantity quantity;
  Side side = Side::upper;
  Formula limit;
  bool is_strict = false;
  bool is_in_range = false;  ///< Its chain of comparisons has the other side too.
  std::string quote;
  const Passage* passage = nullptr;
  bool is_conditional = false;  ///< It follows an "if" or the like.
};

class BoundChecker {
 public:
  BoundChecker(const Problem& problem, const std::string& file)
      : problem_(problem), grammar_(problem.input->grammar()), file_(file) {}

  void check(const std::vector<Passage>& passages) {
    std::vector<TypedBound> typed;
    for (const Passage& passage : passages) {
      read_chains(passage, typed);
      read_sums(passage, typed);
    }
    for (const Group& group : problem_.scoring.groups) {
      if (group.where)
        read_chains({infer::replaced(infer::replaced(group.where_text, R"(len\((\w+)\))", "|$1|"),
                                     R"(sum\((\w+)\))", "\\sum $1")},
                    of_groups_);
    }
    for (const TypedBound& bound : typed) {
      named_.emplace(bound.quantity.field, bound.side);
      const auto confirms = [&](const TypedBound& other) {
        return other.quantity == bound.quantity && other.side == bound.side && difference(other) == 0;
      };
      judge(bound, std::ranges::any_of(typed, confirms));
    }
  }

  /// For the values that the statement gives no name, or another: `inferred` is its own description of them.
  void check_unnamed(const input::Grammar& inferred, const std::vector<Passage>& passages) {
    const auto same_place = [](const input::Field* one, const input::Field* other) {
      return one->type == other->type && one->decimals == other->decimals &&
             (one->loop == nullptr) == (other->loop == nullptr);
    };
    if (!std::ranges::equal(inferred.fields, grammar_.fields, same_place)) return;
    for (std::size_t at = 0; at < inferred.fields.size(); ++at) {
      const input::Field& said = *inferred.fields[at];
      const input::Field* field = grammar_.fields[at];
      if (!said.words.empty() || said.lower_text.empty() ||
          infer::search(inferred.text, R"(\G.*# guess)", said.offset))
        continue;
      // If the statement has the description's own bound somewhere, inference may have paired the two
      // wrongly.
      const long double most = extreme_of({field}, Side::upper);
      if (most != extreme_of({&said}, Side::upper) && passage_with(most, passages) != nullptr) continue;
      for (const Side side : {Side::lower, Side::upper}) {
        const input::Expr* bound = side == Side::lower ? said.lower : said.upper;
        if (!bound->is_constant() || named_.contains({field, side})) continue;
        const long double value = extreme_of({&said}, side);
        const Passage* passage = passage_with(value, passages);
        if (passage == nullptr || said.decimals > 0) continue;
        judge({{field},
               side,
               infer::number_formula(value),
               false,
               true,
               said.lower_text + ".." + said.upper_text,
               passage},
              false);
      }
    }
  }

  std::vector<Diagnostic> warnings;

 private:
  /// The first passage outside the scoring that has a range with this end.
  static const Passage* passage_with(long double value, const std::vector<Passage>& passages) {
    for (const Passage& passage : passages) {
      if (passage.is_about_scoring) continue;
      for (const RegexMatch& lead : infer::search_all(
               passage.text, R"((?i)\b(?:from|between|to|and|most|least|exceed\w*) |<= |\(|^)")) {
        std::size_t at = lead.end;
        const auto number = infer::read_formula(passage.text, at);
        if (number && number->is_constant() && infer::value_of(*number) == value) return &passage;
      }
    }
    return nullptr;
  }

  void read_chains(const Passage& passage, std::vector<TypedBound>& typed) const {
    for (const infer::Chain& chain : infer::chains_in(passage.text)) {
      const std::string_view before = std::string_view(passage.text).substr(0, chain.begin);
      const bool is_conditional =
          infer::has(before, R"((?i)\b(?:if|when|whenever|unless|while|until|falls|wenn|si|om|se)\b[^.(]*$)");
      // Here the formula goes on in a way that was not understood, so its last term may be only a part.
      const bool is_cut =
          infer::search(passage.text, R"(\G ?(?:[-+*/^!\\{_]|\d|[.,]\d))", chain.end).has_value();
      const std::string quote =
          infer::replaced(passage.text.substr(chain.begin, chain.end - chain.begin), "^ ", "");
      for (std::size_t at = 0; at + (is_cut ? 1 : 0) < chain.operators.size(); ++at) {
        const std::string& sign = chain.operators[at];
        if (sign[0] != '<' && sign[0] != '>') continue;
        for (const Formula& small : chain.lists[sign[0] == '<' ? at : at + 1]) {
          for (const Formula& large : chain.lists[sign[0] == '<' ? at + 1 : at]) {
            const TypedBound common{
                {}, {}, {}, sign.size() == 1, chain.operators.size() > 1, quote, &passage, is_conditional};
            add(common, small, Side::upper, large, typed);
            add(common, large, Side::lower, small, typed);
          }
        }
      }
    }
  }

  void read_sums(const Passage& passage, std::vector<TypedBound>& typed) const {
    for (
        const RegexMatch& sum : infer::search_all(
            passage.text,
            R"((?i)\bsum of (?:all )?(\w+)\b(?! ?[-+*^])[^.<]{0,50}?(?:not exceed|n't exceed|at most|more than) )")) {
      std::size_t at = sum.end;
      std::size_t start = 0;
      const auto term = infer::read_formula(sum[1], start);
      const auto limit = infer::read_formula(passage.text, at);
      if (!term || !limit) continue;
      add({.is_in_range = true, .quote = passage.text.substr(sum.begin, at - sum.begin), .passage = &passage},
          infer::call("sum", {*term}), Side::upper, *limit, typed);
    }
  }

  void add(TypedBound bound, const Formula& subject, Side side, const Formula& limit,
           std::vector<TypedBound>& typed) const {
    const std::optional<Quantity> quantity = quantity_named(grammar_, subject);
    // A comparison of two values is a bound on the later one.
    const auto is_unknown_or_later = [&](const Formula& part) {
      if (part.kind == Formula::Kind::dots) return true;
      if (part.kind != Formula::Kind::name) return false;
      const std::optional<Quantity> other = quantity_named(grammar_, part);
      return !other || other->field->first >= quantity->field->first;
    };
    if (!quantity || limit.contains(is_unknown_or_later)) return;
    bound.quantity = *quantity;
    bound.side = side;
    bound.limit = limit;
    typed.push_back(std::move(bound));
  }

  /// Positive if the typed bound allows more than the description, and negative if less. Nullopt if the two
  /// cannot be compared.
  std::optional<long double> difference(const TypedBound& bound) const {
    return excess_over_description(grammar_, bound.quantity, bound.side, bound.limit, bound.is_strict);
  }

  void judge(const TypedBound& bound, bool is_confirmed) {
    const std::optional<long double> excess = difference(bound);
    if (excess.value_or(0) == 0 || bound.is_conditional) return;
    const auto is_alike = [&](const TypedBound& other) {
      return other.quantity == bound.quantity && other.side == bound.side;
    };
    if (*excess < 0) {
      if (std::ranges::any_of(of_groups_, [&](const TypedBound& other) {
            return is_alike(other) && difference(other) == excess;
          }))
        return;
      if (bound.passage->is_about_scoring) {
        if (std::ranges::any_of(of_groups_, is_alike))
          warn(bound, "no group has that condition", "{{groups}} gives the table of groups");
        return;
      }
      if (is_confirmed || has_further_rules(grammar_, bound.quantity, bound.side)) return;
    } else if (is_confirmed && !bound.is_in_range) {
      return;
    }
    const input::Field& field = *bound.quantity.field;
    const std::string& name = field.letters != nullptr ? field.letters->text : field.text;
    warn(bound, "the description has " + described(grammar_, bound.quantity),
         bound.quantity.is_sum ? "{{constraints}} gives the description's"
                               : "{{bounds " + name + "}} gives the description's");
  }

  void warn(const TypedBound& bound, const std::string& but, const std::string& hint) {
    Diagnostic warning{{file_, bound.passage->line},
                       "the statement says " + printable(bound.quote, 80) + ", but " + but,
                       hint};
    const auto same = [&](const Diagnostic& other) { return other.text() == warning.text(); };
    if (std::ranges::none_of(warnings, same)) warnings.push_back(std::move(warning));
  }

  const Problem& problem_;
  const input::Grammar& grammar_;
  const std::string& file_;
  std::vector<TypedBound> of_groups_;
  std::set<std::pair<const input::Field*, Side>> named_;
};

}  // namespace

std::vector<Diagnostic> check_typed_bounds(const Problem& problem, const std::vector<Passage>& passages,
                                           const std::string& file,
                                           const std::vector<infer::NamedText>& samples) {
  if (!problem.input) return {};
  BoundChecker checker(problem, file);
  checker.check(passages);
  const auto has_range = [](const Passage& passage) {
    return !passage.is_about_scoring &&
           infer::has(passage.text, R"((?i)(?:\b(?:from|between|to|most|least|exceed\w*)|<=?) -?\d)");
  };
  if (!samples.empty() && problem.interactor() == nullptr && std::ranges::any_of(passages, has_range)) {
    try {
      // The formula shows that this is no pasted text.
      std::string text = "$ $\n";
      for (const Passage& passage : passages) text += passage.text + "\n\n";
      const infer::Inference inference = infer::infer_description(samples, {{file, text}}, {});
      checker.check_unnamed(input::parse(inference.description, {}).grammar(), passages);
    } catch (const UserError&) {
      // The layout of the input cannot be inferred, so only the bounds with names are compared.
    }
  }
  return std::move(checker.warnings);
}

}  // namespace gavel::statement
