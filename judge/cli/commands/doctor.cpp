#include "judge/workflows/doctor.hpp"

#include "judge/cli/setup.hpp"

namespace gavel::cli {
namespace {

Status run_doctor(const Arguments& arguments) {
  if (!arguments.positional.empty()) wrong_usage(arguments, "doctor takes no file");
  const DoctorResult machine = work_on(empty_problem(), arguments, examine_machine);
  show(arguments, machine);
  return machine.layers.guarantees_hold() ? Status::fine : Status::failure;
}

}  // namespace

Command doctor_command() {
  return {"doctor",
          "Show which layers of the sandbox and which languages work here",
          "",
          {""},
          options::running(),
          run_doctor};
}

}  // namespace gavel::cli
