#pragma once

#include <optional>
#include <string>

#include "judge/formats/package_folder.hpp"

namespace gavel::cms {

/// What CMS and task-maker do to every program: they define EVAL.
Amendments with_eval_defined();

/// The files in `folder` that are called one of `stems` and may be programs, as paths in the task.
Words programs_named(const PackageFolder& package, const std::string& folder, const Words& stems);

/// The one program of these names, such as "check/checker", if the task has it. Throws UserError if it has
/// several, or only a compiled one.
std::optional<std::string> find_program(const PackageFolder& package, const Words& names);

/// Whether `name` is a link to the system's `command`. Such a link is never followed.
bool links_to_command(const PackageFolder& package, const std::string& name, const std::string& command);

/// One of the task's solutions.
Source task_program(const PackageFolder& package, const std::string& name, const Place& place = {});

/// A generator, a validator, a checker or a manager, with the modules and the files of limits that it uses.
Source task_tool(const PackageFolder& package, const std::string& name, const Place& place = {});

}  // namespace gavel::cms
