#include "support/surfaces.h"

static double tidy(float length)
{
    return round((double)length * 1000) / 1000 + 0.0;
}

static char *describe(const RgsDocument *document, const RgsSurface *surface)
{
    const RgsExtent extent = rgs_extent_between(glms_vec3(surface->world.col[3]),
                                                glms_mat4_mulv3(surface->world, surface->size, 1));
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%g,%g,%g %g,%g,%g %s", tidy(extent.low.x), tidy(extent.low.y), tidy(extent.low.z),
                    tidy(extent.high.x), tidy(extent.high.y), tidy(extent.high.z),
                    rgs_document_get(document, surface->materials[0])->name);
    if (surface->materials[1] != surface->materials[0])
        g_string_append_printf(text, "/%s", rgs_document_get(document, surface->materials[1])->name);
    for (uint32_t i = 0; i < surface->doorway_count; i++)
        g_string_append_printf(text, " [%g %g]", tidy(surface->doorways[i].start),
                               tidy(surface->doorways[i].end));
    return g_string_free(text, FALSE);
}

static int by_text(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

const char *test_surfaces(const RgsDocument *document, RgsSurfaceKind kind)
{
    g_autoptr(GArray) layout = rgs_layout_read(document);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = 0; i < layout->len; i++) {
        if (rgs_layout_at(layout, i)->kind == kind)
            g_ptr_array_add(lines, describe(document, rgs_layout_at(layout, i)));
    }
    g_ptr_array_sort(lines, by_text);
    g_ptr_array_add(lines, NULL);
    char *text = g_strjoinv("; ", (char **)lines->pdata);
    g_test_queue_free(text);
    return text;
}
