#version 330 core
// Adds a particle's heat to one texel of a histogram. The heat, from 0 to 1, arrives as the depth:
// without a varying, a software rasteriser stores a third less for each point.

uniform vec3 colour;

out float heat;

void main() { heat = colour.r * (2.0 * gl_FragCoord.z - 0.5); }
