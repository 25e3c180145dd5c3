# The build tree is laid out like an installation, so installing is mostly copying it.
include(CMakePackageConfigHelpers)

# gavel_write_manual(KIND FILE) has gavel write its man page or its completions.
function(gavel_write_manual kind file)
  set(output "${PROJECT_BINARY_DIR}/share/${file}")
  cmake_path(GET output PARENT_PATH folder)
  file(MAKE_DIRECTORY "${folder}")
  add_custom_command(OUTPUT "${output}" COMMAND gavel help --${kind} > "${output}" DEPENDS gavel VERBATIM)
  add_custom_target(gavel_${kind} ALL DEPENDS "${output}")
endfunction()

gavel_write_manual(man man/man1/gavel.1)
gavel_write_manual(bash bash-completion/completions/gavel)
gavel_write_manual(zsh zsh/vendor-completions/_gavel)

file(GLOB_RECURSE templates CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/config" config/templates/*)
foreach(file IN LISTS templates ITEMS gavel.schema.json feedback.css)
  configure_file("config/${file}" "share/gavel/${file}" COPYONLY)
endforeach()

configure_file(cmake/GavelConfig.cmake share/cmake/Gavel/GavelConfig.cmake COPYONLY)
write_basic_package_version_file(share/cmake/Gavel/GavelConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

install(TARGETS gavel DESTINATION bin)
foreach(folder IN ITEMS include libexec share)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/${folder}" DESTINATION . USE_SOURCE_PERMISSIONS)
endforeach()
install(DIRECTORY problems DESTINATION share/gavel PATTERN gavel-findings EXCLUDE)
install(DIRECTORY docs DESTINATION share/doc/gavel)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/gavel)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Gavel maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "judge and stress-test solutions to contest problems")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gdb, default-jdk-headless, pypy3, rustc, fp-compiler, golang-go, kotlin, nodejs, pandoc, texlive-xetex")
include(CPack)
