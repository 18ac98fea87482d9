// ik add, ik list and ik remove.
#include "commands/call.h"

#include "commands/columns.h"
#include "document/error.h"
#include "document/names.h"
#include "formats/json.h"
#include "rig/controls.h"

// Indices into the tags' characters: the one of --character, or else all. NULL on an error.
static GArray *chosen_characters(const RgsCall *call, const RgsTags *tags, GError **error)
{
    const char *name = rgs_call_text(call, "character");
    const uint32_t named = name ? rgs_tags_find_character(tags, name, error) : RGS_NO_CHARACTER;
    if (name && named == RGS_NO_CHARACTER)
        return NULL;
    GArray *chosen = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < tags->characters->len; i++) {
        if (!name || i == named)
            g_array_append_val(chosen, i);
    }
    return chosen;
}

static void say_added(const RgsDocument *document, const RgsCharacter *character, const GArray *made,
                      RgsReport *report)
{
    uint32_t handles = 0;
    for (uint32_t i = 0; i < made->len; i++) {
        handles += rgs_node_get(document, rgs_ids_at(made, i))->control->role == RGS_CONTROL_HANDLE;
        json_array_append_new(rgs_json_own_array(report->json, "controls"),
                              rgs_report_name(document, rgs_ids_at(made, i)));
    }
    rgs_report_say(report, "Gave '%s' %u controls, with IK on %u limbs.", character->name, made->len,
                   handles);
    if (handles == 0)
        rgs_report_warn(report,
                        "no arm or leg of '%s' was found, so it has FK only; 'tag list' shows its parts",
                        character->name);
}

static bool run_add(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(RgsTags) tags = rgs_tags_new(document);
    g_autoptr(GArray) chosen = chosen_characters(call, tags, error);
    if (!chosen)
        return false;
    if (chosen->len == 0)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE,
                        "there is no character: no skin, and no symmetric hierarchy with keys");
    for (uint32_t i = chosen->len; i-- > 0;) {
        g_autoptr(GArray) controls = rgs_controls_list(document, tags, g_array_index(chosen, uint32_t, i));
        if (controls->len > 0)
            g_array_remove_index(chosen, i);
    }
    if (chosen->len == 0)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, "it has controls already; 'ik remove' takes them away");
    for (uint32_t i = 0; i < chosen->len; i++) {
        g_autoptr(GArray) made = rgs_controls_add(document, tags, g_array_index(chosen, uint32_t, i), error);
        if (!made)
            return false;
        say_added(document, rgs_tags_character(tags, g_array_index(chosen, uint32_t, i)), made, report);
    }
    return true;
}

static bool run_remove(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(RgsTags) tags = rgs_tags_new(document);
    g_autoptr(GArray) chosen = chosen_characters(call, tags, error);
    if (!chosen)
        return false;
    g_autoptr(GArray) controls = rgs_controls_list(
        document, tags,
        rgs_call_has(call, "character") ? g_array_index(chosen, uint32_t, 0) : RGS_NO_CHARACTER);
    if (controls->len == 0)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, "there are no controls to remove");
    const bool discards = rgs_call_has(call, "discard");
    (discards ? rgs_controls_discard : rgs_controls_strip)(document, controls);
    rgs_json_set_count(report->json, "removed", controls->len);
    rgs_report_say(report, "Removed %u controls, %s.", controls->len,
                   discards ? "with all that they did" : "and baked what they did into the joints");
    return true;
}

static bool run_list(RgsDocument *document, G_GNUC_UNUSED const RgsCall *call, RgsReport *report,
                     G_GNUC_UNUSED GError **error)
{
    static const char *const keys[] = {"handle", "pole", "upper", "middle", "end"};
    g_autoptr(RgsPose) pose = rgs_pose_new(document);
    g_autoptr(GArray) controls = rgs_controls_list(document, NULL, RGS_NO_CHARACTER);
    g_autoptr(RgsColumns) columns = rgs_columns_new("lllll");
    for (size_t k = 0; k < G_N_ELEMENTS(keys); k++)
        rgs_columns_add(columns, "%c%s", g_ascii_toupper(keys[k][0]), keys[k] + 1);
    json_t *limbs = rgs_json_own_array(report->json, "limbs");
    for (uint32_t i = 0; i < rgs_drive_limb_count(pose); i++) {
        const RgsIkLimb *limb = rgs_drive_limb(pose, i);
        const RgsId nodes[] = {limb->handle, limb->pole, limb->upper, limb->middle, limb->held};
        json_t *entry = json_object();
        for (size_t k = 0; k < G_N_ELEMENTS(keys); k++) {
            g_autofree char *name = nodes[k] ? rgs_names_label(document, nodes[k]) : NULL;
            rgs_columns_add(columns, "%s", name ? name : "none");
            json_object_set_new(entry, keys[k], name ? json_string(name) : json_null());
        }
        json_array_append_new(limbs, entry);
    }
    json_object_set_new(report->json, "controls", rgs_report_names(document, controls));
    rgs_report_say(report, "Controls: %u. Limbs with IK: %u.", controls->len, rgs_drive_limb_count(pose));
    if (rgs_drive_limb_count(pose) > 0)
        rgs_columns_write(columns, report->text);
    return true;
}

#define CHARACTER_ARGUMENT                                                                                   \
    {                                                                                                        \
        "character", "Character", RGS_ARGUMENT_TEXT, "NAME", .help = "The character. Without it, all."       \
    }

const RgsCommand rgs_command_ik_add = {
    .name = "ik add",
    .title = "Add Controls",
    .summary = "Give a character FK controls, and an IK handle and a pole on each arm and leg",
    .details =
        "The controls follow from the tags. Their channels are zero at rest, and they act on top of the joints' own keys, so every clip plays as before. A handle's channel `ik` blends its limb from FK (0) to IK (1).",
    .examples = (const char *const[]){"rigstep ik add hero.glb -o hero.glb", NULL},
    .arguments = (const RgsArgument[]){CHARACTER_ARGUMENT, {0}},
    .kind = RGS_COMMAND_EDITS,
    .run = run_add,
};

const RgsCommand rgs_command_ik_list = {
    .name = "ik list",
    .title = "List Controls",
    .summary = "List the limbs that have IK, with their controls and joints",
    .details = "With --json, it lists every control too.",
    .examples = (const char *const[]){"rigstep ik list hero.glb", NULL},
    .arguments = (const RgsArgument[]){{0}},
    .kind = RGS_COMMAND_READS,
    .run = run_list,
};

const RgsCommand rgs_command_ik_remove = {
    .name = "ik remove",
    .title = "Remove Controls",
    .summary = "Bake the controls into the joints' keys, and delete them",
    .details = "Every clip, and the rest pose, looks as it did.",
    .examples = (const char *const[]){"rigstep ik remove hero.glb -o game/", NULL},
    .arguments =
        (const RgsArgument[]){
            CHARACTER_ARGUMENT,
            {"discard", "Discard", RGS_ARGUMENT_FLAG,
             .help = "Bake nothing: the joints keep only their own keys."},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_remove,
};
