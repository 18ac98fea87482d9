// The channels that `--node` and `--channel` name, for the commands that read, set and key them.
#pragma once

#include "commands/call.h"
#include "document/channel.h"

#define RGS_ARGUMENT_NODES(text)                                                                             \
    {                                                                                                        \
        "node", "Nodes", RGS_ARGUMENT_NODE, "NODE", text, .required = true, .repeats = true                  \
    }
#define RGS_ARGUMENT_CHANNELS(text, is_required)                                                             \
    {                                                                                                        \
        "channel", "Channels", RGS_ARGUMENT_TEXT, "CHANNEL", text, .required = (is_required),                \
                                                                   .repeats = true                           \
    }

// A day. A float cannot tell frames apart much beyond that.
#define RGS_LATEST_TIME 86400

// Each named channel of each node, node by node; with no `--channel`, all that are neither locked nor hidden.
// If `to_change`, a named one that is locked is an error. NULL on an error.
GArray *rgs_call_channels(const RgsCall *call, const RgsDocument *document, bool to_change, GError **error);

// "hips.translate.x", for messages.
char *rgs_channel_label(const RgsDocument *document, RgsChannel channel);

// A channel's value for a report: a number, true or false, or a choice's name.
json_t *rgs_channel_json(const RgsDocument *document, RgsChannel channel, float value);

// Says "Locked hips.translate.x.", or how many, and lists them as `channels` in the JSON.
void rgs_channels_report(const RgsDocument *document, const GArray *channels, const char *verb,
                         RgsReport *report);
