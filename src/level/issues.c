#include "level/issues.h"

#include "document/names.h"
#include "document/placable.h"
#include "formats/json.h"
#include "level/issue_memory.h"
#include "level/surface_floors.h"

enum {
    LONGEST_VALUE = 40 // Characters of one that a message quotes.
};

typedef struct Survey {
    const RgsDocument *document;
    RgsFindings *findings;
    GHashTable *unknown; // The name of a type to its finding.
    bool has_unique_ids;
    bool is_played; // It holds more than scenery.
    bool has_role[RGS_ROLE_EXIT + 1];
} Survey;

static RgsFinding *report(const Survey *survey, const RgsNode *node, const char *rule, RgsSeverity severity,
                          char *message)
{
    g_autofree char *subject = rgs_finding_subject(survey->document, node->object.id);
    RgsFinding *finding = rgs_findings_add(survey->findings, rule, severity, subject, "%s", message);
    g_array_append_val(finding->nodes, node->object.id);
    g_free(message);
    return finding;
}

static void report_unknown_type(const Survey *survey, const RgsNode *node)
{
    const char *name = rgs_placable_type_name(node);
    RgsFinding *finding = g_hash_table_lookup(survey->unknown, name);
    if (!finding) {
        g_autofree char *subject = g_strconcat("type ", name, NULL);
        finding = rgs_findings_add(survey->findings, "level-unknown-type", RGS_SEVERITY_ERROR, subject,
                                   "The type '%s' is unknown. Its placables are kept as they are.", name);
        rgs_finding_advise(
            finding, "Get the file of types that it was made with, and give that to 'type update --types'.");
        g_hash_table_insert(survey->unknown, (char *)name, finding);
    }
    g_array_append_val(finding->nodes, node->object.id);
}

static void check_links(const Survey *survey, const RgsNode *node, const RgsField *field)
{
    const json_t *links = json_object_get(node->placable, field->name);
    size_t lost = 0;
    for (size_t i = 0; i < json_array_size(links); i++)
        lost += !rgs_placable_follow(survey->document, json_array_get(links, i));
    if (lost > 0)
        rgs_finding_advise(report(survey, node, "level-broken-link", RGS_SEVERITY_ERROR,
                                  g_strdup_printf("It links to %zu thing%s that the level lacks.", lost,
                                                  lost == 1 ? "" : "s")),
                           "Unlink it, and link it again.");
    else if (field->is_required && json_array_size(links) == 0)
        rgs_finding_advise(report(survey, node, "level-no-target", RGS_SEVERITY_WARNING,
                                  g_strdup_printf("It has no %s, so it does nothing.", field->name)),
                           "Link it to what it should work.");
}

static void check_value(const Survey *survey, const RgsNode *node, const RgsField *field, const json_t *value)
{
    const bool fits = rgs_field_accepts(field, value);
    const float number =
        fits && field->kind == RGS_FIELD_NUMBER ? rgs_field_number(field, value) : field->range.minimum;
    if (fits && number >= field->range.minimum && number <= field->range.maximum)
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    rgs_json_write(text, value, 0);
    g_autofree char *shown = g_utf8_substring(text->str, 0, MIN(g_utf8_strlen(text->str, -1), LONGEST_VALUE));
    const bool is_choice = field->kind == RGS_FIELD_CHOICE;
    RgsFinding *finding =
        report(survey, node, is_choice ? "level-unknown-choice" : "level-bad-value", RGS_SEVERITY_ERROR,
               g_strdup_printf("Its %s is %s, which is %s.", field->name, shown,
                               is_choice ? "an unknown choice"
                               : fits    ? "outside its limits"
                                         : "the wrong kind of value"));
    g_auto(GStrv) choices = rgs_value_choices(&field->range);
    g_autofree char *list = g_strjoinv(", ", choices);
    rgs_finding_advise(finding, "Set it %s%s.", list[0] ? "to one of " : "anew", list);
}

static void check_properties(const Survey *survey, const RgsNode *node)
{
    for (void *at = json_object_iter(node->placable); at; at = json_object_iter_next(node->placable, at)) {
        const char *name = json_object_iter_key(at);
        const RgsField *field = rgs_type_field(node->type, name);
        if (field)
            check_value(survey, node, field, json_object_iter_value(at));
        else if (!rgs_type_knows(node->type, name))
            rgs_finding_advise(
                report(survey, node, "level-unknown-property", RGS_SEVERITY_WARNING,
                       g_strdup_printf("Its property '%s' is unknown to the type '%s'. It is kept.", name,
                                       node->type->name)),
                "Add it to the type, or remove it with 'type update --drop-unknown'.");
    }
    for (uint32_t i = 0; i < node->type->field_count; i++) {
        if (node->type->fields[i].kind == RGS_FIELD_LINKS)
            check_links(survey, node, &node->type->fields[i]);
    }
}

