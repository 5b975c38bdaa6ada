// The flame scene: turbulence, flame shape and embers. The constants were tuned visually.

const int ember_group = 7;
const float ignition_s = 0.18;
const float fade_out_fraction = 0.71;
const float ember_drift = 0.5;  // Horizontal, in world units per second squared.
const float ember_glow = 0.1;  // An ember's contribution to the trail.

// The displacement of one travelling shear wave.
vec2 compute_eddy(vec2 p, vec2 amplitude, vec2 wave_vector, float phase) {
    return amplitude * sin(dot(wave_vector, p) - phase);
}

// Four octaves. Each has about half the wavelength of the previous one, in another direction.
vec2 apply_turbulence(vec2 p, vec4 phases) {
    // The amplitude increases with height above the emitter.
    float strength = min(0.1 + 1.5 * p.y, 1.35);
    p += strength * compute_eddy(p, vec2(0.100, 0.0), vec2(1.9, 3.6), phases.x);
    p += strength * compute_eddy(p, vec2(0.062, 0.060), vec2(-7.9, 5.3), phases.y);
    p += strength * compute_eddy(p, vec2(0.042, -0.046), vec2(11.3, 9.1), phases.z);
    p += strength * compute_eddy(p, vec2(0.021, 0.020), vec2(-19.0, 17.0), phases.w);
    return p;
}

// Remaining fuel, from 1 to 0. It is spatially coherent, which splits the flame into lobes.
float compute_fuel(vec2 p, float age_s, vec4 phases) {
    const float spatial_frequency = 11.0;  // Radians per world unit.
    float phase_offset = 1.6 * sin(3.4 * p.y - phases.y) + 0.8 * sin(phases.x);
    float lean = 0.5 + 0.5 * sin(spatial_frequency * p.x + phase_offset) *
                           sin(2.9 * p.y + 3.0 * p.x - phases.z);
    // Fuel decreases with leanness, age and distance from the axis.
    float burnt_fraction = dot(vec3(lean, age_s, abs(p.x)), vec3(0.95, 0.4, 0.8));
    float emitter_edge = smoothstep(0.08, 0.33, abs(launch_velocity.x));
    return (1.0 - smoothstep(0.78, 1.33, burnt_fraction)) * (1.0 - 0.9 * emitter_edge);
}

// About 2 Hz, with a random phase per ember. Always positive.
float compute_flicker(Particle ember) {
    return 2.4 + 2.0 * sin(14.0 * ember.age_s + 60.0 * ember.random_value);
}

float evaluate_particle(Particle particle, inout vec2 position) {
    bool ember = particle.group == ember_group;
    if (ember)
        position.x += (particle.random_value - 0.5) * ember_drift * particle.age_s * particle.age_s;
    float intensity = !ember     ? compute_fuel(position, particle.age_s, particle.phases)
                      : is_spark ? compute_flicker(particle) * particle.life_fraction
                                 : ember_glow;
    position = apply_turbulence(position, particle.phases);
    return intensity * smoothstep(0.0, ignition_s, particle.age_s) *
           min(particle.life_fraction / fade_out_fraction, 1.0);
}
