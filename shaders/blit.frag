#version 330 core
// A plain texture copy. llvmpipe's fast path for it is over twice as fast as glBlitFramebuffer.

uniform sampler2D source_texture;

in vec2 uv;
out vec4 colour;

void main() { colour = texture(source_texture, uv); }