// A surface, or a model that does nothing, as the piece of a kit is.
static bool is_scenery(const RgsNode *node)
{
    const RgsType *type = node->type;
    return type->look.model ? type->field_count == 0 && !type->takes_links && !type->role
                            : rgs_surface_kind_of(node) >= 0;
}

static void check_placable(Survey *survey, RgsIssueEntry *entry, RgsId id)
{
    const RgsNode *node = entry->node;
    if (!survey->has_unique_ids && rgs_placable_find(survey->document, entry->id) != id)
        rgs_finding_advise(
            report(survey, node, "level-id", RGS_SEVERITY_ERROR,
                   g_strdup(entry->id ? "It has the id of another placable, as after a copy in another tool."
                                      : "It has no id, so nothing can link to it.")),
            "Run 'type update', which gives it one of its own.");
    const RgsType *type = entry->spot.type;
    if (!type) {
        report_unknown_type(survey, node);
        return;
    }
    survey->has_role[type->role] = true;
    survey->is_played = survey->is_played || !is_scenery(node);
    if (entry->is_sound)
        return;
    const uint32_t before = survey->findings->list->len;
    check_properties(survey, node);
    entry->is_sound = survey->findings->list->len == before && !rgs_type_first(type, RGS_FIELD_LINKS);
}

static void report_overlap(const Survey *survey, RgsOverlap overlap, bool is_whole)
{
    g_autofree char *label = rgs_names_label(survey->document, overlap.earlier);
    rgs_finding_advise(
        report(survey, rgs_node_get(survey->document, overlap.node), "level-overlap", RGS_SEVERITY_WARNING,
               g_strdup_printf("It overlaps '%s', %s.", label,
                               is_whole ? "a copy in the same place" : "so the two will flicker")),
        "Move it, or delete it.");
}

static void find_overlaps(const Survey *survey, const RgsIssueMemory *memory)
{
    g_autofree uint32_t *twins = rgs_issue_memory_find_twins(memory);
    for (uint32_t slot = 0; slot < memory->entries->len; slot++) {
        if (twins[slot] != slot)
            report_overlap(
                survey,
                (RgsOverlap){rgs_id_make(RGS_KIND_NODE, slot), rgs_id_make(RGS_KIND_NODE, twins[slot])},
                true);
    }
    for (uint32_t i = 0; i < memory->overlaps->len; i++) {
        const RgsOverlap overlap = g_array_index(memory->overlaps, RgsOverlap, i);
        if (twins[rgs_id_slot(overlap.node)] == rgs_id_slot(overlap.node))
            report_overlap(survey, overlap, false);
    }
}

// Scenery alone may be a backdrop, or a part of a level, and must not fail a build.
static void check_roles(const Survey *survey)
{
    const RgsSeverity severity = survey->is_played ? RGS_SEVERITY_ERROR : RGS_SEVERITY_WARNING;
    if (!survey->has_role[RGS_ROLE_START])
        rgs_finding_advise(rgs_findings_add(survey->findings, "level-no-start", severity, "level",
                                            "The player has nowhere to start."),
                           "Place a player start.");
    if (!survey->has_role[RGS_ROLE_EXIT])
        rgs_finding_advise(
            rgs_findings_add(survey->findings, "level-no-exit", severity, "level", "There is no exit."),
            "Place an exit.");
}

void rgs_level_find_issues(const RgsDocument *document, RgsFindings *findings)
{
    g_autoptr(RgsIssueMemory) memory = rgs_issue_memory_new();
    rgs_level_find_issues_again(memory, document, findings);
}

void rgs_level_find_issues_again(RgsIssueMemory *memory, const RgsDocument *document, RgsFindings *findings)
{
    if (rgs_placable_count(document) == 0)
        return;
    rgs_issue_memory_update(memory, document);
    g_autoptr(GHashTable) unknown = g_hash_table_new(g_str_hash, g_str_equal);
    Survey survey = {document, findings, unknown, .has_unique_ids = rgs_placable_ids_are_unique(document)};
    for (uint32_t slot = 0; slot < memory->entries->len; slot++) {
        RgsIssueEntry *entry = &g_array_index(memory->entries, RgsIssueEntry, slot);
        if (entry->is_placable)
            check_placable(&survey, entry, rgs_id_make(RGS_KIND_NODE, slot));
    }
    check_roles(&survey);
    find_overlaps(&survey, memory);
}
