// A channel: one value of one object that can be shown, set and keyed. Whatever edits values knows channels
// and their descriptors, and nothing of what they stand for.
#pragma once

#include "document/node.h"

typedef struct RgsChannel {
    RgsId object;
    RgsProperty property;
    uint32_t component;
} RgsChannel;

typedef enum RgsUnit {
    RGS_UNIT_NONE,
    RGS_UNIT_LENGTH, // Of the parent's space: metres, unless that is scaled.
    RGS_UNIT_DEGREES,
} RgsUnit;

enum {
    RGS_UNIT_COUNT = RGS_UNIT_DEGREES + 1
};

// The strings are interned.
typedef struct RgsChannelInfo {
    const char *name;  // As commands spell it: "translate.x".
    const char *title; // As a panel shows it: "Translate X".
    RgsValueRange range;
    RgsUnit unit;
    bool is_locked; // It cannot be set or keyed.
    bool is_hidden; // Panels leave it out, and so does keying all channels.
    bool is_fixed;  // A placable's type rules it out, so it is locked and hidden for good.
} RgsChannelInfo;

typedef struct RgsChannelValue {
    RgsChannel channel;
    float value;
} RgsChannelValue;

// Arrays of RgsChannelValue. Putting keeps one sorted, with each channel once, which finding relies on.
GArray *rgs_channel_values_new(void);
void rgs_channel_values_put(GArray *values, RgsChannelValue entry);
const RgsChannelValue *rgs_channel_values_find(const GArray *values, RgsChannel channel);

// By object, then in a panel's order for all but custom channels.
int rgs_channel_compare(RgsChannel a, RgsChannel b);

static inline bool rgs_channel_equal(RgsChannel a, RgsChannel b)
{
    return a.object == b.object && a.property == b.property && a.component == b.component;
}

static inline RgsChannel rgs_channels_at(const GArray *channels, uint32_t index)
{
    return g_array_index(channels, RgsChannel, index);
}

// Arrays of RgsChannel.
GArray *rgs_channels_new(void);

// All of an object's channels, hidden ones too, in the order in which panels list them.
GArray *rgs_channels_of(const RgsDocument *document, RgsId object);

// Those that are neither locked nor hidden; and those that keying "all" means, which leaves out a placable's
// properties.
void rgs_channels_append_settable(GArray *channels, const RgsDocument *document, RgsId object);
void rgs_channels_append_keyable(GArray *channels, const RgsDocument *document, RgsId object);

// False once its object or its custom channel is deleted. The calls below need one that exists.
bool rgs_channel_exists(const RgsDocument *document, RgsChannel channel);

// By name, or by short name ("tx"). The error suggests the nearest.
bool rgs_channel_find(const RgsDocument *document, RgsId object, const char *name, RgsChannel *channel,
                      GError **error);

RgsChannelInfo rgs_channel_describe(const RgsDocument *document, RgsChannel channel);

// How many channels its property has.
uint32_t rgs_channel_siblings(const RgsDocument *document, RgsChannel channel);

float rgs_channel_rest(const RgsDocument *document, RgsChannel channel);

// Brings the value within the channel's range. A lock is the caller's to heed.
void rgs_channel_set_rest(RgsDocument *document, RgsChannel channel, float value);

void rgs_channel_set_flags(RgsDocument *document, RgsChannel channel, bool is_locked, bool is_hidden);
