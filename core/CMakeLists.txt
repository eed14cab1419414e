add_library(podhatch_core STATIC)
podhatch_target(podhatch_core base platform platform/fuse platform/process threads config route hops hops/programs transport auth cluster kinds kinds/page kinds/builtin resources usage
    operations rollout maintenance helm problems problems/checks exec lease agent agent/noqt shell terminal logs forward lending
    delta files agentfiles containerfiles leasedfiles transfer transfer/legs transfer/sync filetools mount doctor workspace)
target_sources(podhatch_core PRIVATE platform/noqt/passdescriptor.cpp)
target_link_libraries(podhatch_core
    PUBLIC Qt6::Core Qt6::Network
    PRIVATE Qt6::WebSockets Qt6Keychain::Qt6Keychain simdjson::simdjson LibArchive::LibArchive OpenSSL::Crypto ZLIB::ZLIB
            ${Gssapi_FILES} PkgConfig::YamlCpp PkgConfig::VTerm PkgConfig::XxHash PkgConfig::Zstd ${CMAKE_DL_LIBS})
target_compile_options(podhatch_core PRIVATE ${Gssapi_CFLAGS} ${Fuse_CFLAGS})
file(GLOB scripts CONFIGURE_DEPENDS ../resources/container/*.sh ../resources/pac/*.js)
qt_add_resources(podhatch_core container PREFIX / BASE ../resources FILES ${scripts})
podhatch_embed_agents(podhatch_core)
# For the support report.
file(CONFIGURE OUTPUT libraries.txt CONTENT "yaml-cpp ${YamlCpp_VERSION}, simdjson ${simdjson_VERSION}, libvterm ${VTerm_VERSION}, \
QtKeychain ${Qt6Keychain_VERSION}, Kerberos ${Gssapi_VERSION}, JavaScriptCore ${JavaScriptCore_VERSION}")
qt_add_resources(podhatch_core libraries PREFIX / BASE "${CMAKE_CURRENT_BINARY_DIR}" FILES "${CMAKE_CURRENT_BINARY_DIR}/libraries.txt")
target_precompile_headers(podhatch_core PRIVATE <QtCore> <QtNetwork>)
