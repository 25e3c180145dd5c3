#include "judge/statement/source/labels.hpp"

#include "judge/statement/source/escaping.hpp"
#include "judge/system/installation.hpp"
#include "judge/toolchain/defaults.hpp"

namespace gavel::statement {
namespace {

const yaml::Node* labels_in(const std::string& language) {
  static const yaml::Node all = read_yaml(installed("share/gavel/statement/labels.yaml"));
  return all.find(language.substr(0, language.find('-')));
}

}  // namespace

bool has_labels(const std::string& language) { return labels_in(language) != nullptr; }

const std::string& label(const std::string& language, const std::string& key) {
  return labels_in(has_labels(language) ? language : "en")->at(key).text();
}

std::string heading(const std::string& language, const std::string& key) {
  return "\n\\section*{" + latex_text(label(language, key)) + "}\n";
}

}  // namespace gavel::statement
