#include <algorithm>
#include <string>
#include <utility>

#include "checkers/word_list.hpp"
#include "generators/checkpoint.hpp"
#include "generators/input/language/scanner.hpp"
#include "generators/input/sample/field_roles.hpp"
#include "generators/input/sample/recipe.hpp"
#include "generators/input/sample/sampling_hints.hpp"

namespace gavel::input {
namespace {

/// Lists the recipes for the edge and the worst cases of one grammar. Problems store only `cases: [edge,
/// worst]`, so any change to these lists changes users' tests.
class CaseLists {
 public:
  explicit CaseLists(const Grammar& grammar) : grammar_(grammar), roles_(grammar) {}

  std::vector<NamedRecipe> edges() {
    add("min", with_values(sizes("min"), "min"));
    add("min-size-max-values", with_values(sizes("min"), "max"));
    add("tiny-rising", with_shape(sizes("min+1"), "ramp-up"));
    add("tiny-falling", with_shape(sizes("min+1"), "ramp-down"));
    add("small-extremes", with_shape(sizes("min+4"), "extremes"));
    add("max", with_values(full_size(), "max"));
    add("max-size-min-values", with_values(full_size(), "min"));
    add("max-size-extremes", with_shape(full_size(), "extremes"));
    if (Recipe zeros = with_zeros(full_size()); zeros.pins.size() > full_size().pins.size())
      add("zeros", zeros);
    add("max-size", full_size());
    add("max-counts", sizes("max"));
    const std::vector<const Field*>& all = roles_.sizes();
    for (std::size_t i = 0; all.size() > 1 && i < std::min(all.size(), kMostVariants); ++i) {
      Recipe recipe;
      pin(recipe, *all[i], "max");
      add("only-" + all[i]->text + "-max", sizes("min", recipe));
    }
    lopsided_scalars();
    for (const char* shape : {"box", "thin", "smallest", "packed", "covering"}) {
      add_geometry_shape("tiny-", sizes("min"), shape);
      add_geometry_shape("small-", sizes("min+5"), shape);
    }
    return std::move(found_);
  }

  std::vector<NamedRecipe> worst() {
    for (const char* shape :
         {"constant",    "sorted",     "reversed",   "alternating",  "organ-pipe",  "valley",
          "few-values",  "ramp-up",    "ramp-down",  "one-letter",   "two-letters", "periodic",
          "fibonacci",   "thue-morse", "palindrome", "last-differs", "path",        "star",
          "caterpillar", "binary",     "broom",      "cycle",        "grid",        "dense-core"}) {
      Recipe recipe = full_size();
      const std::size_t before = recipe.pins.size();
      for (const auto& node : grammar_.nodes) {
        if (gains_from(*node, shape)) pin(recipe, *node, shape);
      }
      if (recipe.pins.size() > before) add(shape, recipe);
    }
    widest_queries();
    each_loop(grammar_, [&](const Loop& loop) { densest_graph(loop); });
    for (const auto& row : kGeometryShapes) add_geometry_shape("", full_size(), std::string(row.name));
    queries_on_sets();
    if (found_.empty()) add("max", with_values(full_size(), "max"));
    return std::move(found_);
  }

  Recipe largest() const { return full_size(); }

 private:
  static constexpr std::size_t kMostVariants = 4;

  bool is_value(const Field& field) const {
    return !roles_.is_size(field) && !field.vertex && !field.computed && field.type != Field::Type::kWord;
  }

