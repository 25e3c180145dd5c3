gavel_layer(batch . USES farm archive LINKS fmt::fmt nlohmann_json::nlohmann_json)
