// The burst scene. Positions are used as simulated.

// All particles spawn at the origin, which would saturate without a fade-in.
const float warm_up_s = 0.5;
const float fade_out_fraction = 1.0 / 3.0;

float evaluate_particle(Particle particle, inout vec2 position) {
    return smoothstep(0.0, warm_up_s, particle.age_s) *
           min(particle.life_fraction / fade_out_fraction, 1.0);
}
