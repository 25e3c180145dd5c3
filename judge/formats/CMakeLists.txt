gavel_layer(formats . USES problem)
