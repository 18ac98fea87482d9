#include "commands/material_target.h"

#include "commands/profile_argument.h"
#include "document/error.h"
#include "document/names.h"
#include "surface/fix.h"

static json_t *rule_names(uint32_t rules, GString *text)
{
    json_t *names = json_array();
    for (RgsRule rule = 0; rule < RGS_RULE_COUNT; rule++) {
        if (!(rules >> rule & 1))
            continue;
        json_array_append_new(names, json_string(rgs_rules[rule].name));
        g_string_append_printf(text, "%s%s", text->len ? ", " : "", rgs_rules[rule].name);
    }
    return names;
}

static json_t *report_result(const RgsDocument *document, const RgsFixResult *result, RgsReport *report)
{
    g_autofree char *name = rgs_names_label(document, result->material);
    g_autoptr(GString) fixed = g_string_new(NULL);
    g_autoptr(GString) left = g_string_new(NULL);
    json_t *changes = json_array();
    json_t *json = json_pack("{s:s,s:o,s:o,s:o}", "name", name, "fixed", rule_names(result->fixed, fixed),
                             "left", rule_names(result->left, left), "changes", changes);
    rgs_report_say(report, result->fixed ? "Fixed %s in '%s':" : "%sChanged '%s':", fixed->str, name);
    for (uint32_t i = 0; i < result->changes->len; i++) {
        rgs_report_say(report, "  %s", (const char *)result->changes->pdata[i]);
        json_array_append_new(changes, json_string(result->changes->pdata[i]));
    }
    if (result->left)
        rgs_report_warn(report, "material '%s' still breaks %s", name, left->str);
    return json;
}

// Bit n for each --rule n; all without one. 0 on an error.
static uint32_t chosen_rules(const RgsCall *call, GError **error)
{
    g_autoptr(GPtrArray) names = rgs_call_texts(call, "rule");
    uint32_t rules = names->len == 0 ? ~0U : 0;
    for (uint32_t i = 0; i < names->len; i++) {
        RgsSuggestion suggestion = {.typed = names->pdata[i]};
        const RgsRule rule = rgs_rule_find(suggestion.typed);
        rules |= 1U << rule;
        if (rule < RGS_RULE_COUNT)
            continue;
        for (RgsRule other = 0; other < RGS_RULE_COUNT; other++)
            rgs_suggestion_offer(&suggestion, rgs_rules[other].name);
        g_autofree char *hint = rgs_suggestion_text(&suggestion);
        return rgs_fail(error, RGS_ERROR_USAGE, "'%s' is not a rule about a colour, roughness or metalness%s",
                        suggestion.typed, hint);
    }
    return rules;
}

static GArray *chosen_materials(const RgsDocument *document, const RgsCall *call, GError **error)
{
    if (!rgs_call_has(call, "material"))
        return rgs_materials_all(document);
    const RgsId material = rgs_call_material(call, document, error);
    return material ? g_array_append_val(rgs_ids_new(), material) : NULL;
}

static bool run(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    RgsProfile profile;
    const uint32_t rules = chosen_rules(call, error);
    g_autoptr(GArray) materials = rules ? chosen_materials(document, call, error) : NULL;
    if (!materials || !rgs_profile_load(&profile, rgs_call_text(call, "profile"), error))
        return false;
    g_autoptr(GArray) results = rgs_fix_materials(document, materials, &profile, rules, report->warnings);
    json_t *list = json_array();
    for (uint32_t i = 0; i < results->len; i++)
        json_array_append_new(list,
                              report_result(document, &g_array_index(results, RgsFixResult, i), report));
    json_object_set_new(report->json, "materials", list);
    if (results->len == 0)
        rgs_report_say(report, "No material has such a finding to fix.");
    return true;
}

const RgsCommand rgs_command_material_fix = {
    .name = "material fix",
    .title = "Fix Material",
    .summary = "Bring colours, roughness and metalness into a profile's range",
    .details =
        "It changes what `check` names as the cause of a finding: the factor, the vertex colours or the texture. Hues are kept. A fixed texture is a new image, and the original file stays as it is.\n\nThe JSON has `materials`, each with its `name`, the rules that are `fixed`, those that are `left`, and its `changes`.",
    .examples =
        (const char *const[]){
            "rigstep material fix crate.glb -o crate.glb",
            "rigstep material fix crate.glb --material Wood --rule albedo-dark --profile unity -o crate.glb",
            NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_MATERIAL("The material to fix; by default all."),
            {"rule", "Rule", RGS_ARGUMENT_TEXT, "RULE",
             "Fix only this rule, such as albedo-dark; by default all.", .repeats = true},
            RGS_ARGUMENT_PROFILE,
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run,
};
