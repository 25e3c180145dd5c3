#include "generators/input/sample/recipe_space.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "checkers/suggestion.hpp"
#include "checkers/word_list.hpp"
#include "generators/input/language/scanner.hpp"
#include "generators/input/sample/sampling_hints.hpp"

namespace gavel::input {
namespace {

/// From this length on, a Thue-Morse string and its complement have the same polynomial hash modulo 2^64 for
/// every base. At this length, the complement is also the string read backwards.
constexpr Int kCollidingLength = 2048;
constexpr std::size_t kMostVariants = 3;
constexpr std::uint64_t kFewElements = 12;

std::string pin_on(const Recipe& recipe, const std::string& key) {
  const auto pin = std::ranges::find(recipe.pins, key, &Pin::key);
  return pin == recipe.pins.end() ? "" : pin->value;
}

/// Sets the pin on `key`. An empty value removes it.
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

/// A random number of any magnitude up to `most`. It has one significant digit, so that a saved recipe is
/// easy to read.
std::string round_number(Int most, Random& random) {
  const std::string digits = number_text(random.log_uniform(Int{1}, std::max<Int>(most, 1)));
  return digits.size() <= 4 ? digits[0] + std::string(digits.size() - 1, '0')
                            : digits.substr(0, 1) + "*10^" + std::to_string(digits.size() - 1);
}

std::uint64_t as_size(Int value) { return static_cast<std::uint64_t>(std::clamp<Int>(value, 1, INT64_MAX)); }

}  // namespace

RecipeSpace::RecipeSpace(const Description& description, const std::string& variable)
    : description_(description), roles_(description.grammar()), full_(full_size(description)) {
  for (const auto& node : description.grammar().nodes) add_target(*node);
  choose_growing(variable);
}

/// The first `count` letters of a string's alphabet, as a pin spells them.
std::string RecipeSpace::first_letters(const Field& field, std::size_t count) const {
  const Range hull = field.narrowed_to.empty() ? Range{0, field.words.size() - 1} : roles_.hull(field);
  std::string letters;
  const auto first = static_cast<std::size_t>(hull.low);
  for (std::size_t i = first; i < first + count && hull.contains(i); ++i)
    letters += (is_name_part(field.words[i][0]) ? "" : "\\") + field.words[i];
  return '"' + letters + '"';
}

void RecipeSpace::add_target(const Node& node) {
  if (std::ranges::count(targets_, node.text, &PinTarget::key) != 0) return;
  if (node.kind == NodeKind::kLoop && node.as<Loop>().graph) {
    const bool tree = node.as<Loop>().graph->tree;
    targets_.push_back({node.text, nullptr, tree ? shape_names(kTreeShapes) : shape_names(kGraphShapes)});
  }
  if (node.kind == NodeKind::kLoop && node.as<Loop>().geometry)
    targets_.push_back({node.text, nullptr, shape_names(*node.as<Loop>().geometry)});
  if (node.kind != NodeKind::kField || node.as<Field>().vertex) return;
  const auto& field = node.as<Field>();
  PinTarget& target = targets_.emplace_back(PinTarget{node.text, &field});
  if (field.scope == nullptr || roles_.is_size(field) || field.coordinate) return;
  target.shapes = FieldRoles::is_parent(field) ? shape_names(kTreeShapes) : shape_names(kArrayShapes);
  if (field.words.empty() || field.distinct) return;
  target.shapes = shape_names(kStringShapes);
  target.shapes.insert(target.shapes.end(), {"sorted", "reversed", "organ-pipe"});
}

void RecipeSpace::choose_growing(const std::string& variable) {
  std::vector<std::string> known;
  std::vector<const Field*> numbers;
  for (const PinTarget& target : targets_) {
    if (target.field == nullptr || !target.field->words.empty() || target.field->decimals != 0) continue;
    known.push_back(target.key);
    if (target.field->scope == nullptr && !roles_.is_size(*target.field)) numbers.push_back(target.field);
    const bool is_full = pin_on(full_, target.key).find("max") != std::string::npos;
    if (variable.empty() ? is_full : target.key == variable) growing_.push_back(target.field);
  }
  if (!variable.empty() && growing_.empty()) {
    throw UserError({}, "the description has no whole number '" + variable + "'",
                    suggestion(variable, known));
  }
  if (growing_.empty()) growing_ = numbers;
  for (const Field* field : growing_) {
    if (pin_on(full_, field->text).empty()) full_ = pinned(full_, field->text, "max");
  }
  // The leading size is the first one that is about as large as the largest. A far smaller size, such as a
  // number of colours, does not grow with it.
  Int most = 0;
  for (const Field* field : growing_) most = std::max(most, roles_.hull(*field).high);
  std::erase_if(growing_, [&](const Field* field) {
    return roles_.hull(*field).high < std::min<Int>(most / 10, 100) || roles_.hull(*field).span() == 0;
  });
}

std::uint64_t RecipeSpace::smallest() const {
  return growing_.empty() ? 1 : std::min(as_size(roles_.hull(*growing_.front()).low), largest());
}

std::uint64_t RecipeSpace::largest() const {
  if (growing_.empty()) return 1;
  const Int high = roles_.hull(*growing_.front()).high;
  return as_size(pin_on(full_, variable()) == "sqrt(max)" ? floor_sqrt(high) : high);
}

Recipe RecipeSpace::at_size(Recipe recipe, std::uint64_t size) const {
  if (size >= largest()) return recipe;
  for (const Field* field : growing_) {
    std::string value = pin_on(recipe, field->text);
    const Int high = roles_.hull(*field).high;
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
  const Recipe small = roles_.sizes().empty() ? Recipe() : at_size(full_, std::max(smallest(), kFewElements));
  std::vector<Recipe> all;
  for (const PinTarget& target : targets_) {
    if (target.field == nullptr || !target.field->words.empty() || target.field->decimals != 0) continue;
    for (const Int near : {value, value - 1, value + 1}) {
      if (roles_.hull(*target.field).contains(near))
        all.push_back(pinned(small, target.key, number_text(near)));
    }
  }
  return all;
}

Recipe RecipeSpace::shaped(Recipe recipe, const std::string& shape, const std::string& range) const {
  for (const PinTarget& target : targets_) {
    const bool letters = target.field != nullptr && target.field->type == Field::Type::kLetter;
    if (!is_one_of(shape, target.shapes) ||
        (target.field != nullptr && target.field->type == Field::Type::kWord))
      continue;
    recipe = pinned(std::move(recipe), target.key,
                    joined(shape, letters ? first_letters(*target.field, 2) : range));
  }
  return recipe;
}

void RecipeSpace::add_killers(std::vector<NamedRecipe>& all) const {
  for (const char* shape : {"anti-unordered-map", "anti-dict", "anti-set", "anti-middle", "anti-median",
                            "anti-upper-middle", "anti-upper-median", "anti-stable-median",
                            "anti-stable-upper-median", "same-low-bits", "chain", "ladder"}) {
    all.push_back({shape, shaped(full_, shape)});
  }
  each_loop(description_.grammar(), [&](const Loop& loop) {
    // A ladder needs two edges for each vertex.
    const Field* vertices = loop.graph && !loop.graph->tree ? field_in(*loop.graph->vertices) : nullptr;
    if (vertices != nullptr)
      all.push_back({"ladder", shaped(pinned(full_, vertices->text, "max/2"), "ladder")});
  });
  Recipe colliding = shaped(full_, "thue-morse");
  if (colliding.pins.size() == full_.pins.size()) return;
  // Lengths are often the last sizes: those of a pattern, or of the words of a list.
  for (auto size = roles_.sizes().rbegin(); size != roles_.sizes().rend(); ++size) {
    if (!roles_.hull(**size).contains(kCollidingLength)) continue;
    colliding = pinned(std::move(colliding), (*size)->text, number_text(kCollidingLength));
    all.push_back({"thue-morse", colliding});
  }
}

/// Adds recipes in which every query names the first or the last element or vertex, or the span between the
/// two.
void RecipeSpace::add_query_patterns(std::vector<NamedRecipe>& all) const {
  std::vector<std::string> ends;
  for (const PinTarget& target : targets_) {
    if (target.field != nullptr && target.field->scope != nullptr && roles_.is_position(*target.field) &&
        !FieldRoles::is_parent(*target.field) && !target.field->distinct) {
      ends.push_back(target.key);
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

/// Adds recipes with one secondary size at half its maximum. That is where a window, a pattern or a number of
/// steps tends to cost the most.
void RecipeSpace::add_uneven_sizes(std::vector<NamedRecipe>& all) const {
  std::size_t variants = 0;
  for (const PinTarget& target : targets_) {
    if (target.field == nullptr || target.key == variable() || !target.field->words.empty()) continue;
    const bool grows = std::ranges::count(growing_, target.field) != 0;
    const bool single =
        roles_.is_position(*target.field) && target.field->declaration == target.field &&
        (target.field->loop == nullptr || growing_.empty() || target.field->loop == growing_[0]->loop);
    if (!(grows || single) || ++variants > kMostVariants) continue;
    const Recipe half = pinned(full_, target.key, "max/2");
    all.push_back({"half-" + target.key, half});
    for (const char* shape : {"sorted", "reversed", "constant", "last-differs", "alternating"})
      all.push_back({"half-" + target.key + "-" + shape, shaped(half, shape)});
    Recipe same = half;
    for (const PinTarget& string : targets_) {
      if (string.field != nullptr && string.field->type == Field::Type::kLetter)
        same = pinned(std::move(same), string.key, first_letters(*string.field, 1));
    }
    all.push_back({"half-" + target.key + "-one-letter", same});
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
  Range hull = roles_.hull(field);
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

std::string RecipeSpace::any_value(const PinTarget& target, const std::string& now, Random& random) const {
  if (target.field == nullptr) return random.pick(target.shapes);
  if (roles_.is_size(*target.field))
    return random.pick({"max", "max", "max-1", "max/2", "max/3", "max/10", "max/100", "sqrt(max)", "min"});
  std::string shape = now.substr(0, now.find(' '));
  if (!is_one_of(shape, target.shapes) && !find_shape(kArrayShapes, shape)) shape.clear();
  std::string range = now.substr(std::min(now.size(), shape.empty() ? 0 : shape.size() + 1));
  if (!target.shapes.empty() && random.chance(1, 2)) {
    shape = random.pick(target.shapes);
    if (range.find("..") == std::string::npos && target.field->type != Field::Type::kLetter) range.clear();
  } else {
    range = random.chance(1, 6) ? "" : any_range(*target.field, random);
  }
  return joined(shape == "random" ? "" : shape, range);
}

Recipe RecipeSpace::vary(Recipe recipe, Random& random) const {
  while (!targets_.empty()) {
    const PinTarget& target = targets_[random.below(targets_.size())];
    // The leading size is seldom varied, since a smaller input is seldom a harder one.
    if (target.key == variable() && targets_.size() > 1 && random.chance(4, 5)) continue;
    const std::string value = any_value(target, pin_on(recipe, target.key), random);
    recipe = pinned(std::move(recipe), target.key, value);
    if (random.chance(2, 3)) break;
  }
  return recipe;
}

}  // namespace gavel::input
