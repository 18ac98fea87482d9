// A merge that is looked at before it is made: one clip at a time, on its own skeleton and on the character,
// with a mapping that can be corrected. The session's document must not change while it lasts.
#pragma once

#include "commands/draw_scene.h"
#include "commands/merging.h"
#include "formats/bvh.h"
#include "render/renderer.h"
#include "tools/session.h"

typedef struct RgsReviewClip {
    uint32_t source;
    RgsId clip;
} RgsReviewClip;

// One of the two halves of the picture.
typedef struct RgsReviewSide {
    const RgsDocument *document;
    RgsId clip;
    RgsPose *pose;
    RgsDrawCache *cache;
    float scale;
} RgsReviewSide;

// Read the members freely; change them only through the calls below, which announce RGS_CHANGED_REVIEW.
typedef struct RgsReview {
    RgsSession *session;
    GStrv paths;
    char *character; // NULL unless there are several.
    RgsBvhOptions options;
    RgsCall *call;
    RgsMerging *merging;
    GStrv *corrections; // For each source, values of `--pair`, or NULL.

    GArray *clips;          // RgsReviewClip. It may be empty, and then nothing can be shown.
    uint32_t shown;         // Among those.
    RgsDocument *result;    // A fork with that clip carried over.
    RgsReviewSide sides[2]; // The source, then the character.
    RgsId chosen;           // A joint of the source, or RGS_NONE.
    double time;            // Since the clip's start.
} RgsReview;

// Reads the files, which the user may cancel. NULL on an error.
RgsReview *rgs_review_new(RgsSession *session, const char *const *paths, GError **error);
void rgs_review_free(RgsReview *review);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsReview, rgs_review_free)

// Reads the files again. The corrections stay; on an error, all stays.
bool rgs_review_configure(RgsReview *review, RgsBvhOptions options, GError **error);

void rgs_review_show(RgsReview *review, uint32_t index);
RgsMergeSource *rgs_review_source(const RgsReview *review);
char *rgs_review_clip_label(const RgsReview *review, uint32_t index);

void rgs_review_choose(RgsReview *review, RgsId joint);

// Both correct the mapping of the shown file, and of all that have the same. The first pairs the chosen joint
// with `target`, which may be RGS_NONE.
void rgs_review_pair(RgsReview *review, RgsId target);
bool rgs_review_load_mapping(RgsReview *review, const char *path, GError **error);
bool rgs_review_save_mapping(const RgsReview *review, const char *path, GError **error);

// The `merge` calls (RgsCall) that make it, for rgs_job_run_all. NULL if a file has no joint that is paired.
GPtrArray *rgs_review_calls(const RgsReview *review, GError **error);

// Moves the time on, looping.
void rgs_review_advance(RgsReview *review, double seconds);

// The two side by side, each on the spot. `view` brings its size and the camera's direction, and is framed.
RgsDrawList *rgs_review_draw(RgsReview *review, RgsView *view);
