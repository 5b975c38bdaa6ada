# The link and install rules that the libraries share.

# A C program's linker does not bring the C++ runtime that a static library needs. Adds it to the
# installed `target`, and sets `output_variable` to its libraries.
function(pacefire_link_cxx_runtime target output_variable)
    set(runtime "")
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "STATIC_LIBRARY" AND NOT MSVC)
        set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
        list(FILTER runtime INCLUDE REGEX "^(stdc[+][+]|c[+][+]|m)$")
        target_link_libraries(${target} INTERFACE "$<INSTALL_INTERFACE:$<$<LINK_LANGUAGE:C>:${runtime}>>")
    endif()
    set(${output_variable} ${runtime} PARENT_SCOPE)
endfunction()

# Installs `target`, its CMake export and its pkg-config file. LIBRARIES are names or full paths.
function(pacefire_install_library target)
    cmake_parse_arguments(PARSE_ARGV 1 library "" "PKG_CONFIG_NAME;DESCRIPTION" "REQUIRES;LIBRARIES")
    install(TARGETS ${target} EXPORT ${target})
    install(EXPORT ${target} NAMESPACE pacefire:: DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/pacefire)

    # Relative to the file itself, so that the prefix can be chosen when installing.
    file(RELATIVE_PATH headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    list(TRANSFORM library_LIBRARIES PREPEND -l REGEX "^[^/]+$")
    list(JOIN library_LIBRARIES " " libraries)
    list(JOIN library_REQUIRES " " requires)
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/pacefire.pc.in ${library_PKG_CONFIG_NAME}.pc @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${library_PKG_CONFIG_NAME}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
