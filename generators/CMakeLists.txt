gavel_layer(generators . USES checkers)
gavel_layer(input input USES generators)
gavel_public_header(gen generators/gen.hpp)
