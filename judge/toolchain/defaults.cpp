#include "judge/toolchain/defaults.hpp"

#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"

namespace gavel {

const Defaults& defaults() {
  static const Defaults loaded = [] {
    const yaml::Node root = read_yaml(installed("share/gavel/defaults.yaml"));
    return Defaults{read_limits(root, {}), read_limits(root.at("tools"), {}),
                    read_limits(root.at("compilers"), {})};
  }();
  return loaded;
}

Limits read_limits(const yaml::Node& map, Limits limits) {
  if (const auto* node = map.find("time_limit")) limits.cpu = parse_duration(node->text(), node->place());
  if (const auto* node = map.find("memory_limit")) limits.memory = parse_bytes(node->text(), node->place());
  if (const auto* node = map.find("output_limit")) limits.output = parse_bytes(node->text(), node->place());
  return limits;
}

double read_multiplier(const yaml::Node& node) {
  const double value = node.number();
  if (value < 0.01 || value > 100) throw UserError(node.place(), "a multiplier must lie in 0.01..100");
  return value;
}

yaml::Node read_yaml(const std::string& file) { return yaml::parse(read_text(file).view(), file); }

}  // namespace gavel
