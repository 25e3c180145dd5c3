#pragma once

#include "judge/run/runner.hpp"
#include "judge/statement/page/document.hpp"

namespace gavel::statement {

/// The sheet with an SVG picture in place of each that a browser cannot show: a PDF, or a drawing in TikZ.
/// Throws UserError if a program for that is not installed, or fails.
Sheet with_pictures_for_the_web(Sheet sheet, Runner& runner);

}  // namespace gavel::statement
