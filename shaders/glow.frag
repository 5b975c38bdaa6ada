// The trail without added detail. It has the size of the render target.

uniform sampler2D trail;
uniform float gain;  // The deferred fade since the last blur pass.

float compute_radiance() { return gain * texelFetch(trail, ivec2(gl_FragCoord.xy), 0).r; }
