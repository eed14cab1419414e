add_library(podhatch_syntax STATIC)
podhatch_target(podhatch_syntax syntax)
target_link_libraries(podhatch_syntax PUBLIC podhatch_core)

add_executable(podhatch)
podhatch_target(podhatch window)
target_link_libraries(podhatch PRIVATE podhatch_syntax podhatch_ui)

add_executable(podhatch-cli)
podhatch_target(podhatch-cli cli/output cli/invocation cli/shell cli/commands cli)
target_link_libraries(podhatch-cli PRIVATE podhatch_syntax)
target_precompile_headers(podhatch-cli PRIVATE <QtCore> <QtNetwork>)

# The man pages come from the same declarations as --help. installers/ installs them.
foreach(program podhatch podhatch-cli)
    set(page "${PROJECT_BINARY_DIR}/${program}.1")
    add_custom_command(TARGET podhatch-cli POST_BUILD COMMAND podhatch-cli __man ${program} > "${page}"
        BYPRODUCTS "${page}" VERBATIM)
endforeach()

# cmake/Agent.cmake builds the agent. This is its part that tests drive, and a way for clang-tidy to see the rest.
if(BUILD_TESTING)
    add_library(podhatch_conversation STATIC)
    podhatch_target(podhatch_conversation agent/conversation)
    add_library(podhatch_agent OBJECT EXCLUDE_FROM_ALL)
    podhatch_target(podhatch_agent agent agent/files agent/sums)
    set_target_properties(podhatch_conversation podhatch_agent PROPERTIES AUTOMOC OFF)
endif()

# Whatever links the core may start these programs.
add_executable(podhatch-pac)
podhatch_target(podhatch-pac pac ../core/platform/noqt)
set_target_properties(podhatch-pac PROPERTIES AUTOMOC OFF)
target_link_libraries(podhatch-pac PRIVATE PkgConfig::JavaScriptCore Threads::Threads)
add_executable(podhatch-tether ../core/platform/noqt/passdescriptor.cpp)
podhatch_target(podhatch-tether tether)
set_target_properties(podhatch-tether PROPERTIES AUTOMOC OFF)
add_dependencies(podhatch_core podhatch-pac podhatch-tether)
