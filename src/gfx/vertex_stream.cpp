#include "gfx/vertex_stream.hpp"

#include <algorithm>
#include <cstring>

#include "gfx/validation.hpp"

namespace gfx {
namespace {

constexpr GLsizeiptr attribute_size = sizeof(std::uint32_t);
constexpr GLbitfield unsynchronised_write = GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT;

GLsizeiptr get_attribute_array_size(const fire::ParticleSystem& particles) {
    return attribute_size * particles.get_settings().particle_count;
}

}  // namespace

void VertexStream::bind_buffer() const noexcept {
    glBindBuffer(GL_ARRAY_BUFFER, slots_.front().buffer.get_name());
}

void VertexStream::record_time(fire::Pass pass) noexcept {
    const Clock::time_point start_time = std::exchange(pass_start_time_, Clock::now());
    totals_.add_time(
        pass, std::chrono::duration<double, std::milli>{pass_start_time_ - start_time}.count());
}

// Takes the newest idle buffer, whose velocities are the least outdated. If the GPU is reading all
// of them, the oldest is orphaned, and the driver gives it new storage.
void VertexStream::acquire_slot(const fire::ParticleSystem& particles) noexcept {
    slots_.front().fence.reset(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
    const auto idle_slot = std::find_if(slots_.begin() + 1, slots_.end(), [](const Slot& slot) {
        if (!slot.fence) return true;
        GLint status = GL_UNSIGNALED;
        glGetSynciv(slot.fence.get(), GL_SYNC_STATUS, 1, nullptr, &status);
        return status == GL_SIGNALED;
    });
    const bool is_idle = idle_slot != slots_.end();
    const auto selected = is_idle ? idle_slot : idle_slot - 1;
    std::rotate(slots_.begin(), selected, selected + 1);

    Slot& slot = slots_.front();
    slot.fence.reset();
    bind_buffer();
    if (is_idle && particles.is_compatible_with(slot.settings) &&
        slot.time_s <= particles.get_time_s())
        return;
    glBufferData(GL_ARRAY_BUFFER, 2 * get_attribute_array_size(particles), nullptr, GL_STREAM_DRAW);
    slot.settings.particle_count = 0;
}

fire::StepOptions VertexStream::begin_steps(const fire::ParticleSystem& particles) noexcept {
    pass_start_time_ = Clock::now();
    acquire_slot(particles);
    void* const memory = glMapBufferRange(GL_ARRAY_BUFFER, 0, get_attribute_array_size(particles),
                                          unsynchronised_write | GL_MAP_INVALIDATE_RANGE_BIT);
    is_mapped_ = memory != nullptr;
    record_time(fire::Pass::upload);
    const std::size_t count = is_mapped_ ? particles.get_settings().particle_count : 0;
    return {{static_cast<std::uint32_t*>(memory), count}, thread_pool_};
}

bool VertexStream::upload_velocities(const fire::ParticleSystem& particles) noexcept {
    const GLsizeiptr array_size = get_attribute_array_size(particles);
    auto* const velocities = static_cast<float*>(glMapBufferRange(
        GL_ARRAY_BUFFER, array_size, array_size, unsynchronised_write | GL_MAP_FLUSH_EXPLICIT_BIT));
    if (velocities == nullptr) return false;
    const auto upload_range = [&](fire::IndexRange range) {
        if (range.count == 0) return;
        const GLsizeiptr size = attribute_size * range.count;
        std::memcpy(velocities + range.first, &particles.get_launch_velocities()[range.first],
                    size);
        glFlushMappedBufferRange(GL_ARRAY_BUFFER, attribute_size * range.first, size);
        totals_.uploaded_byte_count += static_cast<double>(size);
    };
    const Slot& slot = slots_.front();
    if (slot.settings.particle_count == 0) {
        upload_range({0, particles.get_settings().particle_count});
    } else {
        for (int group = 0; group < fire::group_count; ++group)
            std::ranges::for_each(particles.find_respawned_ranges(group, slot.time_s),
                                  upload_range);
    }
    return glUnmapBuffer(GL_ARRAY_BUFFER) == GL_TRUE;
}

// Unmapping fails if the contents were lost, as on a change of video mode. The slot is then marked
// as undefined, so that synchronise() uploads again.
void VertexStream::end_steps(const fire::ParticleSystem& particles) noexcept {
    record_time(fire::Pass::update);
    const bool is_valid = std::exchange(is_mapped_, false) &&
                          glUnmapBuffer(GL_ARRAY_BUFFER) == GL_TRUE && upload_velocities(particles);
    slots_.front().settings =
        is_valid ? particles.get_settings() : fire::ParticleSettings{.particle_count = 0};
    slots_.front().time_s = particles.get_time_s();
    totals_.uploaded_byte_count += static_cast<double>(get_attribute_array_size(particles));
    assert_gl_state("the particle upload");
    record_time(fire::Pass::upload);
}

void VertexStream::synchronise(const fire::ParticleSystem& particles) noexcept {
    const Slot& current = slots_.front();
    if (particles.is_compatible_with(current.settings) && current.time_s == particles.get_time_s())
        return;
    const fire::StepOptions options = begin_steps(particles);
    if (is_mapped_) particles.pack_positions(options.packed_positions);
    record_time(fire::Pass::upload);
    end_steps(particles);
}

fire::PassTotals VertexStream::end_frame() noexcept {
    totals_.cpu_frame_count = 1;
    return std::exchange(totals_, {});
}

}  // namespace gfx
