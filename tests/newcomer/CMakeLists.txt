gavel_tests(newcomer workspace nlohmann_json::nlohmann_json)
add_dependencies(newcomer_tests gavel_man gavel_bash gavel_zsh)
