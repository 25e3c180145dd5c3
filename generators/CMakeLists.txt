gavel_layer(generators . USES checkers)
gavel_layer(input input USES generators)
