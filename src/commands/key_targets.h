// The channels and keys that the `keys` commands work on.
#pragma once

#include "commands/channel_targets.h"
#include "document/curve_text.h"

#define RGS_ARGUMENT_ANY_CLIPS                                                                               \
    {                                                                                                        \
        "clip", "Clip", RGS_ARGUMENT_CLIP, "CLIP", "The clip to change. Without it, every clip.",            \
            .repeats = true                                                                                  \
    }
#define RGS_ARGUMENT_ANY_NODES                                                                               \
    {                                                                                                        \
        "node", "Nodes", RGS_ARGUMENT_NODE, "NODE", "The node to change. Without it, every node.",           \
            .repeats = true                                                                                  \
    }
#define RGS_ARGUMENT_ANY_CHANNELS                                                                            \
    RGS_ARGUMENT_CHANNELS("The channel to change. Without it, all that are neither locked nor hidden.", false)

// Like rgs_call_channels, but no `--node` means every node. They come as sorted RgsChannelValue, so that one
// that is named twice is changed once.
GArray *rgs_call_chosen_channels(const RgsCall *call, const RgsDocument *document, GError **error);

static inline RgsChannel rgs_chosen_at(const GArray *chosen, uint32_t index)
{
    return g_array_index(chosen, RgsChannelValue, index).channel;
}

// The stretches (RgsTimeRange) that `--time` names, as T, FROM..TO, FROM.. or ..TO; without it, all time.
GArray *rgs_call_spans(const RgsCall *call, GError **error);
