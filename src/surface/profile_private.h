// The two kinds of member in a profile's file. An error's message names the key and the cause.
#pragma once

#include "document/names.h"
#include "formats/json.h"
#include "surface/profile.h"

bool rgs_profile_read_rule(RgsProfile *profile, RgsRule rule, json_t *value, GError **error);

// Limits that cross, so that every value breaks one of them, are a mistake.
bool rgs_profile_check_ranges(const RgsProfile *profile, GError **error);

// Any other member. `suggestion` is for its key, and has been offered the keys that are not settings.
bool rgs_profile_read_setting(RgsProfile *profile, RgsSuggestion *suggestion, json_t *value, GError **error);

bool rgs_profile_read_number(const char *key, const json_t *value, double most, double *number,
                             GError **error);

// Gives false.
bool rgs_profile_refuse_key(const char *group, const RgsSuggestion *suggestion, GError **error);
