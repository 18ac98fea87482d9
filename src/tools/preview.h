// Clips played as a game would play them, through the runtime's player. It never changes the document, and
// follows edits as it plays. Scrubbing, playing the timeline or starting a gesture stops it.
#pragma once

#include "commands/draw_scene.h"
#include "tools/preview_run.h"
#include "tools/session.h"

enum {
    RGS_MOST_PREVIEW_CLIPS = 8
};

typedef struct RgsPreviewClip {
    RgsId clip;
    float weight; // Where a fade is heading; see rgs_preview_weight.
    bool is_mirrored;
    RgsPlayback playback;
} RgsPreviewClip;

typedef struct RgsPreviewSettings {
    uint32_t flags; // RGS_MOTION_
    float speed;
    float fade; // Seconds.
    bool loops;
    bool syncs; // Only loops do.
} RgsPreviewSettings;

// Read the members freely; change them only through the calls below, which ignore an index out of range.
typedef struct RgsPreview {
    RgsSession *session;
    RgsPreviewClip clips[RGS_MOST_PREVIEW_CLIPS]; // Opening a clip replaces a single one.
    uint32_t clip_count;
    RgsPreviewSettings settings;
    RgsPreviewRun *run; // Set while the preview is shown.
    bool is_playing;
    vec3s followed; // How far the camera has gone along.

    RgsId open_clip; // The session's, when it was last heard from.
    double open_time;
} RgsPreview;

RgsPreview *rgs_preview_new(RgsSession *session);
void rgs_preview_free(RgsPreview *preview);

// Playing shows the preview, from the origin if it was stopped. A failure becomes the notice.
void rgs_preview_set_playing(RgsPreview *preview, bool is_playing);
void rgs_preview_stop(RgsPreview *preview);

// Moves time on, if it is playing. Clips that play once pause it when they have ended.
void rgs_preview_advance(RgsPreview *preview, double seconds);

void rgs_preview_configure(RgsPreview *preview, RgsPreviewSettings settings);

// It comes with no weight, unless it is the first.
void rgs_preview_add(RgsPreview *preview, RgsId clip);
void rgs_preview_remove(RgsPreview *preview, uint32_t index);

float rgs_preview_weight(const RgsPreview *preview, uint32_t index);
void rgs_preview_set_weight(RgsPreview *preview, uint32_t index, float weight);
void rgs_preview_set_mirrored(RgsPreview *preview, uint32_t index, bool is_mirrored);

// Plays, and fades that clip in and the others out.
void rgs_preview_fade_to(RgsPreview *preview, uint32_t index);

// Only while it is shown: the character, the two arrows and the path. The caller frees the list.
RgsDrawList *rgs_preview_draw(const RgsPreview *preview, RgsDrawCache *cache);

// The speed, the turn and the latest event, in a line.
char *rgs_preview_describe(const RgsPreview *preview);
