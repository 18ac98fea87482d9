#include "render/program.h"

#include "render/renderer.h"

enum {
    LOG_SIZE = 4096
};

static void attach(GLuint program, GLenum stage, const char *defines, const char *source, char *log)
{
    const char *parts[] = {"#version 330 core\n", defines, source};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, G_N_ELEMENTS(parts), parts, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled && !log[0])
        glGetShaderInfoLog(shader, LOG_SIZE, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint rgs_program_new(const char *defines, const char *vertex, const char *fragment, GError **error)
{
    char log[LOG_SIZE] = "";
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, defines, vertex, log);
    attach(program, GL_FRAGMENT_SHADER, defines, fragment, log);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return program;
    if (!log[0])
        glGetProgramInfoLog(program, LOG_SIZE, NULL, log);
    glDeleteProgram(program);
    g_set_error(error, RGS_RENDER_ERROR, 0, "the graphics driver refused a shader: %s", log);
    return 0;
}

void rgs_program_set_float(GLuint program, const char *name, float value)
{
    glUniform1f(glGetUniformLocation(program, name), value);
}

void rgs_program_set_vec2(GLuint program, const char *name, float x, float y)
{
    glUniform2f(glGetUniformLocation(program, name), x, y);
}

void rgs_program_set_vec3(GLuint program, const char *name, vec3s value)
{
    glUniform3fv(glGetUniformLocation(program, name), 1, value.raw);
}

void rgs_program_set_vec4(GLuint program, const char *name, vec4s value)
{
    glUniform4fv(glGetUniformLocation(program, name), 1, value.raw);
}

void rgs_program_set_mat3(GLuint program, const char *name, mat3s value)
{
    glUniformMatrix3fv(glGetUniformLocation(program, name), 1, GL_FALSE, value.raw[0]);
}
