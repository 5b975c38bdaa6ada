#pragma once

#include <vector>

#include "fire/scene.hpp"

namespace support {

inline std::vector<fire::Scene> get_all_scenes() {
    std::vector<fire::Scene> scenes;
    scenes.reserve(fire::scenes.size());
    for (const fire::SceneDescriptor& descriptor : fire::scenes) scenes.push_back(descriptor.value);
    return scenes;
}

}  // namespace support
