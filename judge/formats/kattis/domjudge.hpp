#pragma once

#include <filesystem>
#include <optional>

#include "judge/formats/kattis/reader.hpp"

/// What DOMjudge adds to the format.
namespace gavel::kattis {

constexpr const char* kDomjudgeFile = "domjudge-problem.ini";

/// Reads the name and the comparison from domjudge-problem.ini, and notes the programs that it names and that
/// only the server has.
void read_domjudge_settings(const PackageFolder& package, Metadata& metadata);

/// The first of `stated`, .timelimit and the limit in domjudge-problem.ini. Notes those that disagree with
/// it.
std::optional<Duration> domjudge_time_limit(const PackageFolder& package, std::optional<Duration> stated);

/// Whether the folder is as DOMjudge once had it, with NAME.in and NAME.out beside domjudge-problem.ini.
bool has_loose_tests(const std::filesystem::path& folder);
void read_loose_tests(const PackageFolder& package, const Metadata& metadata);

}  // namespace gavel::kattis
