#include "judge/farm/rules_hash.hpp"

#include <algorithm>

#include "judge/system/files.hpp"

namespace gavel::farm {

Hash rules_hash(const PreparedProblem& prepared, const std::vector<Test>& tests) {
  const Problem& problem = prepared.problem;
  Key key("rules");
  const auto add_program = [&](const Source& source) {
    Words contents;
    for (const NamedBlob& file : prepared.builder.plan(source).files.files)
      contents.push_back(hash_of(file.bytes.view()));
    std::ranges::sort(contents);
    key.add(contents).add(source.protocol);
  };
  if (const auto* checker = std::get_if<Source>(&problem.checker)) {
    add_program(*checker);
  } else {
    key.add(key_of(TestOptions{.comparison = std::get<Comparison>(problem.checker)}));
  }
  std::ranges::for_each(problem.more_checkers, add_program);
  if (problem.interactor() != nullptr) add_program(*problem.interactor());
  std::ranges::for_each(problem.scoring.programs(), add_program);
  key.add(problem.passes()).add(problem.input_file).add(problem.output_file);
  for (const auto& [language, files] : problem.languages.additions.files) {
    for (const Additions::File& file : files)
      key.add(language).add(file.name).add(hash_of(read_file(file.path).view()));
  }
  for (const Test& test : tests) key.add(key_of(test.spec->options));
  return key.hash();
}

}  // namespace gavel::farm
