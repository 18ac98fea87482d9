// Shader programs, for the renderer's own files.
#pragma once

#include <cglm/struct.h>
#include <epoxy/gl.h>
#include <glib.h>

// `defines` goes before both sources. 0 on an error.
GLuint rgs_program_new(const char *defines, const char *vertex, const char *fragment, GError **error);

// These set a uniform of the program in use. One that the compiler has dropped is passed over.
void rgs_program_set_float(GLuint program, const char *name, float value);
void rgs_program_set_vec2(GLuint program, const char *name, float x, float y);
void rgs_program_set_vec3(GLuint program, const char *name, vec3s value);
void rgs_program_set_vec4(GLuint program, const char *name, vec4s value);
void rgs_program_set_mat3(GLuint program, const char *name, mat3s value);
