add_executable(podhatch)
podhatch_target(podhatch window)
target_link_libraries(podhatch PRIVATE podhatch_ui)

add_executable(podhatch-cli)
podhatch_target(podhatch-cli syntax cli/output cli/invocation cli/commands cli)
target_link_libraries(podhatch-cli PRIVATE podhatch_core)
target_precompile_headers(podhatch-cli PRIVATE <QtCore> <QtNetwork>)

# Whatever links the core may start this program.
add_executable(podhatch-pac)
podhatch_target(podhatch-pac pac)
set_target_properties(podhatch-pac PROPERTIES AUTOMOC OFF)
target_link_libraries(podhatch-pac PRIVATE PkgConfig::JavaScriptCore Threads::Threads)
add_dependencies(podhatch_core podhatch-pac)
