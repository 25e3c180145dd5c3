# The writer puts these headers into the packages that it makes.
foreach(name IN ITEMS comparer validator)
  gavel_public_header(${name} judge/formats/kattis/standalone/${name}.hpp)
  add_dependencies(gavel_formats gavel_header_${name})
endforeach()
