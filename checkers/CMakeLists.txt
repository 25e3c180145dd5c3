gavel_layer(checkers .)
gavel_public_header(check checkers/check.hpp)
