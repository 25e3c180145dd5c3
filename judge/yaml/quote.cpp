#include "judge/yaml/quote.hpp"

#include <yaml-cpp/emitter.h>

namespace gavel::yaml {

std::string quoted(std::string_view text) {
  YAML::Emitter out;
  out << YAML::DoubleQuoted << std::string(text);
  return out.c_str();
}

std::string quoted_list(const std::vector<std::string>& texts) {
  YAML::Emitter out;
  out << YAML::Flow << YAML::BeginSeq;
  for (const std::string& text : texts) out << YAML::DoubleQuoted << text;
  out << YAML::EndSeq;
  return out.c_str();
}

}  // namespace gavel::yaml
