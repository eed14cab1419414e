find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Without this sloppiness ccache will not cache what uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env CCACHE_SLOPPINESS=pch_defines,time_macros "${CCACHE}")
endif()

# moc would read Qt's headers anew for each of ours, which takes most of its time, and it needs nothing from them.
if(UNIX)
    get_target_property(real_moc Qt6::moc LOCATION)
    set(PODHATCH_MOC "${PROJECT_BINARY_DIR}/quick-moc")
    file(CONFIGURE OUTPUT "${PODHATCH_MOC}" @ONLY CONTENT "#!/bin/sh
for word; do shift; case $word in -I/usr/include* | -I/usr/lib*) ;; *) set -- \"$@\" \"$word\" ;; esac; done
exec '${real_moc}' \"$@\"
")
    file(CHMOD "${PODHATCH_MOC}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endif()

# Each unit instantiates Qt's templates anew. So larger ones make a whole build quicker, and a small change slower.
set(PODHATCH_FOLDERS_PER_UNIT 1 CACHE STRING "How many folders a unity build compiles as one file")

# Gives a target the project's warnings and definitions, and every C++ file in
# the named folders. A new file therefore needs no change here.
function(podhatch_target target)
    set(count 0)
    foreach(folder IN LISTS ARGN)
        file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.h")
        target_sources(${target} PRIVATE ${sources})
        math(EXPR place "${count} % ${PODHATCH_FOLDERS_PER_UNIT}")
        math(EXPR count "${count} + 1")
        if(place EQUAL 0)
            string(MAKE_C_IDENTIFIER "${folder}" group)
        endif()
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP "${group}")
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP AUTOMOC_EXECUTABLE "${PODHATCH_MOC}")
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
    target_compile_definitions(${target} PRIVATE PODHATCH_VERSION="${PROJECT_VERSION}" QT_NO_FOREACH QT_NO_URL_CAST_FROM_STRING)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
        # GCC raises this one falsely on std::variant, which Result is.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
    endif()
endfunction()
