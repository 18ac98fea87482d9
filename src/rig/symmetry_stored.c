// Partners that a user stored, and the controls that carry them.
#include "rig/symmetry_private.h"

#include "document/control.h"

#include <string.h>

bool rgs_point_tree_apply_stored(RgsPointTree *tree, const RgsId *stored)
{
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    bool has_any = false;
    for (uint32_t i = 1; i < tree->count; i++) {
        const RgsId partner = stored[rgs_id_slot(tree->points[i].node)];
        if (!partner)
            continue;
        g_hash_table_insert(places, GUINT_TO_POINTER(tree->points[i].node), GUINT_TO_POINTER(i));
        const uint32_t other = GPOINTER_TO_UINT(g_hash_table_lookup(places, GUINT_TO_POINTER(partner)));
        if (!other)
            continue;
        for (int k = 0; k < 2; k++) {
            const uint32_t former = tree->points[k ? other : i].partner;
            if (former != RGS_UNMATCHED)
                tree->points[former].partner = RGS_UNMATCHED;
        }
        tree->points[i].partner = other;
        tree->points[other].partner = i;
        has_any = true;
    }
    return has_any;
}

static bool share_namespace(const char *first, const char *second)
{
    const char *colon = first ? strchr(first, ':') : NULL;
    return colon && second && strncmp(first, second, (size_t)(colon - first) + 1) == 0;
}

// The rig with the node's namespace, else the only one under its nearest ancestor that has any.
static GArray *owner_of(const RgsSurvey *survey, const GPtrArray *rigs, const RgsNode *node)
{
    for (uint32_t i = 0; i < rigs->len; i++) {
        const RgsObject *top = rgs_document_get(survey->document, rgs_ids_at(rigs->pdata[i], 0));
        if (share_namespace(node->object.name, top->name))
            return rigs->pdata[i];
    }
    for (RgsId above = node->parent;; above = rgs_survey_parent(survey, above)) {
        GArray *found = NULL;
        for (uint32_t i = 0; i < rigs->len; i++) {
            if (above && !rgs_node_is_under(survey->document, rgs_ids_at(rigs->pdata[i], 0), above))
                continue;
            if (found)
                return NULL;
            found = rigs->pdata[i];
        }
        if (found || !above)
            return found;
    }
}

void rgs_survey_adopt_paired(const RgsSurvey *survey, const RgsId *stored, GPtrArray *rigs)
{
    const uint32_t slots = rgs_document_slots(survey->document, RGS_KIND_NODE);
    g_autofree bool *is_taken = g_new0(bool, slots + 1);
    for (uint32_t i = 0; i < rigs->len; i++) {
        const GArray *members = rigs->pdata[i];
        for (uint32_t k = 0; k < members->len; k++) {
            // What stands above a rig carries it, and is no member.
            for (RgsId node = rgs_ids_at(members, k); node && !is_taken[rgs_id_slot(node)];
                 node = rgs_survey_parent(survey, node))
                is_taken[rgs_id_slot(node)] = true;
        }
    }
    for (uint32_t i = 0; i < survey->order->len; i++) {
        const RgsId id = rgs_ids_at(survey->order, i);
        GArray *members = stored[rgs_id_slot(id)] && !is_taken[rgs_id_slot(id)]
                              ? owner_of(survey, rigs, rgs_node_get(survey->document, id))
                              : NULL;
        if (!members)
            continue;
        g_autoptr(GArray) nodes =
            rgs_nodes_drop_controls(survey->document, rgs_nodes_under(survey->document, id));
        g_array_append_vals(members, nodes->data, nodes->len);
        i += nodes->len - 1;
    }
}
