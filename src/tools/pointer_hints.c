#include "tools/pointer_hints.h"

#include "document/names.h"
#include "document/type.h"
#include "tools/rows.h"
#include "tools/selection.h"

static const char camera_hint[] = "Orbit: Alt+drag or middle drag    Pan: right drag    Zoom: wheel";

static char *describe_selection(const RgsSession *session)
{
    const RgsId lead = rgs_selection_lead(session);
    g_autofree char *name = rgs_names_label(session->document, lead);
    GString *text = g_string_new(name);
    if (session->selection->len > 1)
        g_string_append_printf(text, " and %u more", session->selection->len - 1);
    g_autoptr(GArray) rows = rgs_rows_to_edit(session, NULL);
    if (rows->len > 0) {
        g_autofree char *label = rgs_rows_label(rows, "Middle drag changes");
        g_string_append_printf(text, "    %s", label);
    } else if (!rgs_gizmo_can_hold(rgs_node_get(session->document, lead))) {
        g_string_append(text, "    A skinned mesh follows its joints: select one to pose it");
    }
    return g_string_free(text, FALSE);
}

static const char *use_of_tool(const RgsNode *lead, RgsTool tool)
{
    static const struct {
        const char *use;
        const char *refusal;
    } texts[] = {
        [RGS_TOOL_SELECT] = {"Choose Move to drag it    Shift+click adds to the selection", NULL},
        [RGS_TOOL_MOVE] = {"Drag it to slide it, or drag an arrow", "This type cannot be moved"},
        [RGS_TOOL_ROTATE] = {"Drag a ring to turn it", "This type cannot be turned"},
        [RGS_TOOL_SCALE] = {"Drag a box to stretch it", "This type cannot be scaled"},
    };
    const bool *allows =
        lead->type && tool != RGS_TOOL_SELECT ? lead->type->allows[tool - RGS_TOOL_MOVE] : NULL;
    return !allows || allows[0] || allows[1] || allows[2] ? texts[tool].use : texts[tool].refusal;
}

static char *describe_level(const RgsSession *session, const RgsStage *stage)
{
    const RgsNode *lead = rgs_node_get(session->document, rgs_selection_lead(session));
    if (!lead)
        return g_strdup(
            session->toggles[RGS_TOGGLE_FLY]
                ? "Look: right drag, with W A S D Q E to fly    Forward: wheel    Pan: Shift+right drag"
                : camera_hint);
    g_autofree char *name = rgs_names_label(session->document, lead->object.id);
    GString *text = g_string_new(name);
    if (session->selection->len > 1)
        g_string_append_printf(text, " and %u more", session->selection->len - 1);
    g_string_append_printf(text, "    %s", use_of_tool(lead, rgs_stage_tool(stage)));
    const RgsGizmo point = rgs_stage_point_gizmo(stage, 0);
    if (point.tool != RGS_TOOL_SELECT)
        g_string_append_printf(text, "    Orange square: %s",
                               lead->type->channels[point.point.component].field->title);
    return g_string_free(text, FALSE);
}

char *rgs_pointer_hint(const RgsSession *session, const RgsStage *stage)
{
    if (rgs_stage_preview(stage)->run)
        return g_strdup("Preview    Orange arrow: the object    Blue arrow: the hips");
    if (session->toggles[RGS_TOGGLE_LEVEL])
        return describe_level(session, stage);
    if (session->selection->len > 0)
        return describe_selection(session);
    return g_strdup(camera_hint);
}
