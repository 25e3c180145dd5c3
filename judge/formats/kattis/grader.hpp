#pragma once

#include "judge/formats/kattis/reader.hpp"

namespace gavel::kattis {

/// Makes `group` grade its parts as the folder's grader does: the default one with its flags, or the program
/// in graders/.
void read_grader(const PackageFolder& package, const Metadata& metadata, const Data& data,
                 const std::filesystem::path& folder, Group& group);

}  // namespace gavel::kattis
