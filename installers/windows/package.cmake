# Not yet built or tested: see docs/installing.md.
set(CPACK_GENERATOR NSIS)
set(CPACK_PACKAGE_INSTALL_DIRECTORY Podhatch)
set(CPACK_PACKAGE_EXECUTABLES podhatch Podhatch)
set(CPACK_NSIS_INSTALLED_ICON_NAME [[bin\podhatch.exe]])
set(CPACK_NSIS_ENABLE_UNINSTALL_BEFORE_INSTALL ON)
set(CPACK_NSIS_MANIFEST_DPI_AWARE ON)
set(CPACK_NSIS_MODIFY_PATH ON) # For podhatch-cli.

install(FILES $<TARGET_RUNTIME_DLLS:podhatch> TYPE BIN)
include(InstallRequiredSystemLibraries)