  /// Whether pinning `node` to this shape gives an input that the other shapes do not.
  bool gains_from(const Node& node, std::string_view shape) const {
    const bool tree_shape = is_one_of(shape, {"path", "star", "caterpillar", "binary", "broom"});
    if (node.kind == NodeKind::kLoop && node.as<Loop>().graph) {
      return node.as<Loop>().graph->tree ? tree_shape
                                         : is_one_of(shape, {"path", "star", "cycle", "grid", "dense-core"});
    }
    if (node.kind != NodeKind::kField || !is_value(node.as<Field>()) || node.as<Field>().scope == nullptr)
      return false;
    const auto& field = node.as<Field>();
    if (field.coordinate) return false;
    if (FieldRoles::is_parent(field)) return tree_shape;
    if (field.order != Field::Order::kAny) return is_one_of(shape, {"constant", "few-values", "ramp-up"});
    if (field.distinct)
      return is_one_of(shape, {"sorted", "reversed", "alternating", "organ-pipe", "valley"});
    if (field.type == Field::Type::kLetter) {
      return is_one_of(shape, {"one-letter", "two-letters", "alternating", "periodic", "fibonacci",
                               "thue-morse", "palindrome", "last-differs"});
    }
    const bool in_query =
        roles_.is_position(field) && field.declaration == &field && field.scope->columns.size() > 1;
    return !in_query && is_one_of(shape, {"constant", "sorted", "reversed", "alternating", "organ-pipe",
                                          "valley", "few-values", "ramp-up", "ramp-down"});
  }

  /// Adds a pin, unless the recipe already has one for that name.
  void pin(Recipe& recipe, const Node& node, const std::string& value) const {
    gen_detail::count_work(recipe.pins.size());
    if (std::ranges::count(recipe.pins, node.text, &Pin::key) != 0) return;
    // On a string, `min` and `max` would speak of its length, which has a pin of its own.
    if (node.kind == NodeKind::kField && node.as<Field>().length != nullptr &&
        is_one_of(value, {"min", "max"})) {
      const std::vector<std::string>& letters = node.as<Field>().words;
      if (!node.as<Field>().rule.empty() || node.as<Field>().distinct) return;
      const Range& hull = roles_.hull(node.as<Field>());
      const std::string& letter = letters[static_cast<std::size_t>(value == "min" ? hull.low : hull.high)];
      const char* opening = letter == "\"" || letter == "\\" ? "\"\\" : "\"";
      return pin(recipe, node, is_letter(letter[0]) ? letter : opening + letter + "\"");
    }
    recipe.pins.push_back({node.text, value, grammar_.place_of(node)});
  }

  Recipe sizes(const std::string& value, Recipe recipe = {}) const {
    for (const Field* size : roles_.sizes()) pin(recipe, *size, value);
    return recipe;
  }

  /// Whether a size only counts test cases, each of which has sizes of its own, as the usual t does.
  bool counts_cases(const Field& size) const {
    bool cases = false;
    bool others = false;
    each_loop(grammar_, [&](const Loop& loop) {
      gen_detail::count_work(loop.count->size);
      if (!mentions(loop.count, &size)) return;
      const bool holds_size = std::ranges::any_of(roles_.sizes(), [&](const Field* inner) {
        return encloses(&loop, *inner) && (inner->type != Field::Type::kLength ||
                                           (size.rows == nullptr && inner->membership.set == nullptr));
      });
      (holds_size ? cases : others) = true;
    });
    return cases && !others;
  }

  /// Whether a condition bounds its product with a later size, as n*m <= 10^6 does.
  bool shares_product(const Field& size) const {
    const auto is_product = [&](const Expr& part) {
      gen_detail::count_work(part.size);
      return part.op == Op::kMultiply && mentions(&part, &size) &&
             std::ranges::any_of(roles_.sizes(), [&](const Field* other) {
               return other->first > size.first && mentions(&part, other);
             });
    };
    return std::ranges::any_of(grammar_.nodes, [&](const auto& node) {
      return node->kind == NodeKind::kCheck && any_part(node->template as<Check>().condition, is_product);
    });
  }

