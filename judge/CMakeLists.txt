set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.74 REQUIRED COMPONENTS program_options filesystem)
find_package(fmt REQUIRED)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
# Linked statically: loading them would take longer than many a whole command.
find_library(YAML_CPP libyaml-cpp.a REQUIRED)
find_library(CRYPTO libcrypto.a REQUIRED)
find_library(CSV libcsv.a REQUIRED)
find_library(UTF8PROC libutf8proc.a REQUIRED)
find_library(PCRE2 libpcre2-8.a REQUIRED)
find_library(PUGIXML libpugixml.a REQUIRED)
find_library(SECCOMP libseccomp.a REQUIRED)

# The build tree is laid out like an installation: gavel finds its parts beside its own folder.
set(libexec "${PROJECT_BINARY_DIR}/libexec/gavel")
add_executable(gavel main.cpp)

# gavel_module(NAME SOURCE library) makes a part of gavel that is loaded on use (system/module.hpp).
function(gavel_module name source library)
  add_library(gavel_module_${name} MODULE ${source})
  target_include_directories(gavel_module_${name} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(gavel_module_${name} PRIVATE ${library})
  set_target_properties(gavel_module_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                                                        LIBRARY_OUTPUT_DIRECTORY "${libexec}")
  add_dependencies(gavel gavel_module_${name})
endfunction()

# A layer may include only from the layers that it uses, and from theirs.
gavel_layer(system system USES checkers LINKS fmt::fmt Threads::Threads ${PCRE2})
gavel_layer(yaml yaml USES checkers LINKS ${YAML_CPP})
gavel_layer(run run USES system LINKS fmt::fmt Boost::filesystem)
gavel_layer(warm run/warm USES run)
gavel_layer(cache cache USES run LINKS ${CRYPTO})
gavel_layer(archive archive USES cache LINKS ${CMAKE_DL_LIBS})
gavel_module(zip archive/module/libarchive_reader.cpp LibArchive::LibArchive)
gavel_module(zip_writer archive/module/libarchive_writer.cpp LibArchive::LibArchive)
gavel_layer(toolchain toolchain USES cache yaml LINKS fmt::fmt)
configure_file(toolchain/call_function.py "${libexec}/call_function.py" COPYONLY)
add_subdirectory(protocols)
gavel_layer(problem problem USES protocols input)
add_subdirectory(formats)
gavel_layer(grading grading WITH_SUBFOLDERS USES problem warm LINKS fmt::fmt nlohmann_json::nlohmann_json)
gavel_layer(search search WITH_SUBFOLDERS USES grading)
add_subdirectory(farm)
add_subdirectory(batch)
gavel_layer(http http)
gavel_module(http http/module/beast_server.cpp Threads::Threads)
target_link_libraries(gavel_module_http PRIVATE Boost::headers)
add_subdirectory(infer)
gavel_layer(workflows workflows WITH_SUBFOLDERS USES search infer farm batch archive http
            LINKS fmt::fmt ${CSV} ${UTF8PROC})
gavel_layer(report report USES workflows LINKS fmt::fmt nlohmann_json::nlohmann_json ${PUGIXML})
add_subdirectory(report/page)
add_subdirectory(cli)

target_link_libraries(gavel PRIVATE gavel_cli)
set_target_properties(gavel PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

foreach(file IN ITEMS defaults.yaml languages.yaml)
  configure_file("${PROJECT_SOURCE_DIR}/config/${file}" "${PROJECT_BINARY_DIR}/share/gavel/${file}" COPYONLY)
endforeach()

file(GLOB supervisor_sources CONFIGURE_DEPENDS run/supervisor/*.cpp)
add_executable(gavel-supervisor ${supervisor_sources} run/supervisor_messages.cpp)
target_include_directories(gavel-supervisor PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(gavel-supervisor PRIVATE ${SECCOMP})
target_link_options(gavel-supervisor PRIVATE -static -Wl,--gc-sections)
set_target_properties(gavel-supervisor PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${libexec}")
add_dependencies(gavel gavel-supervisor gavel_header_check gavel_header_gen)

# Linked into users' programs, with any compiler and C library, so it must need nothing but plain C functions.
add_library(gavel_support STATIC run/support/temporary_file.cpp)
target_compile_options(gavel_support PRIVATE -O2 -g0 -fPIC -fno-exceptions -fno-sanitize=all -fno-lto -U_FORTIFY_SOURCE)
set_target_properties(gavel_support PROPERTIES OUTPUT_NAME support ARCHIVE_OUTPUT_DIRECTORY "${libexec}")
add_dependencies(gavel gavel_support)

# Elsewhere there is no warm runtime, every case runs in a fresh process, and no program is traced or forked.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  add_subdirectory(run/warm/runtime)
  add_subdirectory(run/trace/runtime)
  add_subdirectory(run/fork_server)
endif()
