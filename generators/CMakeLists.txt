gavel_layer(generators . USES checkers)
gavel_layer(input input WITH_SUBFOLDERS PARTS language validate sample shrink vary USES generators)
gavel_public_header(gen generators/gen.hpp)
