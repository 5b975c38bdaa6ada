// The flame's sheets, from the interpolated fields that flame_sheet.frag wrote. As with a signed
// distance field, their edges stay sharp at any magnification.

uniform sampler2D glow_terms;
uniform sampler2D sheet_atlas;
uniform float min_nearby_heat;
uniform float half_texel;  // In one sheet's vertical texture coordinate.
uniform int sheet_count;

float compute_radiance() {
    vec4 terms = textureLod(glow_terms, uv, 0.0);
    float row = clamp(uv.y, half_texel, 1.0 - half_texel);
    float light = 0.0;
    int visible_sheet_count = terms.b < min_nearby_heat ? 0 : sheet_count;
    for (int sheet = 0; sheet < visible_sheet_count; ++sheet) {
        vec4 fields =
            textureLod(sheet_atlas, vec2(uv.x, (float(sheet) + row) / float(sheet_count)), 0.0);
        float edge = smoothstep(0.0, 2.4 * fields.y + fields.z + 0.02, fields.x);
        float thickness =
            0.09 + exp(-1.7 * max(fields.x, 0.0)) + 0.7 * exp(-9.0 * max(fields.x, fields.y));
        light += edge * thickness * fields.w;
    }
    return 0.8 * light + terms.g;
}
