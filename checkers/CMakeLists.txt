gavel_layer(checkers .)
