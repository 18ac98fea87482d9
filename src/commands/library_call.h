// The arguments that the library's commands share.
#pragma once

#include "commands/key_targets.h"
#include "formats/library.h"
#include "rig/capture.h"

#define RGS_ARGUMENT_LIBRARY                                                                                 \
    {                                                                                                        \
        "library", "Library", RGS_ARGUMENT_TEXT, "FOLDER",                                                   \
            .help = "The library. Without it, $RIGSTEP_LIBRARY, or else ~/.local/share/rigstep/library."     \
    }
#define RGS_ARGUMENT_ITEM(is_required)                                                                       \
    {                                                                                                        \
        "item", "Item", RGS_ARGUMENT_TEXT, "NAME", "The item, after its folders: Hands/Fist.",               \
            .required = (is_required)                                                                        \
    }
#define RGS_ARGUMENT_SUBJECT(text)                                                                           \
    {"node", "Nodes", RGS_ARGUMENT_NODE, "NODE", text, .repeats = true},                                     \
    {                                                                                                        \
        "character", "Character", RGS_ARGUMENT_TEXT, "NAME",                                                 \
            .help = "The character, if there are several and the nodes do not tell."                         \
    }

char *rgs_call_library(const RgsCall *call);

// The item that `--item` names; NULL on an error.
RgsItem *rgs_call_item(const RgsCall *call, GError **error);

// From the call's character, and `nodes`, which are those of `--node` and must outlive the subject.
bool rgs_call_subject(const RgsCall *call, const RgsDocument *document, const RgsTags *tags,
                      const GArray *nodes, RgsSubject *subject, GError **error);