  /// Pins the sizes for one test case that is as large as it can be.
  Recipe full_size(Recipe recipe = {}) const {
    for (const Field* size : roles_.sizes()) {
      const bool square = shares_product(*size) && roles_.hull(*size).high > 10'000;
      const char* one = roles_.hull(*size).low < 1 && roles_.hull(*size).high >= 1 ? "1" : "min";
      pin(recipe, *size, counts_cases(*size) ? one : square ? "sqrt(max)" : "max");
    }
    return recipe;
  }

  Recipe with_values(Recipe recipe, const std::string& value) const {
    for (const Field* field : grammar_.fields) {
      if (is_value(*field)) pin(recipe, *field, value);
    }
    return recipe;
  }

  Recipe with_shape(Recipe recipe, const std::string& shape) const {
    for (const Field* field : grammar_.fields) {
      if (is_value(*field) && field->scope != nullptr) pin(recipe, *field, shape);
    }
    return recipe;
  }

  Recipe with_zeros(Recipe recipe) const {
    for (const Field* field : grammar_.fields) {
      const Range& hull = roles_.hull(*field);
      if (is_value(*field) && hull.low < 0 && hull.high > 0 && !field->distinct) pin(recipe, *field, "0");
    }
    return recipe;
  }

  /// For each single value, adds cases with it at one bound and all other values at the other bound, such as
  /// k = 1 with the largest n and elements.
  void lopsided_scalars() {
    std::size_t variants = 0;
    for (const Field* field : grammar_.fields) {
      const bool single =
          field->loop == nullptr ||
          std::ranges::any_of(roles_.sizes(), [&](const Field* size) { return size->loop == field->loop; });
      if (!single || field->declaration != field || !is_value(*field) || ++variants > kMostVariants) continue;
      for (const auto& [own, rest] : {std::pair{"min", "max"}, std::pair{"max", "min"}}) {
        Recipe recipe = full_size();
        pin(recipe, *field, own);
        add(field->text + "-" + own + "-rest-" + rest, with_values(recipe, rest));
      }
    }
  }

  /// Adds a case with the most edges on about as few vertices as can have them.
  void densest_graph(const Loop& loop) {
    const Field* vertices = loop.graph ? field_in(*loop.graph->vertices) : nullptr;
    const Field* edges = field_in(*loop.count);
    if (vertices == nullptr || edges == nullptr) return;
    const Int fewest = floor_sqrt(saturated(Op::kMultiply, roles_.hull(*edges).high, 2)) + 2;
    if (!roles_.hull(*vertices).contains(fewest)) return;
    Recipe recipe;
    pin(recipe, *vertices, number_text(fewest));
    add("dense", full_size(recipe));
  }

  /// Adds a case in which every query's range is as wide as it can be, and then one for each kind of query
  /// alone.
  void widest_queries() {
    Recipe recipe = full_size();
    const std::size_t before = recipe.pins.size();
    for (const Field* field : grammar_.fields) {
      const Field* left = roles_.left_end(*field);
      if (left == nullptr || field->scope == nullptr || !is_value(*field) || !field->words.empty()) continue;
      pin(recipe, *left, "min");
      pin(recipe, *field, "max");
    }
    if (recipe.pins.size() > before) add("widest-ranges", recipe);
    const auto tag = std::ranges::find_if(grammar_.fields, [](const Field* field) {
      return field->type == Field::Type::kWord && field->scope != nullptr;
    });
    for (std::size_t i = 0; tag != grammar_.fields.end() && i < std::min((*tag)->words.size(), kMostVariants);
         ++i) {
      if (needs_members(**tag, i)) continue;
      Recipe one_kind = recipe;
      pin(one_kind, **tag, (*tag)->words[i]);
      add("only-" + (*tag)->words[i], one_kind);
    }
  }

  void add_geometry_shape(const std::string& prefix, Recipe recipe, const std::string& shape) {
    const std::size_t before = recipe.pins.size();
    each_loop(grammar_, [&](const Loop& loop) {
      if (loop.geometry && is_one_of(shape, shape_names(*loop.geometry))) pin(recipe, loop, shape);
    });
    if (recipe.pins.size() > before) add(prefix + shape, recipe);
  }

