find_package(Qt6 REQUIRED COMPONENTS Test)

add_library(podhatch_testing STATIC)
podhatch_target(podhatch_testing support)
target_link_libraries(podhatch_testing PUBLIC podhatch_core Qt6::Test)
target_compile_definitions(podhatch_testing PUBLIC PODHATCH_SOURCE="${PROJECT_SOURCE_DIR}")
target_precompile_headers(podhatch_testing PRIVATE <QtTest> <QtNetwork>)

# Each FOLDER/*test.cpp holds the class of that name, and is one CTest test. Further arguments wrap it.
function(podhatch_suites target folder label)
    file(GLOB suites CONFIGURE_DEPENDS "${folder}/*test.cpp")
    foreach(file IN LISTS suites)
        get_filename_component(suite "${file}" NAME_WE)
        add_test(NAME "${folder}/${suite}" COMMAND ${ARGN} $<TARGET_FILE:${target}> ${suite})
        set_tests_properties("${folder}/${suite}" PROPERTIES LABELS ${label} TIMEOUT 600 ENVIRONMENT LC_ALL=C.UTF-8)
    endforeach()
endfunction()

add_executable(podhatch-tests)
podhatch_target(podhatch-tests support/headless unit cluster)
target_link_libraries(podhatch-tests PRIVATE podhatch_testing)
target_precompile_headers(podhatch-tests PRIVATE <QtTest> <QtNetwork>)
podhatch_suites(podhatch-tests unit unit)
podhatch_suites(podhatch-tests cluster lab)

add_executable(podhatch-gui-tests)
podhatch_target(podhatch-gui-tests gui)
target_link_libraries(podhatch-gui-tests PRIVATE podhatch_testing podhatch_ui)
target_precompile_headers(podhatch-gui-tests PRIVATE <QtTest> <QtWidgets>)
podhatch_suites(podhatch-gui-tests gui lab xvfb-run --auto-servernum "--server-args=-screen 0 1440x900x24 -noreset")

# Tests are not worth the time that optimising them takes.
target_compile_options(podhatch_testing PUBLIC $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
