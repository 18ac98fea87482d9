#include "commands/check/checked.h"

#include "commands/check/result.h"
#include "commands/check/worn.h"
#include "commands/files.h"
#include "formats/json.h"

#include <string.h>

static json_t *path_text(const char *path)
{
    g_autofree char *shown = g_filename_display_name(path);
    return json_string(shown);
}

static RgsFindings *give_up(const char *rule, const char *why)
{
    RgsFindings *findings = rgs_findings_new();
    rgs_findings_add(findings, rule, RGS_SEVERITY_UNCHECKED, "file", "Not checked: %s.", why);
    return findings;
}

static RgsFindings *check_model(RgsChecked *checked, RgsReadOptions reading, RgsCheckOptions options)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    reading.allow_missing_images = true;
    checked->document = rgs_file_open(checked->input->path, reading, warnings, &error);
    if (!checked->document) {
        g_autofree char *start = g_strconcat(rgs_result_text(checked->result, "path"), ": ", NULL);
        return give_up(RGS_RULE_UNREADABLE_FILE,
                       error->message + (g_str_has_prefix(error->message, start) ? strlen(start) : 0));
    }
    for (uint32_t i = 0; i < warnings->len; i++)
        json_array_append_new(json_object_get(checked->result, "warnings"), json_string(warnings->pdata[i]));
    rgs_worn_list(checked->document, checked->input->path, checked->worn);
    return rgs_check_all(checked->document, options);
}

static RgsFindings *check_set(RgsChecked *checked, RgsCheckOptions options)
{
    const RgsTextureSet *set = checked->input->set;
    json_t *textures = rgs_json_own_object(checked->result, "textures");
    for (int slot = 0; slot < RGS_SLOT_COUNT; slot++) {
        const char *name = set->is_glossy && slot == RGS_SLOT_METALLIC ? "specular" : rgs_slot_names[slot];
        if (set->paths[slot])
            json_object_set_new(textures, name, path_text(set->paths[slot]));
    }
    checked->document = rgs_document_new();
    return rgs_texture_set_check(set, checked->document, options);
}

RgsChecked rgs_checked_make(const RgsCheckInput *input, RgsReadOptions reading, RgsCheckOptions options)
{
    const bool is_image = rgs_is_image_name(input->path);
    RgsChecked checked = {input,
                          json_pack("{s:o,s:s,s:n,s:[]}", "path", path_text(input->path), "kind",
                                    is_image ? "textures" : "model", "status", "warnings"),
                          .worn = g_ptr_array_new_with_free_func(g_free)};
    checked.findings = input->problem
                           ? give_up(is_image ? "unknown-texture" : RGS_RULE_UNREADABLE_FILE, input->problem)
                       : input->set ? check_set(&checked, options)
                                    : check_model(&checked, reading, options);
    rgs_result_describe(checked.result, checked.document, checked.findings);
    if (!options.wants_masks) {
        g_clear_pointer(&checked.document, rgs_document_free);
        g_clear_pointer(&checked.findings, rgs_findings_free);
    }
    return checked;
}

void rgs_checked_clear(RgsChecked *checked)
{
    json_decref(checked->result);
    g_ptr_array_unref(checked->worn);
    rgs_document_free(checked->document);
    rgs_findings_free(checked->findings);
}
