include(${CMAKE_CURRENT_LIST_DIR}/pacefire_pacing.cmake)

# Only a game that asks for this component needs GLFW.
if("display" IN_LIST pacefire_FIND_COMPONENTS)
    include(CMakeFindDependencyMacro)
    if(NOT TARGET glfw)
        find_dependency(glfw3 3.3 CONFIG)
    endif()
    include(${CMAKE_CURRENT_LIST_DIR}/pacefire_display.cmake OPTIONAL RESULT_VARIABLE pacefire_display_FOUND)
    if(NOT pacefire_display_FOUND AND pacefire_FIND_REQUIRED_display)
        set(pacefire_FOUND FALSE)
        set(pacefire_NOT_FOUND_MESSAGE "This pacefire was installed without -DPACEFIRE_DISPLAY=ON.")
    endif()
endif()
