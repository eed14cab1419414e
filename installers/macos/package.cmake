# Not yet built or tested: see docs/installing.md.
set(CPACK_GENERATOR DragNDrop)
set(CPACK_DMG_VOLUME_NAME "Podhatch ${PROJECT_VERSION}")
set(CPACK_DMG_FORMAT ULFO)
set(CPACK_DMG_SLA_USE_RESOURCE_FILE_LICENSE OFF)

install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION podhatch.app/Contents/Resources)
