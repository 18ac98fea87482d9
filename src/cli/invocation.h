// A command line, taken apart: `rigstep COMMAND FILE... [OPTIONS] [-o OUT] [--json]`.
#pragma once

#include "commands/call.h"
#include "formats/gltf.h"

enum {
    RGS_EXIT_DONE = 0,
    RGS_EXIT_FOUND = 1,
    RGS_EXIT_ERROR = 2
};

typedef struct RgsInvocation {
    RgsCall *call;
    GPtrArray *inputs; // const char *, from the command line.
    const char *output;
    RgsReadOptions reading;
    bool as_json;
} RgsInvocation;

// `words` follow the command's name and end with NULL. Clear the invocation after a failure too.
bool rgs_invocation_parse(RgsInvocation *invocation, const RgsCommand *command, const char *const *words,
                          GError **error);
void rgs_invocation_clear(RgsInvocation *invocation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RgsInvocation, rgs_invocation_clear)

// Whether -o names a folder, which takes any number of inputs.
bool rgs_invocation_has_folder(const RgsInvocation *invocation);

// Where the result for one input goes; NULL without -o.
char *rgs_invocation_output_for(const RgsInvocation *invocation, const char *input);

// Runs it on every input, prints the reports and errors, and gives the exit code.
int rgs_invocation_run(const RgsInvocation *invocation);

// The same for `check`, which takes folders too and has reports of its own.
int rgs_invocation_check(const RgsInvocation *invocation);
