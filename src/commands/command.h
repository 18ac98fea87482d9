// A command is declared once. Flags, help, recipe lines, menus and the reference page all come from here.
#pragma once

#include "document/document.h"

typedef enum RgsArgumentType {
    RGS_ARGUMENT_FLAG,
    RGS_ARGUMENT_NUMBER,
    RGS_ARGUMENT_INTEGER,
    RGS_ARGUMENT_TEXT,
    RGS_ARGUMENT_CHOICE,
    RGS_ARGUMENT_VECTOR, // X,Y,Z
    RGS_ARGUMENT_CLIP,   // One that exists.
    RGS_ARGUMENT_NODE,
} RgsArgumentType;

typedef struct RgsArgument {
    const char *name;  // "in-place", for --in-place. NULL ends a list.
    const char *title; // "In place", for a form.
    RgsArgumentType type;
    const char *placeholder;    // "SECONDS". A choice shows its choices instead.
    const char *help;           // One sentence.
    const char *fallback;       // The default, as it would be typed, or NULL.
    const char *const *choices; // Ended by NULL.
    double minimum;             // A number is unlimited if these two are equal.
    double maximum;
    bool required;
    bool repeats;
    bool starts_blank;  // A form offers the selection, but does not start with it.
    bool is_positional; // Only a first: the words after the file are its value or, if it repeats, its values.
} RgsArgument;

typedef enum RgsCommandKind {
    RGS_COMMAND_READS,   // Only reports.
    RGS_COMMAND_EDITS,   // Changes the document, as one undo step; -o saves it.
    RGS_COMMAND_CREATES, // The same, starting from an empty document.
    RGS_COMMAND_EXPORTS, // Writes a file of its own to the call's `output`.
    RGS_COMMAND_REPLAYS, // Runs the call's `recipe`, whose lines make the undo steps; -o saves the result.
    RGS_COMMAND_STORES,  // Reads the document, and writes to the library.
    RGS_COMMAND_MANAGES, // Works on the library, and takes no model.
} RgsCommandKind;

// What a command has to say.
typedef struct RgsReport {
    json_t *json;        // An object, for --json.
    GString *text;       // Whole lines, for people.
    GPtrArray *warnings; // char *: sentences.
    GArray *results;     // RgsId: what the editor should show next, such as a new clip.
} RgsReport;

typedef struct RgsCall RgsCall;

typedef struct RgsCommand {
    const char *name;  // "mirror"; in a group, "clip new".
    const char *title; // "Mirror Clip": its menu item and undo step.
    const char *menu;  // The editor's menu that lists it, or NULL.
    const char *summary;
    const char *details;         // Paragraphs with a blank line between; wrapped when shown.
    const char *const *examples; // Whole command lines, ended by NULL.
    const RgsArgument *arguments;
    RgsCommandKind kind;
    const char *output_extension; // Of what an exporting command writes: ".png".
    // Called with checked arguments, inside a transaction if it edits. It implements no undo and no rollback.
    bool (*run)(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error);
} RgsCommand;

static inline bool rgs_command_takes_file(const RgsCommand *command)
{
    return command->kind != RGS_COMMAND_CREATES && command->kind != RGS_COMMAND_MANAGES;
}

// Whether -o means anything to it.
static inline bool rgs_command_takes_output(const RgsCommand *command)
{
    return command->kind != RGS_COMMAND_READS && command->kind != RGS_COMMAND_STORES &&
           command->kind != RGS_COMMAND_MANAGES;
}

// The table, ended by NULL.
extern const RgsCommand *const rgs_commands[];

// NULL, with an error that suggests the nearest name.
const RgsCommand *rgs_command_find(const char *name, GError **error);

// The same for a list of words that starts with the one or two of a name, and moves on past those.
const RgsCommand *rgs_command_take(const char *const **words, GError **error);

// What follows the group's word in the command's name: "new" for "clip". NULL if it is not in that group.
const char *rgs_command_in_group(const RgsCommand *command, const char *group);
bool rgs_command_is_group(const char *word);

RgsReport *rgs_report_new(void);
void rgs_report_free(RgsReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsReport, rgs_report_free)

// Adds a line of text.
void rgs_report_say(RgsReport *report, const char *format, ...) G_GNUC_PRINTF(2, 3);
void rgs_report_warn(RgsReport *report, const char *format, ...) G_GNUC_PRINTF(2, 3);

// A JSON number with no more digits than the float has; null if it is not finite.
json_t *rgs_report_number(float value);

// A JSON string with the object's name, or `@INDEX` if it has none. Null for RGS_NONE.
json_t *rgs_report_name(const RgsDocument *document, RgsId id);

// An array of those, for `ids` (RgsId).
json_t *rgs_report_names(const RgsDocument *document, const GArray *ids);
