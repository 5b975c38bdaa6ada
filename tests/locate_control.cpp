// Prints the position of a control in the default window, for tests that click on the real window.
//     locate_control limiter delay
#include "support/fake_window.hpp"
#include "support/headless_interface.hpp"

int main(int argc, char** argv) try {
    const support::FakeWindow window;
    const ImVec2 point =
        support::HeadlessInterface{}.locate_control(window.session, {argv + 1, argv + argc});
    fmt::print("{:.0f} {:.0f}\n", point.x, point.y);
} catch (const std::exception& error) {
    std::fprintf(stderr, "locate_control: %s\n", error.what());
    return 1;
}
