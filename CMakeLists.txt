cmake_minimum_required(VERSION 3.25)
project(Podhatch VERSION 0.1.0 DESCRIPTION "A desktop console for Kubernetes pods" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_AUTOMOC ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
# To have room for changing a program's library path when it is installed, CMake would add an empty entry. The loader
# takes that for the current folder.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(BUILD_TESTING "Build the tests" OFF)
option(PODHATCH_REQUIRE_AGENTS "Fail if the agent cannot be built for every processor" OFF)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network WebSockets Widgets Svg)
find_package(Qt6Keychain REQUIRED)
find_package(simdjson REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(LibArchive REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(YamlCpp REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(JavaScriptCore REQUIRED IMPORTED_TARGET javascriptcoregtk-4.1)
find_package(Threads REQUIRED)
# As an imported target, its flags change places after CMake's first run, and all of core is compiled again.
pkg_check_modules(Gssapi REQUIRED krb5-gssapi)
# Debian gives a link in a folder of its own, which would end up in the programs' library path.
foreach(library IN LISTS Gssapi_LINK_LIBRARIES)
    file(REAL_PATH "${library}" library)
    list(APPEND Gssapi_FILES "${library}")
endforeach()
pkg_check_modules(VTerm REQUIRED IMPORTED_TARGET vterm)
pkg_check_modules(XxHash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(Fuse REQUIRED fuse3) # Only its headers: the library is loaded when it is needed.

include(GNUInstallDirs)
include(cmake/Podhatch.cmake)
include(cmake/Agent.cmake)

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(installers)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
