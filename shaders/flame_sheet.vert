#version 330 core
// A grid of tiles for each sheet, in an atlas that stacks the sheets vertically. A tile with no heat
// nearby is culled here, so that flame_sheet.frag takes its derivatives in uniform control flow.

uniform sampler2D glow_terms;
uniform float min_nearby_heat;
uniform ivec2 sheet_size;  // In texels.
uniform int first_column;  // In texels.
uniform int sheet_count;
uniform int tile_size;
uniform int tiles_per_row;
uniform vec4 view;  // World to clip space: scale in xy, offset in zw.

out vec2 point;  // In world units.
flat out float sheet;

vec2 get_corner_uv(ivec2 corner) {
    return vec2(min(corner * tile_size + ivec2(first_column, 0), sheet_size)) / vec2(sheet_size);
}

void main() {
    int tile_index = gl_VertexID / 6;
    ivec2 tile = ivec2(tile_index % tiles_per_row, tile_index / tiles_per_row);
    float nearby_heat = 0.0;
    for (int corner = 0; corner < 4; ++corner) {
        vec2 corner_uv = get_corner_uv(tile + ivec2(corner & 1, corner >> 1));
        nearby_heat = max(nearby_heat, textureLod(glow_terms, corner_uv, 0.0).b);
    }
    // The two triangles have the corners 0, 1, 2 and 1, 2, 3. In a culled tile they have no area.
    int vertex = gl_VertexID - 6 * tile_index;
    int corner = nearby_heat < min_nearby_heat ? 0 : vertex < 3 ? vertex : vertex - 2;
    vec2 uv = get_corner_uv(tile + ivec2(corner & 1, corner >> 1));
    point = (2.0 * uv - 1.0 - view.zw) / view.xy;
    sheet = float(gl_InstanceID);
    gl_Position = vec4(2.0 * vec2(uv.x, (sheet + uv.y) / float(sheet_count)) - 1.0, 0.0, 1.0);
}
