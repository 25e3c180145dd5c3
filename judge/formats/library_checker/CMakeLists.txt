# toml++ is used as headers alone, so nothing is linked.
find_path(TOML_INCLUDE toml++/toml.h REQUIRED)
target_include_directories(gavel_formats SYSTEM PRIVATE "${TOML_INCLUDE}")
