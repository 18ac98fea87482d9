#include "tools/form.h"

#include "document/names.h"
#include "document/value.h"
#include "tools/casting.h"
#include "tools/jobs.h"
#include "tools/selection.h"
#include "tools/wording.h"

#include <string.h>

static void add_option(RgsField *field, char *label, RgsId id, bool is_chosen)
{
    if (is_chosen)
        field->chosen = field->options->len;
    g_ptr_array_add(field->options, label);
    g_array_append_val(field->ids, id);
}

static bool is_named(const RgsArgument *argument, const char *name)
{
    return g_str_equal(argument->name, name);
}

// `blank` may be NULL.
static void start_options(RgsField *field, const char *blank)
{
    field->options = g_ptr_array_new_with_free_func(g_free);
    field->ids = rgs_ids_new();
    field->has_blank = blank != NULL;
    if (blank)
        add_option(field, g_strdup(blank), RGS_NONE, true);
}

static void offer_choices(RgsField *field)
{
    start_options(field, field->argument->required || field->argument->fallback ? NULL : "Automatic");
    for (const char *const *choice = field->argument->choices; *choice; choice++)
        add_option(field, g_strdup(*choice), RGS_NONE, g_strcmp0(*choice, field->argument->fallback) == 0);
}

// With nothing to start from, a required one starts blank: the first in the file would be a guess.
static const char *blank_for(const RgsArgument *argument, RgsKind kind)
{
    if (argument->required)
        return "Choose…";
    if (!argument->repeats)
        return "Automatic";
    return kind == RGS_KIND_CLIP ? "All clips" : "All nodes";
}

// Only `--node` means the selection; `--parent` or `--hips` is another node.
static void offer_objects(RgsField *field, const RgsSession *session, RgsKind kind)
{
    const bool follows_selection = is_named(field->argument, "node");
    RgsId start = follows_selection ? rgs_selection_lead(session) : session->clip;
    start = field->argument->starts_blank ? RGS_NONE : start;
    start_options(field, blank_for(field->argument, kind));
    if (follows_selection && field->argument->repeats && session->selection->len > 1) {
        field->selection = g_array_copy(session->selection);
        add_option(field, g_strdup_printf("The %u selected", session->selection->len), RGS_NONE,
                   !field->argument->starts_blank);
        start = RGS_NONE;
    }
    for (uint32_t slot = 0; slot < rgs_document_slots(session->document, kind); slot++) {
        const RgsId id = rgs_id_make(kind, slot);
        if (rgs_document_get(session->document, id))
            add_option(field, rgs_names_label(session->document, id), id, id == start);
    }
}

// A name that would not be read back from the list goes in quotes, with its own doubled.
static void list_channel(GString *list, const char *name)
{
    const bool is_plain = !g_regex_match_simple("^[\\s\"]|,|\\s$", name, 0, 0);
    g_autoptr(GString) doubled = g_string_new(name);
    g_string_replace(doubled, "\"", "\"\"", 0);
    g_string_append(list, list->len ? ", " : "");
    if (is_plain)
        g_string_append(list, name);
    else
        g_string_append_printf(list, "\"%s\"", doubled->str);
}

static char *highlighted_channels(const RgsSession *session, bool takes_several)
{
    GString *names = g_string_new(NULL);
    const RgsId lead = rgs_selection_lead(session);
    for (uint32_t i = 0; lead && i < session->highlights->len && (takes_several || !names->len); i++) {
        const char *name = session->highlights->pdata[i];
        RgsChannel channel;
        if (!rgs_channel_find(session->document, lead, name, &channel, NULL))
            continue;
        if (takes_several)
            list_channel(names, name);
        else
            g_string_append(names, name);
    }
    return g_string_free(names, FALSE);
}

// The open clip's character goes before the selection's, since the form starts with that clip.
static char *character_in_hand(const RgsSession *session)
{
    g_autoptr(RgsCast) cast = rgs_cast_has_loaded(session->document) ? rgs_cast_new(session->document) : NULL;
    const RgsActor *actor =
        cast ? rgs_cast_of_clip(cast, rgs_clip_get(session->document, session->clip)) : NULL;
    actor = actor || !cast ? actor : rgs_casting_in_hand(session, cast);
    return g_strdup(actor ? actor->name : "");
}

static char *first_text(const RgsArgument *argument, const RgsSession *session)
{
    if (session->clip && is_named(argument, "clip"))
        return rgs_names_address(session->document, session->clip);
    if (session->clip && is_named(argument, "time") && argument->type == RGS_ARGUMENT_NUMBER)
        return rgs_number_text((float)session->time);
    if (is_named(argument, "character"))
        return character_in_hand(session);
    if (is_named(argument, "channel"))
        return highlighted_channels(session, argument->repeats);
    return g_strdup(argument->fallback ? argument->fallback : "");
}

