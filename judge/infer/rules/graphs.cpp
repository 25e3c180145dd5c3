#include <algorithm>
#include <map>

#include "judge/infer/rules/bounds.hpp"
#include "judge/infer/rules/rules.hpp"
#include "judge/infer/text/matching.hpp"

namespace gavel::infer {
namespace {

constexpr long double kMostUncountedVertices = 26;

struct GraphPhrase {
  std::string word;
  std::string_view pattern;
};

const std::vector<GraphPhrase>& graph_phrases() {
  static const std::vector<GraphPhrase> phrases{
      {"directed", R"((?i)(?<![-\w])(?:directed|one-way|unidirectional|oriented)\b|\bDAG\b)"},
      {"loopless",
       R"((?i)\bsimple (?:\w+ ){0,3}graph|graph is (?:\w+ and )?simple|(?:\bno|\bnot|n't|without|neither)\b.*(?:loops?\b|itself)|connects? (?:two |a pair of )?(?:different|distinct))"},
      {"distinct",
       R"((?i)\bsimple (?:\w+ ){0,3}graph|graph is (?:\w+ and )?simple|(?:\bno|\bnot|n't|without|neither)\b.*(?:multi(?:ple|-)? ?(?:edges|roads|arcs)|(?:parallel|duplicate|repeated|double) (?:edges|roads))|(?:pair|between).*(?:at most|no more than|not more than) (?:one|once)|(?:at most|no more than|(?:not|n't) be more than) one.*(?:pair|between)|\bno (?:two|pair).*(?:same (?:pair|two)|more than on|_j\b)|all (?:the )?(?:edges|roads|pairs) are (?:distinct|different))"},
      {"connected",
       R"((?i)(?:graph|network|it) is (?:\w+ and )?connected|\bconnected,? (?:[\w-]+,? ){0,3}graph|(?:reach|get|travel|go|path|way|reachable)\b.*\b(?:any|every|each) (?:\w+ ){1,3}(?:from|to) (?:any|every|each)|from (?:any|every|each) \w+.* (?:any|every) other|(?:path|way) between (?:any|every|each) (?:two|pair))"},
      {"acyclic",
       R"((?i)acyclic|\bDAG\b|(?:\bno|not contain(?: any)?|n't contain(?: any)?|without) (?:directed )?cycles|is a forest)"},
      {"bipartite", R"((?i)graph is bipartite|given a bipartite)"}};
  return phrases;
}

class GraphReader {
 public:
  GraphReader(Draft& draft, const Statement& statement, std::size_t from)
      : draft_(draft), statement_(statement), from_(from), own_(draft.variables()[from]) {}

  void read() {
    const std::optional<Formula> vertices = vertex_count();
    if (!vertices) return;
    edges_ = {from_, *vertices};
    if (first_vertex_ == 0) edges_.words.emplace_back("from 0");
    const bool tree_sized = text_of(draft_.reading().formula_of(*own_.rows)) == text_of(plus(*vertices, -1));
    if (tree_sized && add_tree()) return;
    if (statement_.empty()) return guess_graph();
    if (mentions(
            R"((?i)\b(?:graph|edges?|roads?|bridges?|vertices|friends?|cities|pairs? of \w+ (?:\w+ ){0,3}(?:once|twice))\b)") &&
        is_first_of_its_kind())
      add_graph();
  }

 private:
  bool mentions(std::string_view pattern) const {
    return std::ranges::any_of(statement_.sentences,
                               [&](const Sentence& sentence) { return has(sentence.text, pattern); }) ||
           std::ranges::any_of(statement_.legend,
                               [&](const std::string& sentence) { return has(sentence, pattern); });
  }

  /// Pairs of vertices after the edges are most likely queries.
  bool is_first_of_its_kind() const { return draft_.rules().graphs.empty(); }

