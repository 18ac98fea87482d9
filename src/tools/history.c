#include "tools/history.h"

#include "commands/recipe.h"
#include "document/error.h"
#include "tools/gesture.h"

#include <string.h>

char *rgs_history_lines(const RgsDocument *document)
{
    GString *lines = g_string_new(NULL);
    for (uint32_t i = 0; i < rgs_document_steps_done(document); i++)
        g_string_append_printf(lines, "%s%s", i ? "\n" : "", rgs_document_step(document, i)->recipe);
    return g_string_free(lines, FALSE);
}

json_t *rgs_history_steps(const RgsDocument *document, uint32_t first)
{
    json_t *steps = json_array();
    for (uint32_t i = first; i < rgs_document_steps_done(document); i++) {
        const RgsStep *step = rgs_document_step(document, i);
        json_array_append_new(steps, json_pack("{s:s,s:s?}", "label", step->label, "recipe", step->recipe));
    }
    return steps;
}

static bool replay_step(RgsDocument *document, const json_t *step, size_t number, RgsReport *report,
                        GError **error)
{
    const char *label = json_string_value(json_object_get(step, "label"));
    const char *recipe = json_string_value(json_object_get(step, "recipe"));
    if (!label || !recipe)
        return rgs_fail(error, RGS_ERROR_INVALID, "Step %zu has no recipe", number);
    g_autofree char *name = g_strdup_printf("Step %zu (%s)", number, label);
    g_autoptr(RgsDocument) fork = rgs_document_fork(document);
    if (!rgs_recipe_replay(fork, name, recipe, report, error))
        return false;
    rgs_document_begin(document);
    rgs_document_adopt(document, fork);
    rgs_document_commit(document, label, recipe);
    return true;
}

bool rgs_history_replay(RgsDocument *document, const json_t *steps, RgsReport *report, GError **error)
{
    for (size_t i = 0; i < json_array_size(steps); i++) {
        if (!replay_step(document, json_array_get(steps, i), i + 1, report, error))
            return false;
    }
    return true;
}

// Revisions only grow, so a step that is still done and no later than the saved one was in that save.
uint32_t rgs_history_saved_steps(const RgsSession *session)
{
    uint32_t count = rgs_document_steps_done(session->document);
    while (count > 0 && rgs_document_step(session->document, count - 1)->revision > session->saved_revision)
        count--;
    return count;
}

void rgs_history_go_to(RgsSession *session, uint32_t count)
{
    rgs_gesture_cancel(session);
    rgs_document_go_to_step(session->document, count);
}

char *rgs_history_excerpt(const RgsStep *step, uint32_t lines, uint32_t characters)
{
    const char *text = step->recipe ? step->recipe : "";
    const char *end = text;
    for (; *end && characters > 0 && (*end != '\n' || --lines > 0); characters--)
        end = g_utf8_next_char(end);
    GString *excerpt = g_string_new_len(text, end - text);
    if (*end && *end != '\n')
        g_string_append(excerpt, "…");
    uint32_t more = 0;
    for (const char *next = strchr(end, '\n'); next; next = strchr(next + 1, '\n'))
        more++;
    if (more > 0)
        g_string_append_printf(excerpt, "\n… and %u more", more);
    return g_string_free(excerpt, FALSE);
}
