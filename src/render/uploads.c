#include "render/uploads.h"

// A texture is slow to make, so it outlasts a blink of its mesh. Posed vertices are new in every frame.
enum {
    TEXTURE_IDLE_FRAMES = 120
};

typedef struct Upload {
    GLuint buffer;
    GLuint texture;
    uint32_t idle_frames;
} Upload;

typedef enum Use {
    USE_BUFFER,
    USE_LINEAR_TEXTURE,
    USE_SRGB_TEXTURE,
    USE_COUNT,
} Use;

struct RgsUploads {
    GHashTable *tables[USE_COUNT];       // GBytes * to Upload *.
    GLuint samplers[RGS_DRAW_MAP_COUNT]; // One a unit: a material may read one image in two ways.
    float anisotropy;
    uint64_t draw_calls;
};

static void free_upload(void *data)
{
    Upload *upload = data;
    glDeleteBuffers(1, &upload->buffer);
    glDeleteTextures(1, &upload->texture);
    g_free(upload);
}

RgsUploads *rgs_uploads_new(float anisotropy)
{
    RgsUploads *uploads = g_new0(RgsUploads, 1);
    uploads->anisotropy = anisotropy;
    glGenSamplers(RGS_DRAW_MAP_COUNT, uploads->samplers);
    for (int use = 0; use < USE_COUNT; use++)
        uploads->tables[use] = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)g_bytes_unref, free_upload);
    return uploads;
}

void rgs_uploads_free(RgsUploads *uploads)
{
    for (int use = 0; use < USE_COUNT; use++)
        g_hash_table_unref(uploads->tables[use]);
    glDeleteSamplers(RGS_DRAW_MAP_COUNT, uploads->samplers);
    g_free(uploads);
}

static Upload *touch(RgsUploads *uploads, Use use, GBytes *bytes)
{
    Upload *upload = g_hash_table_lookup(uploads->tables[use], bytes);
    if (!upload) {
        upload = g_new0(Upload, 1);
        g_hash_table_insert(uploads->tables[use], g_bytes_ref(bytes), upload);
    }
    upload->idle_frames = 0;
    return upload;
}

static void bind_buffer(RgsUploads *uploads, GLenum binding, GBytes *bytes)
{
    Upload *upload = touch(uploads, USE_BUFFER, bytes);
    const bool is_new = !upload->buffer;
    if (is_new)
        glGenBuffers(1, &upload->buffer);
    glBindBuffer(binding, upload->buffer);
    if (is_new)
        glBufferData(binding, (GLsizeiptr)g_bytes_get_size(bytes), g_bytes_get_data(bytes, NULL),
                     GL_STATIC_DRAW);
}

void rgs_uploads_bind_attribute(RgsUploads *uploads, GLuint location, GBytes *bytes, uint32_t vertex_count)
{
    if (!bytes) {
        glDisableVertexAttribArray(location);
        return;
    }
    bind_buffer(uploads, GL_ARRAY_BUFFER, bytes);
    const size_t width = g_bytes_get_size(bytes) / sizeof(float) / vertex_count;
    glVertexAttribPointer(location, (GLint)width, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(location);
}

static GLuint make_texture(const RgsDrawMap *map, bool is_srgb)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, is_srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, (GLsizei)map->width,
                 (GLsizei)map->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, g_bytes_get_data(map->pixels, NULL));
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

void rgs_uploads_bind_map(RgsUploads *uploads, GLuint unit, const RgsDrawMap *map, bool is_srgb)
{
    Upload *upload = touch(uploads, is_srgb ? USE_SRGB_TEXTURE : USE_LINEAR_TEXTURE, map->pixels);
    glActiveTexture(GL_TEXTURE0 + unit);
    if (!upload->texture)
        upload->texture = make_texture(map, is_srgb);
    glBindTexture(GL_TEXTURE_2D, upload->texture);
    const GLuint sampler = uploads->samplers[unit];
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, (GLint)map->magnification);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, (GLint)map->minification);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, (GLint)map->wrap[0]);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, (GLint)map->wrap[1]);
    if (uploads->anisotropy > 1) {
        const bool is_smooth =
            map->magnification == GL_LINEAR && map->minification == GL_LINEAR_MIPMAP_LINEAR;
        glSamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, is_smooth ? uploads->anisotropy : 1);
    }
    glBindSampler(unit, sampler);
}

void rgs_uploads_draw(RgsUploads *uploads, const RgsDrawMesh *mesh, uint32_t instances)
{
    uploads->draw_calls++;
    if (!mesh->indices) {
        glDrawArraysInstanced(mesh->mode, 0, (GLsizei)mesh->vertex_count, (GLsizei)instances);
        return;
    }
    bind_buffer(uploads, GL_ELEMENT_ARRAY_BUFFER, mesh->indices);
    glDrawElementsInstanced(mesh->mode, (GLsizei)(g_bytes_get_size(mesh->indices) / sizeof(uint32_t)),
                            GL_UNSIGNED_INT, NULL, (GLsizei)instances);
}

uint64_t rgs_uploads_draw_calls(const RgsUploads *uploads)
{
    return uploads->draw_calls;
}

static gboolean has_expired(G_GNUC_UNUSED void *bytes, void *data, G_GNUC_UNUSED void *unused)
{
    Upload *upload = data;
    return upload->idle_frames++ > (upload->texture ? TEXTURE_IDLE_FRAMES : 0);
}

void rgs_uploads_end_frame(RgsUploads *uploads)
{
    for (int use = 0; use < USE_COUNT; use++)
        g_hash_table_foreach_remove(uploads->tables[use], has_expired, NULL);
    for (GLuint unit = 0; unit < RGS_DRAW_MAP_COUNT; unit++)
        glBindSampler(unit, 0);
    glActiveTexture(GL_TEXTURE0);
}