  /// The number that both ends are bounded by, or that would fit them if they have no bounds.
  std::optional<Formula> vertex_count() {
    const AllBounds known = bounds_of(draft_);
    const std::optional<Formula>& upper = known.of[from_ + 1].upper;
    const std::optional<Formula>& lower = known.of[from_].lower;
    is_bounded_ = upper.has_value();
    first_vertex_ =
        (lower && lower->is_constant()
             ? value_of(*lower)
             : std::min(own_.values_seen().low, draft_.variables()[from_ + 1].values_seen().low)) == 0
            ? 0
            : 1;
    for (std::size_t at = 0; at < from_; ++at) {
      if (draft_.variables()[at].is_many() || !draft_.is_number(at) || !is_visible(draft_, at, from_))
        continue;
      const Formula last = plus(variable_formula(at), first_vertex_ - 1);
      if (upper && text_of(*upper) == text_of(last) && known.of[from_].upper &&
          (text_of(*known.of[from_].upper) == text_of(last) ||
           text_of(*known.of[from_].upper) == text_of(plus(last, -1))))
        return variable_formula(at);
      Draft trial = draft_;
      if (!upper && trial.require(binary(call("max", {variable_formula(from_), variable_formula(from_ + 1)}),
                                         "<=", last)))
        return variable_formula(at);
    }
    // A few vertices, such as five friends, may not be counted in the input.
    if (upper && lower && known.of[from_].upper && upper->is_constant() &&
        value_of(*upper) <= kMostUncountedVertices && text_of(*known.of[from_].upper) == text_of(*upper) &&
        has_condition("!=") && text_of(*lower) == "1")
      return upper;
    return std::nullopt;
  }

  /// Whether a condition compares the two ends by `op`.
  bool compares_ends(const Condition& condition, std::string_view op) const {
    const Formula& formula = condition.formula;
    return formula.text == op &&
           std::ranges::all_of(formula.parts, [&](const Formula& end) { return is_end(end); });
  }
  bool has_condition(std::string_view op) const {
    return std::ranges::any_of(draft_.rules().conditions,
                               [&](const Condition& condition) { return compares_ends(condition, op); });
  }
  bool is_end(const Formula& formula) const {
    return formula.kind == Formula::Kind::variable &&
           (formula.variable == from_ || formula.variable == from_ + 1);
  }

  /// Puts the graph in place of the bounds of its ends.
  bool install(const Edges& edges, const std::string& guess = "") {
    return draft_.attempt([&](Rules& rules) {
      std::erase_if(rules.graphs, [&](const Edges& other) { return other.from == from_; });
      rules.graphs.push_back(edges);
      rules.distinct_rows.erase(own_.step);
      if (!guess.empty()) rules.traits[from_].guesses = {guess};
      std::erase_if(rules.conditions, [&](const Condition& condition) {
        const Formula& formula = condition.formula;
        return std::ranges::any_of(formula.parts, [&](const Formula& side) { return is_end(side); }) &&
               !formula.contains(Formula::Kind::name) &&
               (formula.text[0] == '<' || compares_ends(condition, "!="));
      });
    });
  }

  bool add_word(const std::string& word, const std::string& guess = "") {
    const bool is_simple = std::ranges::count(edges_.words, "simple") > 0;
    if (std::ranges::count(edges_.words, word) > 0 ||
        (is_simple && (word == "loopless" || word == "distinct")))
      return true;
    Edges more = edges_;
    more.words.push_back(word);
    if (std::ranges::count(more.words, "loopless") + std::ranges::count(more.words, "distinct") == 2) {
      std::erase_if(more.words,
                    [](const std::string& own) { return own == "loopless" || own == "distinct"; });
      more.words.emplace_back("simple");
    }
    if (!install(more, guess)) return false;
    edges_ = more;
    return true;
  }

  void note_sentences(std::string_view pattern) {
    for (std::size_t at = 0; at < statement_.sentences.size(); ++at) {
      if (has(statement_.sentences[at].text, pattern)) draft_.record(at, true);
    }
    for (const std::string& sentence : statement_.legend) {
      if (has(sentence, pattern)) draft_.expressed_in_story.insert(sentence);
    }
  }

