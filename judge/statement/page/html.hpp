#pragma once

#include <string>

#include "judge/run/runner.hpp"
#include "judge/statement/page/document.hpp"

namespace gavel::statement {

/// One web page that needs no other file and runs no script. Throws UserError as `html_body` does.
std::string html_of(const Document& document, Runner& runner);

}  // namespace gavel::statement
