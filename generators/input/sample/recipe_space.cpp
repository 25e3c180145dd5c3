#include "generators/input/sample/recipe_space.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "checkers/suggestion.hpp"
#include "generators/input/language/scanner.hpp"
#include "generators/input/sample/wishes.hpp"

namespace gavel::input {
namespace {

/// From this length on, a Thue-Morse string and its complement have one hash modulo 2^64, whatever the base.
/// This one also reads backwards as its complement.
constexpr Int kCollidingLength = 2048;
constexpr std::size_t kMostVariants = 3;
constexpr std::uint64_t kFewElements = 12;

bool has(const std::vector<std::string>& words, const std::string& word) {
  return std::ranges::count(words, word) != 0;
}

std::string pin_on(const Recipe& recipe, const std::string& key) {
  const auto pin = std::ranges::find(recipe.pins, key, &Pin::key);
  return pin == recipe.pins.end() ? "" : pin->value;
}

/// An empty value takes the pin away.
Recipe pinned(Recipe recipe, const std::string& key, const std::string& value) {
  gen_detail::count_work(recipe.pins.size());
  const auto pin = std::ranges::find(recipe.pins, key, &Pin::key);
  (pin == recipe.pins.end() ? recipe.pins.emplace_back(Pin{key}) : *pin).value = value;
  std::erase_if(recipe.pins, [](const Pin& one) { return one.value.empty(); });
  return recipe;
}

std::string joined(const std::string& shape, const std::string& range) {
  return shape + (shape.empty() || range.empty() ? "" : " ") + range;
}

/// A number of any magnitude up to `most`, and a round one, so that a saved recipe reads well.
std::string round_number(Int most, Random& random) {
  const std::string digits = number_text(random.log_uniform(Int{1}, std::max<Int>(most, 1)));
  return digits.size() <= 4 ? digits[0] + std::string(digits.size() - 1, '0')
                            : digits.substr(0, 1) + "*10^" + std::to_string(digits.size() - 1);
}

std::uint64_t as_size(Int value) { return static_cast<std::uint64_t>(std::clamp<Int>(value, 1, INT64_MAX)); }

}  // namespace

RecipeSpace::RecipeSpace(const Description& description, const std::string& variable)
    : description_(description), survey_(description.format()), full_(full_size(description)) {
  for (const auto& node : description.format().nodes) add_knob(*node);
  choose_growing(variable);
}

/// The first `count` letters of a string's alphabet, as a pin spells them.
std::string RecipeSpace::first_letters(const Field& field, std::size_t count) const {
  const Range hull = field.narrowed_to.empty() ? Range{0, field.words.size() - 1} : survey_.hull(field);
  std::string letters;
  const auto first = static_cast<std::size_t>(hull.low);
  for (std::size_t i = first; i < first + count && hull.contains(i); ++i)
    letters += (is_name_part(field.words[i][0]) ? "" : "\\") + field.words[i];
  return '"' + letters + '"';
}

void RecipeSpace::add_knob(const Node& node) {
  if (std::ranges::count(knobs_, node.text, &Knob::key) != 0) return;
  if (node.kind == Kind::kLoop && node.as<Loop>().graph) {
    const bool tree = node.as<Loop>().graph->tree;
    knobs_.push_back({node.text, nullptr, tree ? shape_names(kTreeShapes) : shape_names(kGraphShapes)});
  }
  if (node.kind != Kind::kField || node.as<Field>().vertex) return;
  const auto& field = node.as<Field>();
  Knob& knob = knobs_.emplace_back(Knob{node.text, &field});
  if (field.scope == nullptr || survey_.is_size(field)) return;
  knob.shapes = Survey::is_parent(field) ? shape_names(kTreeShapes) : shape_names(kArrayShapes);
  if (field.words.empty() || field.distinct) return;
  knob.shapes = shape_names(kStringShapes);
  knob.shapes.insert(knob.shapes.end(), {"sorted", "reversed", "organ-pipe"});
}

void RecipeSpace::choose_growing(const std::string& variable) {
  std::vector<std::string> known;
  std::vector<const Field*> numbers;
  for (const Knob& knob : knobs_) {
    if (knob.field == nullptr || !knob.field->words.empty() || knob.field->decimals != 0) continue;
    known.push_back(knob.key);
    if (knob.field->scope == nullptr && !survey_.is_size(*knob.field)) numbers.push_back(knob.field);
    const bool is_full = pin_on(full_, knob.key).find("max") != std::string::npos;
    if (variable.empty() ? is_full : knob.key == variable) growing_.push_back(knob.field);
  }
  if (!variable.empty() && growing_.empty()) {
    throw UserError({}, "the description has no whole number '" + variable + "'",
                    suggestion(variable, known));
  }
  if (growing_.empty()) growing_ = numbers;
  for (const Field* field : growing_) {
    if (pin_on(full_, field->text).empty()) full_ = pinned(full_, field->text, "max");
  }
  // The leading size is the first that is of the order of the largest. A far smaller one, such as a number of
  // colours, stays as it is.
  Int most = 0;
  for (const Field* field : growing_) most = std::max(most, survey_.hull(*field).high);
  std::erase_if(growing_, [&](const Field* field) {
    return survey_.hull(*field).high < std::min<Int>(most / 10, 100) || survey_.hull(*field).span() == 0;
  });
}

std::uint64_t RecipeSpace::smallest() const {
  return growing_.empty() ? 1 : std::min(as_size(survey_.hull(*growing_.front()).low), largest());
}

std::uint64_t RecipeSpace::largest() const {
  if (growing_.empty()) return 1;
  const Int high = survey_.hull(*growing_.front()).high;
  return as_size(pin_on(full_, variable()) == "sqrt(max)" ? floor_sqrt(high) : high);
}

Recipe RecipeSpace::at_size(Recipe recipe, std::uint64_t size) const {
  if (size >= largest()) return recipe;
  for (const Field* field : growing_) {
    std::string value = pin_on(recipe, field->text);
    const Int high = survey_.hull(*field).high;
    const bool root = value == "sqrt(max)";
    const Int cap = Int{as_size(root ? floor_sqrt(high) : high)} * size / largest();
    const std::string top = "min(" + number_text(std::max<Int>(cap, 1)) + ",max)";
    if (value.empty() || root) value = root ? "max" : "min..max";
    for (std::size_t at = 0; (at = value.find("max", at)) != std::string::npos; at += top.size())
      value.replace(at, 3, top);
    recipe = pinned(std::move(recipe), field->text, value);
  }
  return recipe;
}

std::vector<Recipe> RecipeSpace::around(Int value) const {
  const Recipe small =
      survey_.sizes().empty() ? Recipe() : at_size(full_, std::max(smallest(), kFewElements));
  std::vector<Recipe> all;
  for (const Knob& knob : knobs_) {
    if (knob.field == nullptr || !knob.field->words.empty() || knob.field->decimals != 0) continue;
    for (const Int near : {value, value - 1, value + 1}) {
      if (survey_.hull(*knob.field).contains(near)) all.push_back(pinned(small, knob.key, number_text(near)));
    }
  }
  return all;
}

Recipe RecipeSpace::shaped(Recipe recipe, const std::string& shape, const std::string& range) const {
  for (const Knob& knob : knobs_) {
    const bool letters = knob.field != nullptr && knob.field->type == Field::Type::kLetter;
    if (!has(knob.shapes, shape) || (knob.field != nullptr && knob.field->type == Field::Type::kWord))
      continue;
    recipe =
        pinned(std::move(recipe), knob.key, joined(shape, letters ? first_letters(*knob.field, 2) : range));
  }
  return recipe;
}

void RecipeSpace::add_killers(std::vector<NamedRecipe>& all) const {
  for (const char* shape : {"anti-unordered-map", "anti-dict", "anti-set", "anti-middle", "anti-median",
                            "anti-upper-middle", "anti-upper-median", "same-low-bits", "chain", "ladder"}) {
    all.push_back({shape, shaped(full_, shape)});
  }
  each_loop(description_.format(), [&](const Loop& loop) {
    // A ladder needs two edges for each vertex.
    const Field* vertices = loop.graph && !loop.graph->tree ? field_in(*loop.graph->vertices) : nullptr;
    if (vertices != nullptr)
      all.push_back({"ladder", shaped(pinned(full_, vertices->text, "max/2"), "ladder")});
  });
  Recipe colliding = shaped(full_, "thue-morse");
  if (colliding.pins.size() == full_.pins.size()) return;
  // Lengths are often the last sizes: those of a pattern, or of the words of a list.
  for (auto size = survey_.sizes().rbegin(); size != survey_.sizes().rend(); ++size) {
    if (!survey_.hull(**size).contains(kCollidingLength)) continue;
    colliding = pinned(std::move(colliding), (*size)->text, number_text(kCollidingLength));
    all.push_back({"thue-morse", colliding});
  }
}

/// Every query on the first or the last element or vertex, or between the two.
void RecipeSpace::add_query_patterns(std::vector<NamedRecipe>& all) const {
  std::vector<std::string> ends;
  for (const Knob& knob : knobs_) {
    if (knob.field != nullptr && knob.field->scope != nullptr && survey_.is_position(*knob.field) &&
        !Survey::is_parent(*knob.field) && !knob.field->distinct) {
      ends.push_back(knob.key);
    }
  }
  const Recipe deep = shaped(full_, "chain");
  for (const auto& [first, second] :
       {std::pair{"min", "max"}, {"max", "min"}, {"max", "max"}, {"min", ""}, {"", "min"}, {"min", "min"}}) {
    Recipe recipe = deep;
    for (std::size_t i = 0; i < ends.size(); ++i)
      recipe = pinned(std::move(recipe), ends[i], i % 2 == 0 ? first : second);
    all.push_back({"same-ends", recipe});
  }
}

/// A window, a pattern or a number of steps costs the most at about half of what it may be.
void RecipeSpace::add_uneven_sizes(std::vector<NamedRecipe>& all) const {
  std::size_t variants = 0;
  for (const Knob& knob : knobs_) {
    if (knob.field == nullptr || knob.key == variable() || !knob.field->words.empty()) continue;
    const bool grows = std::ranges::count(growing_, knob.field) != 0;
    const bool single =
        survey_.is_position(*knob.field) && knob.field->declaration == knob.field &&
        (knob.field->loop == nullptr || growing_.empty() || knob.field->loop == growing_[0]->loop);
    if (!(grows || single) || ++variants > kMostVariants) continue;
    const Recipe half = pinned(full_, knob.key, "max/2");
    all.push_back({"half-" + knob.key, half});
    for (const char* shape : {"sorted", "reversed", "constant", "last-differs", "alternating"})
      all.push_back({"half-" + knob.key + "-" + shape, shaped(half, shape)});
    Recipe same = half;
    for (const Knob& string : knobs_) {
      if (string.field != nullptr && string.field->type == Field::Type::kLetter)
        same = pinned(std::move(same), string.key, first_letters(*string.field, 1));
    }
    all.push_back({"half-" + knob.key + "-one-letter", same});
  }
}

std::vector<NamedRecipe> RecipeSpace::starts() const {
  std::vector<NamedRecipe> edges = edge_cases(description_);
  std::stable_partition(edges.begin(), edges.end(),
                        [](const NamedRecipe& edge) { return edge.name == "max"; });
  std::vector<NamedRecipe> all{{"random", full_}};
  if (!edges.empty()) all.push_back(edges.front());
  std::ranges::move(worst_cases(description_), std::back_inserter(all));
  add_killers(all);
  add_query_patterns(all);
  add_uneven_sizes(all);
  std::ranges::move(edges, std::back_inserter(all));
  std::set<std::string> seen;
  std::erase_if(all, [&](const NamedRecipe& one) { return !seen.insert(one.recipe.text()).second; });
  return all;
}

std::string RecipeSpace::any_range(const Field& field, Random& random) const {
  if (field.type == Field::Type::kWord) return random.pick(field.words);
  if (field.type == Field::Type::kLetter) return first_letters(field, random.integer(1, 3));
  Range hull = survey_.hull(field);
  for (int place = 0; place < field.decimals; ++place) hull = {hull.low / 10, hull.high / 10};
  const std::string near = round_number(static_cast<Int>(hull.span() / 2), random);
  const std::string width = round_number(static_cast<Int>(hull.span() / 2), random);
  std::vector<std::string> ranges{"min",
                                  "max",
                                  "(min+max)/2",
                                  "min..min+" + near,
                                  "min..min+" + width,
                                  "max-" + near + "..max",
                                  "min+" + near + "..max",
                                  "min+" + near + "..min+" + near + "+" + width};
  if (hull.low < 0 && hull.high > 0)
    ranges.insert(ranges.end(), {"0", "0..max", "min..0", "max(min,-" + near + ").." + width});
  return random.pick(ranges);
}

std::string RecipeSpace::any_value(const Knob& knob, const std::string& now, Random& random) const {
  if (knob.field == nullptr) return random.pick(knob.shapes);
  if (survey_.is_size(*knob.field))
    return random.pick({"max", "max", "max-1", "max/2", "max/3", "max/10", "max/100", "sqrt(max)", "min"});
  std::string shape = now.substr(0, now.find(' '));
  if (!has(knob.shapes, shape) && !find_shape(kArrayShapes, shape)) shape.clear();
  std::string range = now.substr(std::min(now.size(), shape.empty() ? 0 : shape.size() + 1));
  if (!knob.shapes.empty() && random.chance(1, 2)) {
    shape = random.pick(knob.shapes);
    if (range.find("..") == std::string::npos && knob.field->type != Field::Type::kLetter) range.clear();
  } else {
    range = random.chance(1, 6) ? "" : any_range(*knob.field, random);
  }
  return joined(shape == "random" ? "" : shape, range);
}

Recipe RecipeSpace::vary(Recipe recipe, Random& random) const {
  while (!knobs_.empty()) {
    const Knob& knob = knobs_[random.below(knobs_.size())];
    // Less input is seldom worse.
    if (knob.key == variable() && knobs_.size() > 1 && random.chance(4, 5)) continue;
    const std::string value = any_value(knob, pin_on(recipe, knob.key), random);
    recipe = pinned(std::move(recipe), knob.key, value);
    if (random.chance(2, 3)) break;
  }
  return recipe;
}

}  // namespace gavel::input
