# It is loaded into users' interpreters, so it needs nothing but the C library and the interpreter itself.
add_library(fork_server MODULE server.cpp interpreter.cpp)
target_include_directories(fork_server PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(fork_server PRIVATE -O2 -fvisibility=hidden -fno-exceptions -fno-rtti -fno-sanitize=all
                                           -fno-threadsafe-statics)
target_link_options(fork_server PRIVATE -fno-sanitize=all -nodefaultlibs -Wl,-z,now)
target_link_libraries(fork_server PRIVATE c ${CMAKE_DL_LIBS})
set_target_properties(fork_server PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${libexec}")
configure_file(forked_run.py "${libexec}/forked_run.py" COPYONLY)
add_dependencies(gavel fork_server)
