find_package(Qt6 REQUIRED COMPONENTS Test)

add_library(podhatch_testing STATIC)
podhatch_target(podhatch_testing support)
target_link_libraries(podhatch_testing PUBLIC podhatch_core Qt6::Test)
target_compile_definitions(podhatch_testing PUBLIC PODHATCH_SOURCE="${PROJECT_SOURCE_DIR}")
target_precompile_headers(podhatch_testing PRIVATE <QtTest> <QtNetwork>)

set(lab "${PROJECT_SOURCE_DIR}/tests/lab/lab")

# The tests of one lab take turns. scripts/test gives those labelled "window" a lab, those labelled "copies" another,
# and the rest a third. Two tests start labs of their own, and run beside the others.
function(podhatch_test name label)
    add_test(NAME "${name}" COMMAND ${ARGN})
    set_tests_properties("${name}" PROPERTIES LABELS ${label} TIMEOUT 1200 ENVIRONMENT LC_ALL=C.UTF-8 RESOURCE_LOCK turn)
    if(label STREQUAL "ownlab")
        set_tests_properties("${name}" PROPERTIES RESOURCE_LOCK beside COST 10000)
    elseif(name MATCHES "^(gui|unit)/")
        set_property(TEST "${name}" APPEND PROPERTY LABELS window)
    elseif(name MATCHES "/(copy|imagetools|resume|sync|tree)test$")
        set_property(TEST "${name}" APPEND PROPERTY LABELS copies)
    endif()
endfunction()

# Each FOLDER/*test.cpp holds the class of that name, and is one CTest test. Further arguments wrap it.
function(podhatch_suites target folder label)
    file(GLOB suites CONFIGURE_DEPENDS "${folder}/*test.cpp")
    foreach(file IN LISTS suites)
        get_filename_component(suite "${file}" NAME_WE)
        if(suite STREQUAL "recoverytest")
            podhatch_test("${folder}/${suite}" ownlab "${lab}" with ${ARGN} $<TARGET_FILE:${target}> ${suite})
        else()
            podhatch_test("${folder}/${suite}" ${label} ${ARGN} $<TARGET_FILE:${target}> ${suite})
        endif()
    endforeach()
endfunction()

add_executable(podhatch-tests)
podhatch_target(podhatch-tests support/headless fuzz unit cluster)
target_link_libraries(podhatch-tests PRIVATE podhatch_testing)
target_precompile_headers(podhatch-tests PRIVATE <QtTest> <QtNetwork>)
podhatch_suites(podhatch-tests unit unit)
podhatch_suites(podhatch-tests cluster lab)
podhatch_test(cluster/without-v5 ownlab env LAB_WORKLOADS=off LAB_APISERVER_FLAGS=--feature-gates=TranslateStreamCloseWebsocketRequests=false
    "${lab}" with sh -c "$0 exectest && $0 copytest" $<TARGET_FILE:podhatch-tests>)

add_executable(podhatch-gui-tests)
podhatch_target(podhatch-gui-tests gui)
target_link_libraries(podhatch-gui-tests PRIVATE podhatch_testing podhatch_ui)
target_precompile_headers(podhatch-gui-tests PRIVATE <QtTest> <QtWidgets>)
podhatch_suites(podhatch-gui-tests gui lab xvfb-run --auto-servernum "--server-args=-screen 0 1440x900x24 -noreset")

# Linked with libFuzzer by the preset "fuzz". Elsewhere it is only compiled.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(podhatch-fuzz)
    podhatch_target(podhatch-fuzz fuzz)
    target_link_options(podhatch-fuzz PRIVATE -fsanitize=fuzzer)
else()
    add_library(podhatch-fuzz OBJECT)
endif()
podhatch_target(podhatch-fuzz fuzz/libfuzzer)
target_link_libraries(podhatch-fuzz PRIVATE podhatch_core)

if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
    file(STRINGS races/qtordering.cpp wrapped REGEX "\"_ZN")
    string(REGEX MATCHALL "_ZN[A-Za-z0-9_]+" wrapped "${wrapped}")
    list(TRANSFORM wrapped PREPEND "LINKER:--wrap=")
    add_library(podhatch_races OBJECT races/qtordering.cpp)
    target_link_libraries(podhatch_races PRIVATE Qt6::Core)
    target_compile_options(podhatch_races PRIVATE -fno-sanitize=thread)
    target_sources(podhatch_core PRIVATE $<TARGET_OBJECTS:podhatch_races>)
    target_link_options(podhatch_core INTERFACE ${wrapped})
endif()

# Tests are not worth the time that optimising them takes.
target_compile_options(podhatch_testing PUBLIC $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
