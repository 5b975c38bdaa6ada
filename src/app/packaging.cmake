# Install rules for the program, and CPack's .deb, .tar.gz and Windows zip.
if(WIN32)
    set(program_dir .)
    set(docs_dir .)
    set(CPACK_GENERATOR ZIP)
    set(CPACK_SYSTEM_NAME win64)
else()
    set(program_dir ${CMAKE_INSTALL_BINDIR})
    set(docs_dir ${CMAKE_INSTALL_DOCDIR})
    set(CPACK_GENERATOR TGZ)
    if(EXISTS /etc/debian_version)
        list(APPEND CPACK_GENERATOR DEB)
        # The compiler may be newer than the system's C++ runtime, which dpkg-shlibdeps would not
        # notice. Hiding our copy keeps the GL driver on its own.
        target_link_options(pacefire PRIVATE
            "$<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-static-libstdc++;LINKER:--exclude-libs,libstdc++.a>")
    endif()
    install(FILES resources/pacefire.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES resources/pacefire.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

# Libraries from a conda environment must still be found after installing.
set_target_properties(pacefire PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS pacefire DESTINATION ${program_dir})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/README.md
    ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/third_party/NOTICES.md DESTINATION ${docs_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${docs_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/src/example DESTINATION ${docs_dir})
include(${PROJECT_SOURCE_DIR}/third_party/licences.cmake)
pacefire_install_licences(${docs_dir}/licences)

set(CPACK_PACKAGE_CONTACT "The pacefire authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libgl1) # GLFW loads it at run time.
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Tune a frame limiter live on a particle fire, compare limiters side by side, and teach from it.")
include(CPack)
