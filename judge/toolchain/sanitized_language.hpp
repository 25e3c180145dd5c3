#pragma once

#include "judge/toolchain/language.hpp"

namespace gavel {

/// The language as it is linked and run when a program has sanitizers. The caller adds the flags that turn
/// them on.
inline Language ready_for_sanitizers(Language language) {
  // The usual ones link statically and strip the program, and neither goes with a sanitizer.
  language.link_flags.clear();
  language.link_flags_with.clear();
  language.usual = language.sanitized;
  return language;
}

/// The language with all of its sanitizers turned on.
inline Language with_sanitizers(const Language& language) {
  Language sanitized = ready_for_sanitizers(language);
  sanitized.flags.insert(sanitized.flags.end(), language.sanitize_flags.begin(),
                         language.sanitize_flags.end());
  return sanitized;
}

}  // namespace gavel
