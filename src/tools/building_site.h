// Between building.c, which follows the pointer, and the files that say what each tool would do.
#pragma once

#include "level/surface_layout.h"
#include "tools/building.h"

typedef struct RgsSiteHit {
    const RgsSurface *surface; // In the site's layout. NULL for a miss.
    uint32_t index;
    vec3s point; // In its space.
    bool is_lowered;
} RgsSiteHit;

typedef struct RgsStroke {
    uint32_t index;
    int side; // As `surface paint` counts them.
} RgsStroke;

typedef struct RgsSite {
    RgsSession *session;
    RgsStage *stage;
    RgsBuildTool tool;
    GArray *layout;
    uint64_t revision; // The document's, when the layout was read.
    RgsAim aim;
    RgsAim start;       // The same as `aim` unless the button is down.
    RgsSiteHit grabbed; // Under `start`.
    bool is_pressed;
    bool has_moved;  // Since the press, by more than a click does.
    GArray *strokes; // RgsStroke: what Paint has passed over since then.
} RgsSite;

// A rectangle that is drawn over the level.
typedef struct RgsPatch {
    mat4s world;
    RgsExtent extent;
    bool is_measured; // Its sides are labelled with their lengths.
    bool is_faint;    // Only a thin outline.
} RgsPatch;

// What would happen if the button were let go now.
typedef struct RgsProposal {
    GPtrArray *calls;
    GArray *patches;
    char *words;        // For the viewport's corner. NULL for the tool's usual line.
    const char *remark; // To tell once it is done, or NULL.
    bool is_removal;
    bool has_spot; // The grid is shown around `spot`.
    vec3s spot;
} RgsProposal;

void rgs_propose_building(RgsSite *site, RgsProposal *proposal);
void rgs_propose_push(RgsSite *site, RgsProposal *proposal);
void rgs_propose_doorway(RgsSite *site, RgsProposal *proposal);
void rgs_propose_paint(RgsSite *site, RgsProposal *proposal);
void rgs_propose_erasure(RgsSite *site, RgsProposal *proposal);

// Reads the layout, unless the site has it as it is.
void rgs_site_survey(RgsSite *site);

// Whether it is a ceiling of the storey that is being built on.
bool rgs_site_has_ceiling(const RgsSite *site, const RgsSurface *surface);

// The nearest surface under the pointer, as it is drawn. Only the Doorway tool hits a doorway. With Shift,
// Paint and Erase hit the ceilings that the cutaway hides.
RgsSiteHit rgs_site_hit(const RgsSite *site, const RgsAim *aim);

// Where the pointer meets the plane of the grabbed surface, in its space. The grabbed point if it does not.
vec3s rgs_site_point_on_grabbed(const RgsSite *site);

// The grid's step, or a fine one if snapping is off.
float rgs_site_step(const RgsSite *site);

// A call of `surface NAME`; and a point of the world as one of its arguments.
RgsCall *rgs_proposal_call(RgsProposal *proposal, const char *name);
void rgs_proposal_put_point(RgsCall *call, const char *name, vec3s point);

void rgs_proposal_show(RgsProposal *proposal, const RgsSurface *surface, RgsExtent extent, bool is_measured);
void rgs_proposal_draw(const RgsProposal *proposal, const RgsLens *lens, float step, RgsDrawList *list);

// "4 × 2.5 m"
char *rgs_size_text(vec3s size);
