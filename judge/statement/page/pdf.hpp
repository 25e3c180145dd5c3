#pragma once

#include "judge/run/runner.hpp"
#include "judge/statement/page/document.hpp"

namespace gavel::statement {

/// Has XeLaTeX typeset the document. Throws UserError if it is not installed, if it finds a mistake, or if
/// the pages would lack something: a character that no font has, or text that runs off the paper.
Blob pdf_of(const Document& document, Runner& runner);

}  // namespace gavel::statement
