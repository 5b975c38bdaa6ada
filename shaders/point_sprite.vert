// Draws a particle as a point: a round sprite with point_sprite.frag, or one texel with
// point_texel.frag.

uniform float point_size;
uniform vec2 guard_band_scale;  // `viewport` as a fraction of the larger one that GL has.
uniform float min_heat;  // Colder particles are drawn with this heat.

flat out vec3 sprite;  // Centre in pixels in xy, and heat in z.

// Particles below this heat are culled: they are invisible, but have the same fill cost.
const float visible_heat = 0.03;

void main() {
    vec3 projected = project_particle(load_particle(gl_VertexID), get_rewound_position());
    float heat = max(projected.z, min_heat);
    sprite = vec3(viewport.xy + (0.5 + 0.5 * projected.xy) * viewport.zw, heat);
    // Culled and distant points go to the guard band, where the scissor test rejects them.
    vec2 position = heat > visible_heat ? projected.xy * guard_band_scale : vec2(1.0);
    gl_Position = vec4(clamp(position, -0.99999, 0.99999), min(heat, 1.0) - 0.5, 1.0);
    gl_PointSize = point_size;
}
