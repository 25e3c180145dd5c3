#pragma once

#include <vector>

#include "judge/toolchain/language.hpp"
#include "judge/yaml/yaml.hpp"

namespace gavel {

/// What has been added to `language` so far, and what its key `add` has in `map`. Throws UserError for what
/// the language could not make use of.
AddedSettings read_added_settings(const yaml::Node& map, const Language& language);

/// Gives each language the include folders of the one that its `add_from` names.
void share_added_folders(std::vector<Language>& languages);

}  // namespace gavel
