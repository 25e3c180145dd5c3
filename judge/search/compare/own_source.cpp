#include "judge/search/compare/own_source.hpp"

#include <algorithm>

#include "judge/system/files.hpp"

namespace gavel {

std::size_t own_file(const BuildPlan& plan) {
  const std::vector<NamedBlob>& files = plan.files.files;
  const Blob text = fs::is_regular_file(plan.path) ? read_text(plan.path) : Blob();
  const auto own =
      std::ranges::find(files, text.view(), [](const NamedBlob& file) { return file.bytes.view(); });
  const bool found = text.size() > 0 && own != files.end();
  return (found ? own : std::ranges::find(files, plan.files.main, &NamedBlob::name)) - files.begin();
}

std::string_view own_text(const BuildPlan& plan) {
  const std::size_t index = own_file(plan);
  return index < plan.files.files.size() ? plan.files.files[index].bytes.view() : "";
}

}  // namespace gavel
