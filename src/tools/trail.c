#include "tools/trail.h"

#include "document/curve_set.h"
#include "rig/root_keys.h"

enum {
    MOST_SAMPLES = 1000 // A longer clip is sampled on every second frame, or third, and so on.
};

static const vec4s PASSED_COLOR = {{0.95F, 0.45F, 0.85F, 1}};
static const vec4s AHEAD_COLOR = {{0.45F, 0.85F, 1.0F, 1}};

typedef struct Mark {
    float time;
    vec3s place;
    bool is_key;
} Mark;

typedef struct Trail {
    GArray *chain; // RgsNodeKeys: what the marks were sampled from.
    GArray *marks; // Mark
} Trail;

struct RgsTrails {
    RgsFrames frames;
    uint64_t revision;
    RgsId clip;
    Trail trails[RGS_MOST_TRAILS];
};

static void clear_trails(RgsTrails *trails)
{
    for (int i = 0; i < RGS_MOST_TRAILS; i++) {
        g_clear_pointer(&trails->trails[i].chain, g_array_unref);
        g_clear_pointer(&trails->trails[i].marks, g_array_unref);
    }
}

RgsTrails *rgs_trails_new(void)
{
    return g_new0(RgsTrails, 1);
}

void rgs_trails_free(RgsTrails *trails)
{
    clear_trails(trails);
    g_free(trails);
}

// Only an animator's keys are marked: a baked track has one on every frame.
static bool is_keyed_at(const RgsNodeKeys *keys, float time)
{
    for (const RgsTrack *track = keys->tracks; track < keys->tracks + 3; track++) {
        for (uint32_t i = 0; track->curves && i < track->curves->count; i++) {
            if (rgs_curve_find(track->curves->curves[i].keys, time) >= 0)
                return true;
        }
    }
    return false;
}

static GArray *sample(const RgsSession *session, const GArray *chain)
{
    const RgsFrames *frames = &session->frames;
    g_autoptr(RgsPose) pose = session->pose->drive ? rgs_pose_new(session->document) : NULL;
    GArray *marks = g_array_new(FALSE, FALSE, sizeof(Mark));
    const int64_t stride = 1 + ((int64_t)frames->last - frames->first) / MOST_SAMPLES;
    for (int64_t frame = frames->first; frame < frames->last + stride; frame += stride) {
        const float time = (float)rgs_frames_time(frames, (int)MIN(frame, frames->last));
        if (pose)
            rgs_pose_evaluate(pose, session->document, session->clip, time);
        const mat4s world = pose ? rgs_pose_world(pose, rgs_node_keys_at(chain, 0)->node)
                                 : rgs_node_keys_world(chain, 0, time);
        const Mark mark = {time, glms_vec3(world.col[3]), is_keyed_at(rgs_node_keys_at(chain, 0), time)};
        g_array_append_val(marks, mark);
    }
    return marks;
}

static GArray *find_marks(const RgsTrails *trails, const GArray *chain, const RgsFrames *frames)
{
    if (frames->rate != trails->frames.rate || frames->range.start != trails->frames.range.start ||
        frames->range.end != trails->frames.range.end)
        return NULL;
    for (int i = 0; i < RGS_MOST_TRAILS && trails->trails[i].chain; i++) {
        if (rgs_node_keys_are_same(trails->trails[i].chain, chain))
            return g_array_ref(trails->trails[i].marks);
    }
    return NULL;
}

uint32_t rgs_trails_update(RgsTrails *trails, const RgsSession *session)
{
    const RgsClip *clip = rgs_clip_get(session->document, session->clip);
    const GArray *selection = session->selection;
    RgsTrails fresh = {session->frames, rgs_document_revision(session->document), .clip = session->clip};
    // With controls, a node's path depends on more than its ancestors.
    const bool is_stale =
        session->pose->drive && (fresh.revision != trails->revision || fresh.clip != trails->clip ||
                                 rgs_document_in_transaction(session->document));
    uint32_t sampled = 0;
    for (uint32_t i = 0; clip && i < MIN(selection->len, RGS_MOST_TRAILS); i++) {
        Trail *trail = &fresh.trails[i];
        trail->chain =
            rgs_node_keys_chain(session->document, clip, rgs_ids_at(selection, selection->len - 1 - i));
        trail->marks = is_stale ? NULL : find_marks(trails, trail->chain, &session->frames);
        if (!trail->marks) {
            trail->marks = sample(session, trail->chain);
            sampled++;
        }
    }
    clear_trails(trails);
    *trails = fresh;
    return sampled;
}

static void draw_marks(const GArray *marks, RgsDrawList *list, const RgsLens *lens, float time)
{
    for (uint32_t i = 0; i < marks->len; i++) {
        const Mark *mark = &g_array_index(marks, Mark, i);
        const vec4s color = mark->time <= time + RGS_SAME_TIME ? PASSED_COLOR : AHEAD_COLOR;
        if (i > 0) {
            const RgsDrawLine line = {{mark[-1].place, mark->place}, color, 1.5F, RGS_DRAW_THROUGH, RGS_NONE};
            g_array_append_val(list->lines, line);
        }
        const RgsPen pen = {list, mark->is_key ? glms_vec4_one() : color, 0, 0};
        vec2s pixel;
        if (rgs_lens_project(lens, mark->place, &pixel))
            rgs_sketch_square(&pen, pixel, mark->is_key ? 7 : 3.5F, 1);
    }
}

void rgs_trails_draw(const RgsTrails *trails, RgsDrawList *list, const RgsLens *lens, float time)
{
    for (int i = 0; i < RGS_MOST_TRAILS && trails->trails[i].marks; i++)
        draw_marks(trails->trails[i].marks, list, lens, time);
}
