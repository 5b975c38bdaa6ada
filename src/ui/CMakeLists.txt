file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(pacefire_ui STATIC ${sources})
target_link_libraries(pacefire_ui PUBLIC pacefire_session third_party::imgui)

pacefire_embed(pacefire_ui embedded_fonts
    regular_font=${PACEFIRE_FONT_REGULAR}
    bold_font=${PACEFIRE_FONT_BOLD}
    code_font=${PACEFIRE_FONT_CODE})
