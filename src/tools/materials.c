#include "tools/materials.h"

#include "commands/material_target.h"
#include "document/error.h"
#include "surface/assignment.h"
#include "surface/rules.h"
#include "tools/expression.h"
#include "tools/jobs.h"
#include "tools/selection.h"

enum {
    SAMPLES = 4 // Across one pixel of a thumbnail.
};

RgsId rgs_materials_follow(const RgsSession *session, RgsId shown)
{
    const RgsId lead = rgs_selection_lead(session);
    g_autoptr(GArray) nodes = g_array_append_vals(rgs_ids_new(), &lead, lead != RGS_NONE);
    g_autoptr(GArray) worn = rgs_materials_of(session->document, nodes);
    if (worn->len > 0)
        return rgs_ids_find(worn, shown) >= 0 ? shown : rgs_ids_at(worn, 0);
    g_autoptr(GArray) all = rgs_materials_all(session->document);
    return rgs_ids_find(all, shown) >= 0 ? shown : all->len > 0 ? rgs_ids_at(all, 0) : RGS_NONE;
}

GArray *rgs_materials_rows(const RgsSession *session, RgsId material)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(RgsRow));
    g_autoptr(GArray) channels = rgs_channels_new();
    rgs_channels_append_keyable(channels, session->document, material);
    for (uint32_t i = 0; i < channels->len; i++) {
        const RgsChannel channel = rgs_channels_at(channels, i);
        const RgsRow row = {channel, rgs_channel_describe(session->document, channel),
                            .value = rgs_channel_rest(session->document, channel)};
        g_array_append_val(rows, row);
    }
    return rows;
}

void rgs_materials_drag(RgsSession *session, RgsGesture gesture, const RgsRow *row, double pixels)
{
    if (!rgs_gesture_restart(session, gesture))
        return;
    const double step = row->info.range.maximum == 1 ? 0.005 : 0.01;
    if (rgs_channel_exists(session->document, row->channel))
        rgs_channel_set_rest(session->document, row->channel,
                             (float)((double)row->value + round(pixels) * step));
    rgs_gesture_show(session);
}

static void finish(RgsSession *session, RgsGesture gesture, const RgsRow *row, float value)
{
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    RgsCall *call = rgs_calls_add(calls, "set");
    g_autofree char *text = rgs_value_text(&row->info.range, value);
    rgs_call_put_object(call, "material", session->document, row->channel.object);
    rgs_call_put(call, "channel", row->info.name);
    rgs_call_put(call, "value", text);
    g_autofree char *label = g_strconcat("Set ", row->info.title, NULL);
    rgs_gesture_finish(session, gesture, label, calls);
}

static bool goes_on(RgsSession *session, RgsGesture gesture, const RgsRow *row)
{
    if (rgs_gesture_is_active(session, gesture) && !rgs_channel_exists(session->document, row->channel))
        rgs_gesture_cancel(session);
    return rgs_gesture_is_active(session, gesture);
}

void rgs_materials_end_drag(RgsSession *session, RgsGesture gesture, const RgsRow *row)
{
    if (goes_on(session, gesture, row))
        finish(session, gesture, row, rgs_channel_rest(session->document, row->channel));
}

bool rgs_materials_type(RgsSession *session, RgsGesture gesture, const RgsRow *row, const char *text,
                        GError **error)
{
    if (!goes_on(session, gesture, row))
        return true;
    const bool is_number = row->info.range.type == RGS_VALUE_NUMBER;
    RgsExpression expression;
    if (is_number && !rgs_expression_parse(text, &expression, error))
        return false;
    float value = is_number ? (float)rgs_expression_apply(expression, row->value) : 0;
    if (!isfinite(value))
        return rgs_fail(error, RGS_ERROR_LIMIT, "The number is too large");
    g_autofree char *plain = is_number ? rgs_number_text(value) : g_strstrip(g_strdup(text));
    if (!rgs_value_parse(&row->info.range, plain, &value, error))
        return false;
    finish(session, gesture, row, value);
    return true;
}

