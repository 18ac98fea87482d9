#include "commands/call.h"

#include "commands/argument.h"
#include "commands/call_private.h"
#include "commands/call_select.h"
#include "commands/words.h"
#include "document/error.h"
#include "document/names.h"
#include "document/value.h"

static void clear_value(void *value)
{
    g_free(((RgsCallValue *)value)->text);
}

RgsCall *rgs_call_new(const RgsCommand *command)
{
    RgsCall *call = g_new0(RgsCall, 1);
    call->command = command;
    call->values = g_array_new(FALSE, FALSE, sizeof(RgsCallValue));
    g_array_set_clear_func(call->values, clear_value);
    return call;
}

void rgs_call_free(RgsCall *call)
{
    if (!call)
        return;
    g_array_unref(call->values);
    g_free(call->output);
    g_free(call->recipe);
    g_free(call);
}

const RgsArgument *rgs_call_argument(const RgsCall *call, const char *name, GError **error)
{
    RgsSuggestion suggestion = {.typed = name};
    for (const RgsArgument *argument = call->command->arguments; argument && argument->name; argument++) {
        if (g_str_equal(argument->name, name))
            return argument;
        if (rgs_select_beside(argument) && g_str_equal(name, "select"))
            return rgs_select_beside(argument);
        if (error)
            rgs_suggestion_offer(&suggestion, argument->name);
    }
    g_autofree char *hint =
        suggestion.best ? g_strdup_printf("; did you mean --%s?", suggestion.best) : g_strdup("");
    g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "%s has no option --%s%s", call->command->name, name,
                hint);
    return NULL;
}

const RgsCallValue *rgs_call_find_value(const RgsCall *call, const char *name)
{
    for (uint32_t i = 0; i < call->values->len; i++) {
        if (g_str_equal(rgs_call_value_at(call, i)->argument->name, name))
            return rgs_call_value_at(call, i);
    }
    return NULL;
}

bool rgs_call_add(RgsCall *call, const char *name, const char *text, GError **error)
{
    const RgsArgument *argument = rgs_call_argument(call, name, error);
    if (!argument || !rgs_argument_check(argument, text, error))
        return false;
    if (!argument->repeats && rgs_call_find_value(call, name))
        return rgs_fail(error, RGS_ERROR_USAGE, "--%s is given twice", name);
    const RgsCallValue value = {argument, .text = g_strdup(text)};
    g_array_append_val(call->values, value);
    return true;
}

// The checks wait until the call runs, where a value past a limit can be reported.
void rgs_call_put(RgsCall *call, const char *name, const char *text)
{
    const RgsCallValue value = {rgs_call_argument(call, name, NULL), .text = g_strdup(text)};
    g_assert(value.argument);
    g_array_append_val(call->values, value);
}

void rgs_call_put_number(RgsCall *call, const char *name, float number)
{
    g_autofree char *text = rgs_number_text(number);
    rgs_call_put(call, name, text);
}

void rgs_call_put_object(RgsCall *call, const char *name, const RgsDocument *document, RgsId id)
{
    g_autofree char *address = rgs_names_address(document, id);
    rgs_call_put(call, name, address);
}

int rgs_call_take_option(RgsCall *call, const char *const *words, GError **error)
{
    if (!g_str_has_prefix(words[0], "--"))
        return rgs_fail(error, RGS_ERROR_USAGE, "'%s' is not an option of %s", words[0], call->command->name);
    g_auto(GStrv) parts = g_strsplit(words[0], "=", 2);
    const char *name = parts[0] + 2;
    const RgsArgument *argument = rgs_call_argument(call, name, error);
    if (!argument)
        return 0;
    if (parts[1] || argument->type == RGS_ARGUMENT_FLAG)
        return rgs_call_add(call, name, parts[1], error);
    // `--name --json` is a forgotten value. One that really starts so can be written `--name=--json`.
    const char *text = words[1] && !g_str_has_prefix(words[1], "--") ? words[1] : NULL;
    return rgs_call_add(call, name, text, error) ? 2 : 0;
}

char *rgs_call_to_line(const RgsCall *call)
{
    GString *line = g_string_new(call->command->name);
    for (uint32_t i = 0; i < call->values->len; i++) {
        const RgsCallValue *value = rgs_call_value_at(call, i);
        if (value->is_matched)
            continue;
        g_string_append_printf(line, " --%s", value->argument->name);
        if (!value->text)
            continue;
        g_autofree char *quoted = rgs_word_quote(value->text);
        g_string_append_printf(line, "%c%s", g_str_has_prefix(value->text, "--") ? '=' : ' ', quoted);
    }
    return g_string_free(line, FALSE);
}

bool rgs_call_has(const RgsCall *call, const char *name)
{
    return rgs_call_find_value(call, name) != NULL;
}

static const RgsArgument *declared(const RgsCall *call, const char *name)
{
    const RgsArgument *argument = rgs_call_argument(call, name, NULL);
    g_assert(argument);
    return argument;
}

const char *rgs_call_text(const RgsCall *call, const char *name)
{
    const RgsCallValue *value = rgs_call_find_value(call, name);
    return value ? value->text : declared(call, name)->fallback;
}

double rgs_call_number(const RgsCall *call, const char *name)
{
    const char *text = rgs_call_text(call, name);
    return text ? g_ascii_strtod(text, NULL) : 0;
}

int rgs_call_choice(const RgsCall *call, const char *name)
{
    return rgs_argument_choice(declared(call, name), rgs_call_text(call, name));
}

vec3s rgs_call_vector(const RgsCall *call, const char *name)
{
    const char *text = rgs_call_text(call, name);
    double vector[3] = {0};
    if (text)
        rgs_argument_numbers(text, 3, vector);
    return (vec3s){{(float)vector[0], (float)vector[1], (float)vector[2]}};
}

RgsId rgs_call_id(const RgsCall *call, const char *name)
{
    const RgsCallValue *value = rgs_call_find_value(call, name);
    return value ? value->id : RGS_NONE;
}

GArray *rgs_call_ids(const RgsCall *call, const char *name)
{
    GArray *ids = rgs_ids_new();
    for (uint32_t i = 0; i < call->values->len; i++) {
        const RgsCallValue *value = rgs_call_value_at(call, i);
        if (g_str_equal(value->argument->name, name) && rgs_ids_find(ids, value->id) < 0)
            g_array_append_val(ids, value->id);
    }
    return ids;
}

GPtrArray *rgs_call_texts(const RgsCall *call, const char *name)
{
    GPtrArray *texts = g_ptr_array_new();
    for (uint32_t i = 0; i < call->values->len; i++) {
        if (g_str_equal(rgs_call_value_at(call, i)->argument->name, name))
            g_ptr_array_add(texts, rgs_call_value_at(call, i)->text);
    }
    return texts;
}

GArray *rgs_call_clips(const RgsCall *call, const RgsDocument *document)
{
    GArray *clips = rgs_call_ids(call, "clip");
    if (clips->len > 0)
        return clips;
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        const RgsId id = rgs_id_make(RGS_KIND_CLIP, slot);
        if (rgs_document_get(document, id))
            g_array_append_val(clips, id);
    }
    return clips;
}
