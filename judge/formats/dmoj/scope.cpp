#include "judge/formats/dmoj/scope.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>

#include "checkers/number.hpp"
#include "checkers/word_list.hpp"
#include "judge/system/regex.hpp"

namespace gavel::dmoj {
namespace {

std::string with_dashes(std::string key) {
  std::ranges::replace(key, '_', '-');
  return key;
}

std::optional<std::string> python_integer(const yaml::Node& node, const std::string& digits) {
  static const Regex integer(
      R"((?:\+|(?<minus>-))?(?:0b(?<b2>[01]+)|0x(?<b16>[0-9a-fA-F]+)|0(?<b8>[0-7]*)|(?<decimal>[1-9]\d*))$)");
  std::optional<Regex::Groups> parts = integer.match(digits);
  if (!parts) return std::nullopt;
  if (parts->contains("decimal")) return (*parts)["minus"] + (*parts)["decimal"];
  const int base = parts->contains("b2") ? 2 : parts->contains("b8") ? 8 : 16;
  const std::string text = "0" + (*parts)["b" + std::to_string(base)];
  std::uint64_t value = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), value, base).ec != std::errc())
    throw UserError(node.place(), "this number is too large", "write it in decimal");
  return (value == 0 ? "" : (*parts)["minus"]) + std::to_string(value);
}

}  // namespace

Scope Scope::with(const yaml::Node& inner) const {
  Scope scope = *this;
  scope.maps_.push_back(inner);
  return scope;
}

const yaml::Node* Scope::find(const std::string& key) const {
  for (const std::string& spelling : {key, with_dashes(key)}) {
    const yaml::Node* nearest = nullptr;
    for (const yaml::Node& map : maps_) {
      if (const yaml::Node* node = map.find(spelling)) nearest = node;
    }
    if (nearest != nullptr && nearest->kind() != yaml::Node::Kind::null) return nearest;
  }
  return nullptr;
}

const yaml::Node& Scope::at(const std::string& key) const {
  if (const yaml::Node* node = find(key)) return *node;
  throw UserError(own().place(), "the key '" + key + "' is missing here");
}

bool Scope::is_true(const std::string& key) const {
  const yaml::Node* node = find(key);
  return node != nullptr && truth_of(*node);
}

void Scope::check_keys(const PackageFolder& package, Words known) const {
  for (const yaml::Entry& entry : own().entries()) {
    if (std::ranges::count(known, entry.key, with_dashes) > 0) known.push_back(entry.key);
  }
  package.check_keys(own(), known);
}

bool truth_of(const yaml::Node& node) {
  if (node.kind() == yaml::Node::Kind::list) return !node.items().empty();
  if (node.kind() != yaml::Node::Kind::scalar) return !node.entries().empty();
  return !is_one_of(python_text(node), {"False", "0", "0.0", ""});
}

std::string python_text(const yaml::Node& node) {
  if (node.kind() == yaml::Node::Kind::null) return "None";
  const std::string& text = node.text();
  const bool is_quoted =
      node.text_place().line != node.place().line || node.text_place().column != node.place().column;
  if (is_quoted) return text;
  if (is_one_of(text, {"true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON"})) return "True";
  if (is_one_of(text, {"false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF"})) return "False";
  if (text.starts_with('_')) return text;
  std::string digits = text;
  std::erase(digits, '_');
  if (auto integer = python_integer(node, digits)) return *integer;
  // YAML 1.1 wants a point in a real number and a sign in its exponent, so 1e6 is a text.
  static const Regex real(R"((?:[-+]?\d+\.\d*|\.\d+)(?:[eE][-+]\d+)?$)");
  if (const std::optional<double> value = parse_real(digits); value && real.match(digits)) {
    const std::string shortest = fmt::format("{}", *value);
    return shortest.find_first_of(".e") == std::string::npos ? shortest + ".0" : shortest;
  }
  static const Regex base_60(R"([-+]?[1-9]\d*(?::[0-5]?\d)+(?:\.\d*)?$)");
  if (base_60.match(digits))
    throw UserError(node.place(), "DMOJ reads this as a number in base 60", "quote it, or write that number");
  return text;
}

void refuse_python_keys(const yaml::Node& node) {
  if (node.kind() == yaml::Node::Kind::list) std::ranges::for_each(node.items(), refuse_python_keys);
  if (node.kind() != yaml::Node::Kind::map) return;
  for (const yaml::Entry& entry : node.entries()) {
    if (entry.key.ends_with('+'))
      throw UserError(entry.place,
                      "the key '" + entry.key + "' holds Python for DMOJ's judge, which Gavel does not run",
                      "write out the value that it computes");
    if (entry.key == "custom_judge")
      throw UserError(entry.place,
                      "'custom_judge' is a Python module for DMOJ's judge, which Gavel does not run",
                      "rewrite it as a program under 'interactive', or as a 'bridged' checker");
    refuse_python_keys(entry.value);
  }
}

}  // namespace gavel::dmoj
