// CPU time to build the panel and each graph at 1280x720, with short and full histories.
#include "support/fake_window.hpp"
#include "support/headless_interface.hpp"

int main() try {
    using namespace support;
    constexpr int repeat_count = 500;
    HeadlessInterface interface;
    const auto clock = pacing::make_system_clock();
    for (const auto& [spec, duration] : {std::pair{"fps=60", 5s},
                                         {"fps=60,graph-seconds=120", 600s},
                                         {"fps=10000,graph-seconds=8", 200s},
                                         {"fps=10000,graph-seconds=120", 200s}}) {
        FakeWindow window{spec};
        window.change_settings("wait-at=start");
        window.get_draw_time = make_uniform_sampler(10us, 80us);
        window.run_for(duration);
        fmt::print("{:<30}{:>8} frames:", spec,
                   window.get_measurements().statistics.get_frame_count());
        const settings::SettingDescriptor& graph =
            settings::get_setting(settings::SettingId::graph);
        for (const std::string_view view : settings::get_choices(graph)) {
            window.change_settings(fmt::format("graph={}", view));
            interface.build_frame(window.session);
            const Time start = clock->now();
            for (int repeat = 0; repeat < repeat_count; ++repeat)
                interface.build_frame(window.session);
            fmt::print("  {} {:.3f} ms", view, pacing::to_ms(clock->now() - start) / repeat_count);
        }
        fmt::print("\n");
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "interface_bench: %s\n", error.what());
    return 1;
}
