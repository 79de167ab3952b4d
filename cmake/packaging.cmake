# What is installed beside the libraries, and how it is packed.
include(CMakePackageConfigHelpers)

install(TARGETS duckchess)
get_property(parts GLOBAL PROPERTY DUCKCHESS_OWN_PARTS)
# An installation has no sources from which to make a copy when it is first wanted.
add_custom_target(duckchess-installed-copies ALL COMMAND duckchess::copy add "${parts}" duckchess plain unoptimised VERBATIM)
add_dependencies(duckchess-installed-copies duckchess-engine)
install(DIRECTORY "${parts}/" DESTINATION "${CMAKE_INSTALL_LIBEXECDIR}/duckchess" USE_SOURCE_PERMISSIONS)
install(DIRECTORY corpus "${PROJECT_BINARY_DIR}/${data_dir}/suite" DESTINATION "${data_dir}")
install(FILES "${PROJECT_BINARY_DIR}/${data_dir}/suite.size" DESTINATION "${data_dir}")
install(FILES CHANGELOG.md README.md README.zh-CN.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS)
install(DIRECTORY scripts/ DESTINATION "${data_dir}/tools" FILES_MATCHING PATTERN "*.py" PATTERN __pycache__ EXCLUDE)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/duckchess")
install(EXPORT duckchess-targets NAMESPACE duckchess:: DESTINATION "${package_dir}")
if(TARGET duckchess::props)
  install(EXPORT duckchess-props NAMESPACE duckchess:: DESTINATION "${package_dir}")
endif()
configure_package_config_file(cmake/duckchess-config.cmake.in package/duckchess-config.cmake
                              INSTALL_DESTINATION "${package_dir}" PATH_VARS data_dir CMAKE_INSTALL_BINDIR CMAKE_INSTALL_LIBEXECDIR)
write_basic_package_version_file(package/duckchess-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/package/duckchess-config.cmake"
              "${PROJECT_BINARY_DIR}/package/duckchess-config-version.cmake" cmake/commit.cmake cmake/copies.cmake
              cmake/harness.cmake cmake/launcher.cpp.in cmake/link_dynamically.sh cmake/record_link.sh cmake/settings.cpp.in
              cmake/tool.in cmake/tools.cmake
        DESTINATION "${package_dir}")

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "duckchess maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS binutils)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-19, libclang-rt-19-dev, libfmt-dev, libgtest-dev, librapidcheck-dev")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Finds the bugs in a Duck Chess program, shrinks each to a few moves, and explains it.")
include(CPack)
