#pragma once

#include <imgui_internal.h>

#include "ui/interface.hpp"

namespace support {

// The UI without a window or OpenGL.
class HeadlessInterface {
public:
    HeadlessInterface() {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().DeltaTime = 1.0F / 60;
        ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
#if IMGUI_VERSION_NUM >= 19200
        ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#endif
    }
    HeadlessInterface(const HeadlessInterface&) = delete;
    HeadlessInterface& operator=(const HeadlessInterface&) = delete;
    ~HeadlessInterface() { ImGui::DestroyContext(); }

    // Draws through `canvas` if it is not null.
    ui::Output build_frame(const session::Session& session, ImVec2 size = {1280, 720},
                           ui::Canvas* canvas = nullptr) {
        ImGui::GetIO().DisplaySize = size;
        interface_.prepare(session, size, 1);
        ImGui::NewFrame();
        ui::Output output =
            interface_.build(session, renderer_info, canvas != nullptr ? *canvas : get_canvas());
        ImGui::Render();
        return output;
    }

    ui::Canvas& get_canvas() { return interface_.get_canvas(); }
    const ui::UiState& get_state() const { return interface_.get_state(); }

    // The centre of the panel control with the ImGui ID path `labels`, found by scanning with the
    // mouse.
    ImVec2 locate_control(const session::Session& session, const std::vector<std::string>& labels) {
        build_frame(session);
        const ImRect panel = ImGui::FindWindowByName("panel")->Rect();
        ImGuiID target_id = ImGui::FindWindowByName("panel")->ID;
        for (const std::string& label : labels) target_id = ImHashStr(label.c_str(), 0, target_id);
        constexpr int step = 12;
        ImRect found{FLT_MAX, FLT_MAX, -FLT_MAX, -FLT_MAX};
        for (int y = 0; y < static_cast<int>(panel.Max.y) && found.IsInverted(); y += step) {
            for (int x = 0; x < static_cast<int>(panel.Max.x); x += step) {
                const ImVec2 point{static_cast<float>(x), static_cast<float>(y)};
                ImGui::GetIO().MousePos = point;
                build_frame(session);
                if (ImGui::GetHoveredID() == target_id) found.Add(point);
            }
        }
        if (found.IsInverted())
            throw std::runtime_error{"the panel has no control labelled " + labels.back()};
        return found.GetCenter();
    }

    ui::RendererInfo renderer_info;

private:
    ui::Interface interface_;
};

}  // namespace support