  /// Whether a node that meets `test` stands in the alternative that word number `word` of `tag` chooses.
  template <class Test>
  bool alternative_has(const Field& tag, std::size_t word, const Test& test) const {
    const auto is_chosen = [&](const Expr& part) {
      return part.op == Op::kEqual && part.a->node == &tag && part.b->is_constant() &&
             part.b->value == Int{word};
    };
    return std::ranges::any_of(grammar_.nodes, [&](const std::unique_ptr<Node>& node) {
      for (const Block* above = test(*node) ? node->parent : nullptr; above != nullptr;
           above = above->parent) {
        if (above->kind == NodeKind::kBranch && any_part(above->as<Branch>().condition, is_chosen))
          return true;
      }
      return false;
    });
  }

  /// Whether a kind of query erases from a set, so that it cannot be the only kind.
  bool needs_members(const Field& tag, std::size_t word) const {
    return alternative_has(tag, word, [](const Node& node) {
      return node.kind == NodeKind::kCounter && node.as<Counter>().role == Counter::Role::kErase;
    });
  }

  /// Adds cases that fill a set and then ask only one other kind of query. The members are random, a run
  /// without gaps from either end of the range, or rising while the queries rise too.
  void queries_on_sets() {
    const auto inserts = [](const Node& node) {
      return node.kind == NodeKind::kCounter && node.as<Counter>().role == Counter::Role::kInsert;
    };
    for (const Field* tag : grammar_.fields) {
      if (tag->type != Field::Type::kWord || tag->scope == nullptr) continue;
      std::size_t filling = 0;
      while (filling < tag->words.size() && !alternative_has(*tag, filling, inserts)) ++filling;
      for (std::size_t other = 0;
           filling < tag->words.size() && other < std::min(tag->words.size(), kMostVariants); ++other) {
        if (other == filling) continue;
        const std::string phases = tag->words[filling] + " then " + tag->words[other];
        Recipe recipe = full_size();
        pin(recipe, *tag, phases);
        add(phases, recipe);
        add(phases + "-min", with_values(recipe, "min"));
        add(phases + "-max", with_values(recipe, "max"));
        add(phases + "-sorted", with_shape(recipe, "sorted"));
      }
    }
  }

  void add(const std::string& wording, const Recipe& recipe) {
    const auto same_pin = [](const Pin& a, const Pin& b) { return a.key == b.key && a.value == b.value; };
    const auto same = [&](const NamedRecipe& other) {
      return std::is_permutation(other.recipe.pins.begin(), other.recipe.pins.end(), recipe.pins.begin(),
                                 recipe.pins.end(), same_pin);
    };
    if ((recipe.pins.empty() && !found_.empty()) || std::ranges::any_of(found_, same) || !is_sound(recipe))
      return;
    std::string name;
    for (const char c : wording) {
      if (c != ')') name += is_name_part(c) ? c : '-';
    }
    while (std::ranges::count(found_, name, &NamedRecipe::name) != 0) name += '_';
    found_.push_back({name, recipe});
  }

  /// Whether all pins can be read. If several branches declare one name in different ways, a pin can be wrong
  /// for one of them.
  bool is_sound(const Recipe& recipe) const {
    try {
      const SamplingHints hints(grammar_, recipe);
      return true;
    } catch (const UserError&) {
      return false;
    }
  }

  const Grammar& grammar_;
  FieldRoles roles_;
  std::vector<NamedRecipe> found_;
};

}  // namespace

Recipe full_size(const Description& description) { return CaseLists(description.grammar()).largest(); }

std::vector<NamedRecipe> edge_cases(const Description& description) {
  return CaseLists(description.grammar()).edges();
}

std::vector<NamedRecipe> worst_cases(const Description& description) {
  return CaseLists(description.grammar()).worst();
}

}  // namespace gavel::input
