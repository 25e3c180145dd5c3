# The limits of a problem that does not state its own.
time_limit: 2s
memory_limit: 256MiB
output_limit: 64MiB

# Generators, validators and checkers.
tools: {time_limit: 30s, memory_limit: 2GiB, output_limit: 1GiB}

# Compilers. Their output limit bounds the files that they write.
compilers: {time_limit: 60s, memory_limit: 2GiB, output_limit: 512MiB}
