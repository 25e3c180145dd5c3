#pragma once

#include <string>
#include <string_view>

#include "judge/farm/records.hpp"

/// The positional records of version 1 of the schema. Upgrading a database leaves them as they are, because
/// the key of a batch is a hash of its job records, and those of finished jobs are no longer there to
/// convert.
namespace gavel::farm::version1 {

/// Whether the record has this format. It then begins with a digit, which a CBOR map never does.
bool wrote(std::string_view packed);

Manifest unpack_manifest(std::string_view packed);
JobRecord unpack_job(std::string_view packed);
SubmissionResult unpack_result(std::string_view packed);

/// The bytes that stand for `job` in the key of a batch of version 1.
std::string pack_job(const JobRecord& job);

}  // namespace gavel::farm::version1
