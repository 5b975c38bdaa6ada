# Games build these two with their own compilers, which may be old.
block(SCOPE_FOR VARIABLES)
    set(CMAKE_CXX_STANDARD 17)
    add_subdirectory(pacing)
    if(PACEFIRE_PRESENTER OR PACEFIRE_DISPLAY OR PACEFIRE_LAB)
        add_subdirectory(display)
    endif()
endblock()

if(PACEFIRE_LAB)
    # A directory may use only those before it.
    foreach(directory fire base settings measure loop capture tune lanes lessons session gfx ui app)
        add_subdirectory(${directory})
    endforeach()
    if(BUILD_TESTING)
        add_subdirectory(example)
    endif()
endif()
