#include "judge/workflows/doctor.hpp"

namespace gavel {

DoctorResult examine_machine(const PreparedProblem& prepared) {
  DoctorResult machine{SupervisorLink(messages::kSingleProcess).layers(),
                       {},
                       prepared.runtime.cache.root().parent_path(),
                       usable_cores()};
  const std::vector<Language>& languages = prepared.builder.languages();
  machine.languages.resize(languages.size());
  prepared.progress.begin("trying languages", languages.size());
  prepared.runtime.cores.for_each(languages.size(), [&](std::size_t index) {
    const Language& language = languages[index];
    const Tools& tools = prepared.builder.tools(language);
    DoctorResult::LanguageState& state = machine.languages[index];
    state = {language.id, language.name, language.extensions,
             tools.compiler.empty() ? tools.runtime : tools.compiler, tools.missing};
    try {
      if (state.fault.empty()) state.fault = prepared.builder.fault_of(language);
    } catch (const std::exception& error) {
      state.fault = machine.layers.guarantees_hold() ? error.what() : "not tried without a sandbox";
    }
    prepared.progress.advance(1);
  });
  return machine;
}

}  // namespace gavel
