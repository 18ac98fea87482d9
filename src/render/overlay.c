#include "render/passes.h"

#include "overlay.frag.h"
#include "overlay.vert.h"

typedef struct Vertex {
    vec4s clip;
    vec4s color;
    float across; // Pixels from the middle of a line.
    float reach;  // Pixels from the middle to where it has faded out.
} Vertex;

static void describe_attribute(GLuint location, GLint width, size_t offset)
{
    glVertexAttribPointer(location, width, GL_FLOAT, GL_FALSE, sizeof(Vertex), GSIZE_TO_POINTER(offset));
    glEnableVertexAttribArray(location);
}

bool rgs_overlay_init(RgsOverlayPass *overlay, GError **error)
{
    glGenVertexArrays(1, &overlay->vertex_array);
    glGenBuffers(1, &overlay->buffer);
    glBindVertexArray(overlay->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, overlay->buffer);
    describe_attribute(0, 4, offsetof(Vertex, clip));
    describe_attribute(1, 4, offsetof(Vertex, color));
    describe_attribute(2, 2, offsetof(Vertex, across));
    overlay->program = rgs_program_new("", overlay_vert, overlay_frag, error);
    return overlay->program != 0;
}

void rgs_overlay_clear(RgsOverlayPass *overlay)
{
    glDeleteProgram(overlay->program);
    glDeleteBuffers(1, &overlay->buffer);
    glDeleteVertexArrays(1, &overlay->vertex_array);
}

static vec4s project(const RgsFrame *frame, vec3s point)
{
    return glms_mat4_mulv(frame->to_clip, glms_vec4(point, 1));
}

// False if the whole line lies before the near plane.
static bool cut_at_near_plane(vec4s ends[2])
{
    const float inside[2] = {ends[0].z + ends[0].w, ends[1].z + ends[1].w};
    if (inside[0] < 0 && inside[1] < 0)
        return false;
    if (inside[0] < 0 || inside[1] < 0)
        ends[inside[0] < 0 ? 0 : 1] = glms_vec4_lerp(ends[0], ends[1], inside[0] / (inside[0] - inside[1]));
    return true;
}

// Core OpenGL has no wide lines, so each becomes a rectangle on the screen.
static void add_line(GArray *vertices, const RgsFrame *frame, const RgsDrawLine *line)
{
    vec4s ends[2] = {project(frame, line->ends[0]), project(frame, line->ends[1])};
    if (!cut_at_near_plane(ends))
        return;
    const float half_width = (float)frame->view->width / 2, half_height = (float)frame->view->height / 2;
    const float angle = atan2f((ends[1].y / ends[1].w - ends[0].y / ends[0].w) * half_height,
                               (ends[1].x / ends[1].w - ends[0].x / ends[0].w) * half_width);
    const float reach = (line->width * frame->view->pixel_scale + 1) / 2;
    static const int corners[6][2] = {{0, -1}, {1, -1}, {1, 1}, {0, -1}, {1, 1}, {0, 1}};
    for (int i = 0; i < 6; i++) {
        Vertex vertex = {ends[corners[i][0]], line->color, (float)corners[i][1] * reach, reach};
        vertex.clip.x -= sinf(angle) * vertex.across / half_width * vertex.clip.w;
        vertex.clip.y += cosf(angle) * vertex.across / half_height * vertex.clip.w;
        g_array_append_val(vertices, vertex);
    }
}

static void flush(GArray *vertices)
{
    if (vertices->len == 0)
        return;
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertices->len * sizeof(Vertex)), vertices->data,
                 GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)vertices->len);
    g_array_set_size(vertices, 0);
}

static void draw_layer(const RgsFrame *frame, RgsDrawDepth depth)
{
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
    for (uint32_t i = 0; i < frame->list->triangles->len; i++) {
        const RgsDrawTriangle *triangle = &g_array_index(frame->list->triangles, RgsDrawTriangle, i);
        for (int corner = 0; corner < 3 && triangle->depth == depth; corner++) {
            const Vertex vertex = {project(frame, triangle->corners[corner]), triangle->color, 0, 1};
            g_array_append_val(vertices, vertex);
        }
    }
    glDepthMask(GL_TRUE);
    // What shows through the meshes still hides its own far side.
    if (depth == RGS_DRAW_THROUGH && (vertices->len > 0 || frame->list->lines->len > 0))
        glClear(GL_DEPTH_BUFFER_BIT);
    flush(vertices);
    for (uint32_t i = 0; i < frame->list->lines->len; i++) {
        const RgsDrawLine *line = &g_array_index(frame->list->lines, RgsDrawLine, i);
        if (line->depth == depth)
            add_line(vertices, frame, line);
    }
    glDepthMask(GL_FALSE);
    flush(vertices);
}

void rgs_overlay_draw(const RgsOverlayPass *overlay, const RgsFrame *frame)
{
    glUseProgram(overlay->program);
    glBindVertexArray(overlay->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, overlay->buffer);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    draw_layer(frame, RGS_DRAW_TESTED);
    draw_layer(frame, RGS_DRAW_THROUGH);
    const RgsView *view = frame->view;
    RgsFrame flat = *frame;
    flat.to_clip = glms_ortho(0, (float)view->width / view->pixel_scale,
                              (float)view->height / view->pixel_scale, 0, -1, 1);
    glDisable(GL_DEPTH_TEST);
    draw_layer(&flat, RGS_DRAW_FLAT);
    glEnable(GL_DEPTH_TEST);
}
