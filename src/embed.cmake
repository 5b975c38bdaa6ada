# pacefire_embed(TARGET STEM NAME=FILE...) gives TARGET a header STEM.hpp that declares each
# file's bytes as `std::string_view embedded::NAME`. Editing a file embeds it again.
# `embedded::STEM` has them all, in order.
function(pacefire_embed target stem)
    set(declarations "")
    set(definitions "")
    set(names "")
    foreach(pair IN LISTS ARGN)
        string(REGEX MATCH "^([a-z_0-9]+)=(.*)$" pair "${pair}")
        set(name ${CMAKE_MATCH_1})
        set(path "${CMAKE_MATCH_2}")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
        file(READ "${path}" hex HEX)
        string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
        string(APPEND declarations "extern const std::string_view ${name};\n")
        string(APPEND definitions "static const unsigned char ${name}_bytes[] = {${bytes}};\n"
            "const std::string_view ${name}{reinterpret_cast<const char*>(${name}_bytes), "
            "sizeof ${name}_bytes};\n")
        string(APPEND names "${name}, ")
    endforeach()
    string(APPEND declarations "extern const std::span<const std::string_view> ${stem};\n")
    string(APPEND definitions "static const std::string_view all[] = {${names}};\n"
        "const std::span<const std::string_view> ${stem}{all};\n")
    set(output_directory ${CMAKE_CURRENT_BINARY_DIR}/embedded)
    file(CONFIGURE OUTPUT ${output_directory}/${stem}.hpp @ONLY CONTENT
        "#pragma once\n#include <span>\n#include <string_view>\nnamespace embedded {\n@declarations@}\n")
    file(CONFIGURE OUTPUT ${output_directory}/${stem}.cpp @ONLY CONTENT
        "#include \"@stem@.hpp\"\nnamespace embedded {\n@definitions@}\n")
    target_sources(${target} PRIVATE ${output_directory}/${stem}.cpp)
    target_include_directories(${target} SYSTEM PRIVATE ${output_directory})
endfunction()