  bool add_tree() {
    const bool ordered = has_condition("<") || has_condition("<=");
    Edges tree = edges_;
    tree.is_tree = true;
    const bool stated = mentions(R"((?i)\btrees?\b|木|connected|reach)");
    if (!install(tree, stated ? "" : "these are the edges of a tree")) return false;
    edges_ = tree;
    if (ordered) add_word("ordered");
    note_sentences(R"((?i)\btrees?\b|木|connected|reach)");
    return true;
  }

  void add_graph() {
    const bool ordered = has_condition("<") || has_condition("<=");
    const bool loopless = has_condition("<") || has_condition("!=");
    const bool distinct = draft_.rules().distinct_rows.contains(own_.step);
    if (!mentions(R"((?i)\b(?:graph|edges?|roads?|bridges?)\b)") && !loopless) return;
    if (ordered && !loopless && !mentions(R"((?i)\bgraph\b)")) return;
    if (!is_bounded_ && !mentions(R"((?i)\b(?:graph|edges?|roads?)\b)")) return;
    // A graph cannot say that only whole rows differ.
    if (distinct && draft_.reading().layout.steps[own_.step].singles > 2 &&
        mentions(R"(_i, ?\w+_i, ?\w+_i\) !=)"))
      return;
    if (!install(edges_)) return;
    if (ordered) add_word("ordered");
    if (loopless) add_word("loopless");
    for (const auto& [word, pattern] : graph_phrases()) {
      const auto states = [&, &pattern = pattern](const std::string& sentence) {
        return has(sentence, pattern) &&
               !has(
                   sentence,
                   R"((?i)\bnot (?:necessar|guaranteed)|\b(?:may|might)\b(?! assume)|\bcan (?:be|contain|have)\b(?! (?:at most|no|reach|assum))|\b(?:if|whether|so that|such that|find|called)\b)");
      };
      bool stated = std::ranges::any_of(statement_.legend, states) || (word == "distinct" && distinct);
      for (std::size_t at = 0; at < statement_.sentences.size(); ++at)
        stated |= states(statement_.sentences[at].text);
      if (stated && add_word(word)) note_sentences(pattern);
    }
    // A simple graph has a bound on its edges even where none is given.
    const Formula count = draft_.reading().formula_of(*own_.rows);
    if (count.kind == Formula::Kind::variable && !bounds_of(draft_).of[count.variable].upper &&
        std::ranges::count(edges_.words, "simple") > 0)
      draft_.require(binary(
          count,
          "<=", binary(binary(edges_.vertices, "*", plus(edges_.vertices, -1)), "/", number_formula(2))));
  }

  /// With samples alone, pairs of numbers up to an earlier one are edges if they look like those of a graph.
  void guess_graph() {
    const Formula rows = draft_.reading().formula_of(*own_.rows);
    if (own_.seen.size() < 5 || text_of(rows) == text_of(edges_.vertices) || !is_first_of_its_kind()) return;
    Draft trial = draft_;
    if (trial.require(binary(variable_formula(from_), "<=", variable_formula(from_ + 1))) &&
        own_.seen.size() < 8)
      return;
    const std::string guess = "these are the edges of such a graph";
    if (add_word("simple", guess)) add_word("connected", guess);
  }

  Draft& draft_;
  const Statement& statement_;
  std::size_t from_;
  const Variable& own_;
  Edges edges_;
  long first_vertex_ = 1;
  bool is_bounded_ = false;
};

}  // namespace

void add_graphs(Draft& draft, const Statement& statement) {
  const std::vector<Variable>& variables = draft.variables();
  for (std::size_t at = 0; at + 1 < variables.size(); ++at) {
    const auto is_end = [&](std::size_t end) {
      return variables[end].step == variables[at].step && !variables[end].array && draft.is_number(end) &&
             draft.rules().traits[end].type == ValueType::integer &&
             draft.rules().traits[end].modifiers.empty();
    };
    if (variables[at].position == 0 && variables[at].rows && variables[at].rows->has_slot() && is_end(at) &&
        is_end(at + 1))
      GraphReader(draft, statement, at).read();
  }
}

}  // namespace gavel::infer
