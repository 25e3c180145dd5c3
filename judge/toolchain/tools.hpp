#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "judge/cache/hash.hpp"
#include "judge/toolchain/language.hpp"

namespace gavel {

/// A language's compiler and runtime as they are installed here.
struct Tools {
  std::string missing;  ///< Why the language cannot be used; empty if it can.
  std::filesystem::path compiler;
  std::filesystem::path runtime;
  Words readable;     ///< The system's toolchain and this one: all that its programs may read.
  Words libraries;    ///< The folders that the language's `libraries` match.
  std::string path;   ///< PATH inside the sandbox.
  Words environment;  ///< What the installation's own scripts expect to be set.
  Hash identity;      ///< Changes when a tool is upgraded.
};

/// Looks along PATH, and through the shims of version managers.
Tools find_tools(const Language& language);

/// The program `name` in the first of the folders in `path`, a list with colons, that has it.
std::optional<std::filesystem::path> find_on_path(const std::string& name, const std::string& path);

}  // namespace gavel