static void fill(RgsField *field, const RgsSession *session)
{
    const RgsArgument *argument = field->argument;
    if (argument->type == RGS_ARGUMENT_CHOICE)
        offer_choices(field);
    else if (argument->type == RGS_ARGUMENT_CLIP)
        offer_objects(field, session, RGS_KIND_CLIP);
    else if (argument->type == RGS_ARGUMENT_NODE)
        offer_objects(field, session, RGS_KIND_NODE);
    else if (g_strcmp0(argument->placeholder, "MATERIAL") == 0)
        offer_objects(field, session, RGS_KIND_MATERIAL);
    else
        field->text = first_text(argument, session);
}

RgsForm *rgs_form_new(const RgsCommand *command, const RgsSession *session)
{
    uint32_t count = 0;
    while (command->arguments && command->arguments[count].name)
        count++;
    RgsForm *form = g_malloc0(sizeof(RgsForm) + count * sizeof(RgsField));
    form->command = command;
    form->count = count;
    for (uint32_t i = 0; i < count; i++) {
        form->fields[i].argument = &command->arguments[i];
        fill(&form->fields[i], session);
    }
    return form;
}

void rgs_form_free(RgsForm *form)
{
    for (uint32_t i = 0; i < form->count; i++) {
        g_free(form->fields[i].text);
        g_clear_pointer(&form->fields[i].options, g_ptr_array_unref);
        g_clear_pointer(&form->fields[i].ids, g_array_unref);
        g_clear_pointer(&form->fields[i].selection, g_array_unref);
    }
    g_free(form);
}

void rgs_field_set_text(RgsField *field, const char *text)
{
    g_free(field->text);
    field->text = g_strdup(text);
}

// As it would be typed on the command line, or NULL if it is blank.
static char *value_of(const RgsField *field, const RgsDocument *document)
{
    if (field->options) {
        if ((field->has_blank && field->chosen == 0) || field->chosen >= field->options->len)
            return NULL;
        const RgsId id = rgs_ids_at(field->ids, field->chosen);
        return id ? rgs_names_address(document, id) : g_strdup(field->options->pdata[field->chosen]);
    }
    g_autofree char *text = g_strstrip(g_strdup(field->text));
    if (field->argument->type == RGS_ARGUMENT_NUMBER)
        g_strdelimit(text, ",", '.');
    return text[0] ? g_steal_pointer(&text) : NULL;
}

// The name at the start of a list. `rest` is what follows it: a comma, or nothing.
static char *first_channel(const char *list, const char **rest)
{
    g_autoptr(GRegex) pattern = g_regex_new("^\\s*\"((?:[^\"]|\"\")*)\"\\s*(?=,|$)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, list, 0, &match)) {
        *rest = list + strcspn(list, ",");
        return g_strstrip(g_strndup(list, (size_t)(*rest - list)));
    }
    g_autofree char *whole = g_match_info_fetch(match, 0);
    *rest = list + strlen(whole);
    g_autofree char *quoted = g_match_info_fetch(match, 1);
    GString *name = g_string_new(quoted);
    g_string_replace(name, "\"\"", "\"", 0);
    return g_string_free(name, FALSE);
}

static bool add_channels(RgsCall *call, const char *list, GError **error)
{
    for (; *list; list += *list == ',') {
        g_autofree char *name = first_channel(list, &list);
        if (name[0] && !rgs_call_add(call, "channel", name, error))
            return false;
    }
    return true;
}

static bool add_field(RgsCall *call, const RgsField *field, const RgsDocument *document, GError **error)
{
    const RgsArgument *argument = field->argument;
    if (argument->type == RGS_ARGUMENT_FLAG)
        return !field->is_on || rgs_call_add(call, argument->name, NULL, error);
    if (field->selection && field->chosen == 1) {
        for (uint32_t i = 0; i < field->selection->len; i++)
            rgs_call_put_object(call, argument->name, document, rgs_ids_at(field->selection, i));
        return true;
    }
    if (is_named(argument, "channel") && argument->repeats)
        return add_channels(call, field->text, error);
    g_autofree char *value = value_of(field, document);
    const bool is_default = !value || g_strcmp0(value, argument->fallback) == 0;
    return is_default || rgs_call_add(call, argument->name, value, error);
}

static bool run(const RgsForm *form, RgsSession *session, GError **error)
{
    g_autoptr(RgsCall) call = rgs_call_new(form->command);
    for (uint32_t i = 0; i < form->count; i++) {
        if (!add_field(call, &form->fields[i], session->document, error))
            return false;
    }
    return rgs_job_run(session, call, error);
}

bool rgs_form_run(const RgsForm *form, RgsSession *session, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (run(form, session, &failure)) {
        g_autofree char *report =
            session->notice ? rgs_wording_for_form(form->command, session->notice) : NULL;
        rgs_session_tell(session, session->notice_level, report);
        return true;
    }
    g_autofree char *message = rgs_wording_for_form(form->command, failure->message);
    g_set_error_literal(error, failure->domain, failure->code, message);
    return false;
}
