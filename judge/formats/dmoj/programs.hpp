#pragma once

#include "judge/formats/dmoj/scope.hpp"

/// Reads the checkers, interactors, generators and validators that init.yml names.
namespace gavel::dmoj {

/// A checker or an interactor, with the arguments that replace its usual ones.
struct JudgingProgram {
  CheckerSpec spec;
  Words arguments;
};

/// The checker of the case that has this scope.
JudgingProgram read_checker(const Scope& scope, const PackageFolder& package);

JudgingProgram read_interactor(const Scope& root, const PackageFolder& package);

/// The generator of the case that has this scope, with the case's arguments.
GeneratorCall read_generator(const Scope& scope, const PackageFolder& package);

/// Adds the validator to the problem. Returns its arguments, with `{batch_no}` and `{case_no}` still in them.
Words read_validator(const Scope& root, const PackageFolder& package);

}  // namespace gavel::dmoj
