# Builds app/agent for each processor that containers run on, and embeds it in `target`.
#
# A static program on glibc would be twenty times the size, so the agent has musl for its C library, and takes only
# headers from the C++ one. CMake has one compiler for each build, so each agent is a command of its own.
function(podhatch_embed_agents target)
    set(folder "${PROJECT_SOURCE_DIR}/app/agent")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${folder}/*.h" "${PROJECT_SOURCE_DIR}/core/agent/noqt/*.h")
    list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\"\n" OUTPUT_VARIABLE includes)
    list(JOIN includes "" includes)
    file(CONFIGURE OUTPUT agent/whole.cpp CONTENT "${includes}")

    set(severity WARNING)
    if(PODHATCH_REQUIRE_AGENTS)
        set(severity FATAL_ERROR)
    endif()

    foreach(processor x86_64 aarch64)
        find_program(PODHATCH_${processor}_CXX ${processor}-linux-gnu-g++ NO_CMAKE_FIND_ROOT_PATH)
        find_path(PODHATCH_${processor}_MUSL rcrt1.o PATHS /usr/lib/${processor}-linux-musl NO_DEFAULT_PATH)
        find_path(PODHATCH_${processor}_MUSL_HEADERS stdio.h PATHS /usr/include/${processor}-linux-musl NO_DEFAULT_PATH)
        set(compiler "${PODHATCH_${processor}_CXX}")
        set(musl "${PODHATCH_${processor}_MUSL}")
        set(musl_headers "${PODHATCH_${processor}_MUSL_HEADERS}")
        if(NOT compiler OR NOT musl OR NOT musl_headers)
            message(${severity} "The agent for ${processor} needs ${processor}-linux-gnu-g++ and musl for that processor. "
                "Without it, shells on such nodes do not outlive a dropped link. On Debian, run: scripts/install-packages @build")
            continue()
        endif()

        # The compiler's own folders of headers, with musl's in the place of glibc's.
        execute_process(COMMAND "${compiler}" -x c++ -E -v /dev/null OUTPUT_QUIET ERROR_VARIABLE said)
        string(REGEX MATCHALL "\n /[^ \n]*/c\\+\\+/[^ \n]*" search "${said}")
        list(TRANSFORM search STRIP)
        execute_process(COMMAND "${compiler}" -print-file-name=include OUTPUT_VARIABLE own OUTPUT_STRIP_TRAILING_WHITESPACE)
        list(APPEND search "${musl_headers}" "${own}")
        list(TRANSFORM search PREPEND -isystem)

        set(program "${CMAKE_CURRENT_BINARY_DIR}/agent/${processor}")
        add_custom_command(OUTPUT "${program}" DEPENDS ${sources} ${headers} COMMENT "Building the agent for ${processor}"
            COMMAND "${compiler}" -std=c++20 -Os -Wall -Wextra -Wpedantic $<$<BOOL:${CMAKE_COMPILE_WARNING_AS_ERROR}>:-Werror>
                -fno-exceptions -fno-rtti -fno-asynchronous-unwind-tables -fstack-protector-strong -ffunction-sections
                "-D__GLIBC_PREREQ(major,minor)=0" -nostdinc ${search} "-I${PROJECT_SOURCE_DIR}"
                -fPIE -static-pie -nostdlib -s -Wl,--gc-sections,-z,noseparate-code
                "${musl}/rcrt1.o" "${musl}/crti.o" "${CMAKE_CURRENT_BINARY_DIR}/agent/whole.cpp"
                -Wl,--start-group "${musl}/libc.a" -lgcc -Wl,--end-group "${musl}/crtn.o" -o "${program}"
            COMMAND_EXPAND_LISTS VERBATIM)
        list(APPEND programs "${program}")
    endforeach()
    if(programs)
        qt_add_resources(${target} agents PREFIX / BASE "${CMAKE_CURRENT_BINARY_DIR}" FILES ${programs})
    endif()
endfunction()
