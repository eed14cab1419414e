# Builds app/agent for each processor that containers run on, and embeds it in `target`.
#
# A static program on glibc would be twenty times the size, so the agent has musl for its C library, and takes only
# headers from the C++ one. CMake has one compiler for each build, so each agent is a command of its own.
function(podhatch_embed_agents target)
    set(folder "${PROJECT_SOURCE_DIR}/app/agent")
    set(shared "${PROJECT_SOURCE_DIR}/core/agent/noqt")
    set(work "${CMAKE_CURRENT_BINARY_DIR}/agent-parts")
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${folder}/*.h" "${shared}/*.h")
    list(APPEND headers "${PROJECT_SOURCE_DIR}/core/delta/chunker.h")

    # What every byte passes through is optimised for speed, and the rest for size.
    file(GLOB quick_sources CONFIGURE_DEPENDS "${folder}/sums/*.cpp" "${shared}/*.cpp")
    file(GLOB_RECURSE small_sources CONFIGURE_DEPENDS "${folder}/*.cpp")
    list(REMOVE_ITEM small_sources ${quick_sources})
    set(quick_start "#define XXH_STATIC_LINKING_ONLY\n#define XXH_IMPLEMENTATION\n#include <xxhash.h>\n")
    foreach(unit quick small)
        list(TRANSFORM ${unit}_sources REPLACE "(.+)" "#include \"\\1\"\n" OUTPUT_VARIABLE includes)
        list(JOIN includes "" includes)
        file(CONFIGURE OUTPUT "${work}/${unit}.cpp" CONTENT "${${unit}_start}${includes}")
    endforeach()

    # Their own folder also has glibc's headers.
    foreach(header xxhash.h zstd.h zstd_errors.h)
        find_file(PODHATCH_${header} ${header} REQUIRED)
        configure_file("${PODHATCH_${header}}" "${work}/include/${header}" COPYONLY)
    endforeach()

    # Nothing is linked for a weak symbol. That leaves zstd its fastest strategy and today's format, at a third of its size.
    set(unused "ZSTDv0*" "ZBUFFv0*" "ZSTDMT_*" "ZSTD_compressBlock_bt*" "ZSTD_compressBlock_lazy*" "ZSTD_compressBlock_greedy*"
        "ZSTD_compressBlock_doubleFast*" "ZSTD_dedicatedDictSearch_*" ZSTD_fillDoubleHashTable ZSTD_updateTree ZSTD_row_update
        ZSTD_insertAndFindFirstIndex ZSTD_compressSuperBlock)
    list(TRANSFORM unused PREPEND --weaken-symbol= OUTPUT_VARIABLE trimming)
    # A build for glibc may call these. The plain ones ignore the further argument.
    foreach(function memcpy memmove memset)
        list(APPEND trimming --redefine-sym=__${function}_chk=${function})
    endforeach()

    set(severity WARNING)
    if(PODHATCH_REQUIRE_AGENTS)
        set(severity FATAL_ERROR)
    endif()

    foreach(processor x86_64 aarch64)
        find_program(PODHATCH_${processor}_CXX ${processor}-linux-gnu-g++ NO_CMAKE_FIND_ROOT_PATH)
        find_path(PODHATCH_${processor}_MUSL rcrt1.o PATHS /usr/lib/${processor}-linux-musl NO_DEFAULT_PATH)
        find_path(PODHATCH_${processor}_MUSL_HEADERS stdio.h PATHS /usr/include/${processor}-linux-musl NO_DEFAULT_PATH)
        find_program(PODHATCH_${processor}_OBJCOPY ${processor}-linux-gnu-objcopy NO_CMAKE_FIND_ROOT_PATH)
        find_file(PODHATCH_${processor}_ZSTD libzstd.a PATHS /usr/lib/${processor}-linux-gnu NO_DEFAULT_PATH)
        set(objcopy "${PODHATCH_${processor}_OBJCOPY}")
        set(zstd "${PODHATCH_${processor}_ZSTD}")
        set(compiler "${PODHATCH_${processor}_CXX}")
        set(musl "${PODHATCH_${processor}_MUSL}")
        set(musl_headers "${PODHATCH_${processor}_MUSL_HEADERS}")
        if(NOT compiler OR NOT musl OR NOT musl_headers OR NOT objcopy OR NOT zstd)
            message(${severity} "The agent for ${processor} needs ${processor}-linux-gnu-g++, and musl and libzstd.a for that "
                "processor. Without it, shells on such nodes do not outlive a dropped link, and copies are slower. "
                "On Debian, run: scripts/install-packages @build")
            continue()
        endif()

        # The compiler's own folders of headers, with musl's in the place of glibc's.
        execute_process(COMMAND "${compiler}" -x c++ -E -v /dev/null OUTPUT_QUIET ERROR_VARIABLE said)
        string(REGEX MATCHALL "\n /[^ \n]*/c\\+\\+/[^ \n]*" search "${said}")
        list(TRANSFORM search STRIP)
        execute_process(COMMAND "${compiler}" -print-file-name=include OUTPUT_VARIABLE own OUTPUT_STRIP_TRAILING_WHITESPACE)
        list(APPEND search "${musl_headers}" "${own}" "${work}/include")
        list(TRANSFORM search PREPEND -isystem)
        set(compile "${compiler}" -std=c++20 -Wall -Wextra -Wpedantic $<$<BOOL:${CMAKE_COMPILE_WARNING_AS_ERROR}>:-Werror>
            -fno-exceptions -fno-rtti -fno-threadsafe-statics -fno-asynchronous-unwind-tables -fstack-protector-strong
            -ffunction-sections "-D__GLIBC_PREREQ(major,minor)=0" -nostdinc ${search} "-I${PROJECT_SOURCE_DIR}" -fPIE)

        set(part "${work}/${processor}")
        add_custom_command(OUTPUT "${part}-zstd.a" DEPENDS "${zstd}" COMMENT "Trimming zstd for ${processor}"
            COMMAND "${objcopy}" --wildcard ${trimming} --remove-section=.eh_frame "${zstd}" "${part}-zstd.a" VERBATIM)
        add_custom_command(OUTPUT "${part}-quick.o" DEPENDS ${quick_sources} ${headers} "${work}/quick.cpp"
            COMMENT "Building the agent's checksums for ${processor}"
            COMMAND ${compile} -O2 -c "${work}/quick.cpp" -o "${part}-quick.o" COMMAND_EXPAND_LISTS VERBATIM)

        set(program "${CMAKE_CURRENT_BINARY_DIR}/agent/${processor}")
        file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/agent")
        add_custom_command(OUTPUT "${program}" COMMENT "Building the agent for ${processor}"
            DEPENDS ${small_sources} ${headers} "${work}/small.cpp" "${part}-quick.o" "${part}-zstd.a"
            COMMAND ${compile} -Os -static-pie -nostdlib -s -Wl,--gc-sections,-z,noseparate-code
                "${musl}/rcrt1.o" "${musl}/crti.o" "${work}/small.cpp" "${part}-quick.o" "${part}-zstd.a"
                -Wl,--start-group "${musl}/libc.a" -lgcc -Wl,--end-group "${musl}/crtn.o" -o "${program}"
            COMMAND_EXPAND_LISTS VERBATIM)
        list(APPEND programs "${program}")
    endforeach()
    if(programs)
        qt_add_resources(${target} agents PREFIX / BASE "${CMAKE_CURRENT_BINARY_DIR}" FILES ${programs})
    endif()
endfunction()
