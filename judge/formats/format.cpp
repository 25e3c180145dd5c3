#include "judge/formats/format.hpp"

#include <algorithm>
#include <iterator>

#include "judge/formats/cms/cms.hpp"
#include "judge/formats/dmoj/dmoj.hpp"
#include "judge/formats/gavel/gavel_yaml.hpp"
#include "judge/formats/hydro/hydro.hpp"
#include "judge/formats/kattis/kattis.hpp"
#include "judge/formats/library_checker/library_checker.hpp"
#include "judge/formats/plain/plain.hpp"
#include "judge/formats/polygon/polygon.hpp"

namespace gavel {

const std::vector<ProblemFormat>& all_formats() {
  static const std::vector<ProblemFormat> table{
      polygon::format(), hydro::format(),           kattis::format(),     cms::format(),
      dmoj::format(),    library_checker::format(), gavel_yaml::format(), plain::format(),
  };
  return table;
}

std::vector<FormatWriter> all_writers() {
  std::vector<FormatWriter> writers;
  for (const ProblemFormat& format : all_formats())
    std::ranges::copy(format.writers, std::back_inserter(writers));
  std::ranges::sort(writers, {}, &FormatWriter::name);
  return writers;
}

std::string one_of_text(const Words& names) {
  std::string text;
  for (const std::string& name : names) {
    if (!text.empty()) text += &name == &names.back() ? " or " : ", ";
    text += name;
  }
  return text;
}

}  // namespace gavel
