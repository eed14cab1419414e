add_executable(podhatch)
podhatch_target(podhatch window)
target_link_libraries(podhatch PRIVATE podhatch_ui)

add_executable(podhatch-cli)
podhatch_target(podhatch-cli cli)
target_link_libraries(podhatch-cli PRIVATE podhatch_core)
target_precompile_headers(podhatch-cli PRIVATE <QtCore> <QtNetwork>)
