// One use of a command: its arguments as they were typed. Names are resolved only when it runs.
#pragma once

#include "commands/command.h"
#include "commands/progress.h"

#include <cglm/struct.h>

struct RgsCall {
    const RgsCommand *command;
    GArray *values;
    char *output; // Where an exporting command writes.
    char *recipe; // The path of the one that `run` replays.
    // Both are borrowed, and may be NULL.
    const char
        *imported; // The file of another format that the document has just been made from, for this call.
    RgsProgress *progress;
};

RgsCall *rgs_call_new(const RgsCommand *command);
void rgs_call_free(RgsCall *call);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsCall, rgs_call_free)

// The declaration of an argument; NULL, with an error that suggests the nearest name.
const RgsArgument *rgs_call_argument(const RgsCall *call, const char *name, GError **error);

// Checks the text against the argument's type and limits. It is NULL for a flag.
bool rgs_call_add(RgsCall *call, const char *name, const char *text, GError **error);

// For calls that the program itself makes, whose arguments are known to be sound.
void rgs_call_put(RgsCall *call, const char *name, const char *text);
void rgs_call_put_number(RgsCall *call, const char *name, float number);
void rgs_call_put_object(RgsCall *call, const char *name, const RgsDocument *document, RgsId id);

// Takes the option that starts at words[0], as `--name`, `--name value` or `--name=value`. Returns how many
// words it used, or 0 on an error. `words` ends with NULL.
int rgs_call_take_option(RgsCall *call, const char *const *words, GError **error);

// The call as a line of a recipe, quoted so that it reads back the same.
char *rgs_call_to_line(const RgsCall *call);

// Resolves names and runs the command. An edit is one undo step, and a failure leaves no trace. If a
// transaction is open already, the edit joins it, and its owner ends it.
bool rgs_call_run(RgsCall *call, RgsDocument *document, RgsReport *report, GError **error);

// For a command's function. An argument that was not given has its fallback; with none, 0, NULL, -1 (a
// choice) or RGS_NONE.
bool rgs_call_has(const RgsCall *call, const char *name);
double rgs_call_number(const RgsCall *call, const char *name);
const char *rgs_call_text(const RgsCall *call, const char *name);
int rgs_call_choice(const RgsCall *call, const char *name);
vec3s rgs_call_vector(const RgsCall *call, const char *name);
RgsId rgs_call_id(const RgsCall *call, const char *name);

// All values of a repeating argument, in order. An object named twice is listed once. Free the array only.
GArray *rgs_call_ids(const RgsCall *call, const char *name);
GPtrArray *rgs_call_texts(const RgsCall *call, const char *name);

// The clips of `--clip`, or every clip if it was not given.
GArray *rgs_call_clips(const RgsCall *call, const RgsDocument *document);
