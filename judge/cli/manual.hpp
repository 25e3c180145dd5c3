#pragma once

#include <string>

/// What the build writes for installation, from the same definitions that the command line is parsed by.
namespace gavel::cli {

std::string man_page();
std::string bash_completions();
std::string zsh_completions();

}  // namespace gavel::cli
