// Writes the output of "Copy as C++" for the given settings, so that the build can compile it.
//     write_snippet KEY=VALUE,... FILE
#include "settings/lane_spec.hpp"
#include "settings/snippets.hpp"

int main(int argc, char** argv) try {
    const std::vector<std::string> arguments{argv + 1, argv + argc};
    settings::Settings settings;
    settings::assign_values(arguments.at(0), settings);
    base::OutputFile file{arguments.at(1)};
    file.write(settings::to_cpp(settings.pacing, settings.vsync, 60));
    file.commit();
} catch (const std::exception& error) {
    std::fprintf(stderr, "write_snippet: %s\n", error.what());
    return 1;
}