vec3s rgs_materials_color(const RgsSession *session, RgsChannel red)
{
    vec3s color;
    for (uint32_t i = 0; i < 3; i++, red.component++)
        color.raw[i] = rgs_linear_to_srgb(glm_clamp_zo(rgs_channel_rest(session->document, red)));
    return color;
}

void rgs_materials_set_color(RgsSession *session, RgsChannel red, vec3s color)
{
    rgs_gesture_cancel(session);
    if (!rgs_channel_exists(session->document, red))
        return;
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    RgsCall *call = rgs_calls_add(calls, "set");
    rgs_call_put_object(call, "material", session->document, red.object);
    for (uint32_t i = 0; i < 3; i++, red.component++) {
        const float linear = rgs_srgb_to_linear(glm_clamp_zo(color.raw[i]));
        rgs_call_put(call, "channel", rgs_channel_describe(session->document, red).name);
        rgs_call_put_number(call, "value", roundf(linear * 1e5F) / 1e5F);
    }
    rgs_steps_run(session, "Set Color", calls);
}

// NULL if the material is gone, as it may be once a file dialog closes.
static RgsCall *start_call(RgsSession *session, const char *command, RgsId material)
{
    rgs_gesture_cancel(session);
    if (!rgs_material_get(session->document, material))
        return NULL;
    RgsCall *call = rgs_call_new(rgs_command_find(command, NULL));
    rgs_call_put_object(call, "material", session->document, material);
    return call;
}

RgsId rgs_materials_add(RgsSession *session, RgsId source)
{
    rgs_gesture_cancel(session);
    g_autoptr(RgsCall) call = rgs_call_new(rgs_command_find("material new", NULL));
    if (rgs_material_get(session->document, source))
        rgs_call_put_object(call, "from", session->document, source);
    return rgs_job_run_or_tell(session, call)
               ? rgs_id_make(RGS_KIND_MATERIAL, rgs_document_slots(session->document, RGS_KIND_MATERIAL) - 1)
               : RGS_NONE;
}

void rgs_materials_assign(RgsSession *session, RgsId material, RgsId replaced)
{
    g_autoptr(RgsCall) call = start_call(session, "material assign", material);
    if (!call || session->selection->len == 0)
        return;
    rgs_call_put_nodes(call, session->document, session->selection);
    if (rgs_material_get(session->document, replaced))
        rgs_call_put_object(call, "replace", session->document, replaced);
    rgs_job_run_or_tell(session, call);
}

void rgs_materials_set_texture(RgsSession *session, RgsId material, RgsSlot slot, const char *path)
{
    g_autoptr(RgsCall) call = start_call(session, path ? "material texture" : "material clear", material);
    if (!call)
        return;
    rgs_call_put(call, "slot", rgs_slot_names[slot]);
    if (path)
        rgs_call_put(call, "image", path);
    rgs_job_run_or_tell(session, call);
}

void rgs_materials_fill(RgsSession *session, RgsId material, const char *folder)
{
    g_autoptr(RgsCall) call = start_call(session, "material fill", material);
    if (!call)
        return;
    rgs_call_put(call, "folder", folder);
    rgs_job_run_or_tell(session, call);
}

static uint8_t average(const RgsPixels *whole, size_t side, size_t x, size_t y, size_t plane)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < (size_t)SAMPLES * SAMPLES; i++) {
        const size_t column = (x * SAMPLES + i % SAMPLES) * whole->width / (side * SAMPLES),
                     row = (y * SAMPLES + i / SAMPLES) * whole->height / (side * SAMPLES);
        sum += whole->rgba[(row * whole->width + column) * 4 + plane];
    }
    return (uint8_t)(sum / (SAMPLES * SAMPLES));
}

bool rgs_materials_thumbnail(GBytes *image, uint32_t side, RgsPixels *thumbnail)
{
    RgsPixels whole;
    const bool is_made =
        rgs_image_decode(image, &whole, NULL) && rgs_pixels_allocate(thumbnail, side, side, NULL);
    for (size_t i = 0; is_made && i < (size_t)side * side * 4; i++)
        thumbnail->rgba[i] = average(&whole, side, i / 4 % side, i / 4 / side, i % 4);
    g_free(whole.rgba);
    return is_made;
}
