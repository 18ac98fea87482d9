// The options of the commands that take other formats in, and what a report says of such a file.
#pragma once

#include "commands/call.h"
#include "formats/open.h"

#define RGS_ARGUMENT_UP                                                                                      \
    {                                                                                                        \
        "up", "Up axis", RGS_ARGUMENT_CHOICE,                                                                \
            .help = "The axis that is up in a file that does not say, such as a BVH.",                       \
            .choices = (const char *const[])                                                                 \
        {                                                                                                    \
            "y", "z", NULL                                                                                   \
        }                                                                                                    \
    }
#define RGS_ARGUMENT_DROP_T_POSE                                                                             \
    {                                                                                                        \
        "drop-t-pose", "Drop T-pose", RGS_ARGUMENT_FLAG,                                                     \
            .help = "Leave out the T-pose that a BVH file starts with, if it has one."                       \
    }

// Whether the call's command reads other files, shows its progress and can be cancelled.
bool rgs_import_reads_files(const RgsCall *call);

// What the call asks of that file; the defaults if its command has no such options.
RgsOpenOptions rgs_import_options(const RgsCall *call, const char *path, RgsReadOptions reading);

// A sentence for each thing that was decided about the file and that a user must know, as `told`; a T-pose
// that was kept is a warning. For a BVH file, `json` gains `scale` and `t_pose`.
void rgs_import_describe(const char *path, RgsOpenOptions options, RgsOpened opened, GPtrArray *told,
                         GPtrArray *warnings, json_t *json);

// Opens the file on which the call is to run, and reports the above.
RgsDocument *rgs_import_open_for(RgsCall *call, const char *path, RgsReadOptions reading, RgsReport *report,
                                 GError **error);
