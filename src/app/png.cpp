#include "app/png.hpp"

#include <png.h>

namespace app {

void write_png(base::OutputFile& file, const gfx::Image& image) {
    png_image header{};
    header.version = PNG_IMAGE_VERSION;
    header.width = image.size.x;
    header.height = image.size.y;
    header.format = PNG_FORMAT_RGB;
    header.flags = PNG_IMAGE_FLAG_FAST;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&header, bytes.data(), &size, 0, image.rgb.data(), 0, nullptr) ==
        0) {
        throw base::make_file_error(file.get_path(), static_cast<const char*>(header.message));
    }
    file.write({bytes.data(), size});
    file.commit();
}

}  // namespace app
