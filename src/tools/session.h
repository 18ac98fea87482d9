// All that one window is working on. Widgets read it, call it, and follow its one notification. Not
// thread-safe.
#pragma once

#include "commands/call.h"
#include "formats/gltf.h"
#include "rig/pose.h"
#include "tools/frames.h"

// Bits: one notification may carry several.
typedef enum RgsChange {
    RGS_CHANGED_DOCUMENT = 1 << 0, // It is another document: drop every id.
    RGS_CHANGED_CONTENT = 1 << 1,  // An edit, an undo or a redo.
    RGS_CHANGED_FILE = 1 << 2,     // The path, or what is saved there.
    RGS_CHANGED_CLIP = 1 << 3,     // Which clip is open, or its frames.
    RGS_CHANGED_POSE = 1 << 4,     // The time, or anything else that moves nodes.
    RGS_CHANGED_PLAYING = 1 << 5,
    RGS_CHANGED_TOGGLES = 1 << 6,
    RGS_CHANGED_CAMERA = 1 << 7,
    RGS_CHANGED_NOTICE = 1 << 8,
    RGS_CHANGED_SELECTION = 1 << 9,
    RGS_CHANGED_HIGHLIGHTS = 1 << 10,
    RGS_CHANGED_UNKEYED = 1 << 11,  // What can be undone of the unkeyed pose. Its values come with POSE.
    RGS_CHANGED_KEYS = 1 << 12,     // Which keys are selected.
    RGS_CHANGED_TOOL = 1 << 13,     // The viewport's tool, or how it looks.
    RGS_CHANGED_PREVIEW = 1 << 14,  // A gesture changed values or keys; CONTENT follows at its end.
    RGS_CHANGED_FINDINGS = 1 << 17, // See inspection.h.
    RGS_CHANGED_SHARES = 1 << 18,   // Of the overlay's legend.
    RGS_CHANGED_REVIEW = 1 << 19,   // What a merge that is not yet made shows. See review.h.
    RGS_CHANGED_BUSY = 1 << 20,
    RGS_CHANGED_STOCK = 1 << 23,  // The kits and types that the user has added. See stock.h.
    RGS_CHANGED_GRAPH = 1 << 24,  // Where the graph editor looks, or which of its rows are chosen.
    RGS_CHANGED_PLAYER = 1 << 27, // The preview's clips or settings, or whether it plays. See preview.h.
    RGS_CHANGED_PLAYED = 1 << 28, // What the preview shows.
} RgsChange;

typedef enum RgsToggle {
    RGS_TOGGLE_NONE,
    RGS_TOGGLE_BONES,
    RGS_TOGGLE_CONTROLS,
    RGS_TOGGLE_ROOT_PATH,
    RGS_TOGGLE_GRID,
    RGS_TOGGLE_FOLLOW, // The camera goes along with a travelling character.
    RGS_TOGGLE_TRAIL,
    RGS_TOGGLE_WORLD_SPACE, // Of the gizmos.
    RGS_TOGGLE_SNAP,
    RGS_TOGGLE_AUTO_KEY,
    RGS_TOGGLE_RELATIVE,      // Selected objects keep their differences from the lead.
    RGS_TOGGLE_SYNC_GRAPH,    // The graph editor shows only the highlighted rows.
    RGS_TOGGLE_SYNC_TIMELINE, // So does the timeline.
    RGS_TOGGLE_DOPE_SHEET,    // Whether the panel is shown.
    RGS_TOGGLE_GRAPH,
    RGS_TOGGLE_HISTORY,
    RGS_TOGGLE_LIBRARY,     // It takes the place of the dope sheet and the graph editor.
    RGS_TOGGLE_CALIBRATION, // The panel takes the place of the channel box.
    RGS_TOGGLE_PATTERNS,    // In the overlay's colours.
    RGS_TOGGLE_LEVEL,       // The window shows the Level workspace.
    RGS_TOGGLE_LEVEL_SNAP,  // In place of SNAP there.
    RGS_TOGGLE_ON_SURFACES, // A piece is placed on what the pointer meets, not only on the grid.
    RGS_TOGGLE_FLY,
    RGS_TOGGLE_CUTAWAY, // See commands/draw_cutaway.h.
    RGS_TOGGLE_COUNT,
} RgsToggle;

typedef enum RgsNoticeLevel {
    RGS_NOTICE_PASSING, // Confirms, and need not stay.
    RGS_NOTICE_REPORT,
    RGS_NOTICE_WARNING,
    RGS_NOTICE_ERROR,
} RgsNoticeLevel;

// Read the members freely; change them only through the calls below.
typedef struct RgsSession {
    RgsDocument *document;   // Never NULL: an empty one stands in until `is_open`.
    char *path;              // NULL for a document that was never saved.
    const char *built_in;    // The title of the built-in level that it is, until it is saved; else NULL.
    uint64_t saved_revision; // At the last save, or when it was opened.
    char *stamp;             // Of the file when it was last opened or saved, or NULL. See stamp.h.
    const char *busy;        // What the user is waiting for, or NULL. See work.h.
    RgsProgress *progress;   // Set while it is busy with work that can be cancelled.
    RgsReadOptions read_options;
    bool was_cancelled; // The latest work.
    bool is_open;
    bool differs_from_file; // Even at `saved_revision`.

    RgsId clip; // RGS_NONE shows the rest pose.
    RgsFrames frames;
    double time; // The file's, in seconds.
    bool is_playing;
    RgsPose *pose;            // Always up to date; replaced when the hierarchy changes.
    uint64_t posed_hierarchy; // See document/hierarchy.h.
    bool is_pose_at_rest;     // No clip and no unkeyed value went into it.
    bool has_pose_followed;   // It holds the change that is about to be announced.

    struct RgsTags *tags; // NULL until they are needed: ask rgs_tagging_tags.

    GArray *selection;                     // RgsId: nodes that exist, the lead last. See selection.h.
    GPtrArray *highlights;                 // Interned names of channels.
    struct RgsKeySelection *key_selection; // See key_selection.h.
    GArray *copied_keys;                   // See key_clipboard.h. NULL until some are copied.

    GArray *unkeyed; // RgsChannelValue; replaced, never changed. See unkeyed.h.
    GPtrArray *unkeyed_steps;
    uint32_t unkeyed_steps_done;
    uint32_t gesture;         // The latest. See gesture.h.
    GArray *unkeyed_at_start; // Set while it goes on.

    const char *paint; // Interned, or NULL. Ask rgs_building_paint.

    bool toggles[RGS_TOGGLE_COUNT];
    char *notice; // The latest thing to tell the user, as plain UTF-8 text, or NULL.
    RgsNoticeLevel notice_level;

    RgsId chosen_clips[2]; // The latest choice and the one before: undo and redo move between them.
    GArray *listeners;
} RgsSession;

RgsSession *rgs_session_new(RgsReadOptions read_options);
RgsSession *rgs_session_ref(RgsSession *session);
void rgs_session_unref(RgsSession *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsSession, rgs_session_unref)

// Called, in the order of listening, when the session is consistent again. It must not change the document.
typedef void (*RgsSessionListener)(void *data, RgsChange changes);

void rgs_session_listen(RgsSession *session, RgsChange wanted, RgsSessionListener listener, void *data);
void rgs_session_unlisten(RgsSession *session, RgsSessionListener listener, const void *data);

// For tools that keep state of their own beside the session.
void rgs_session_announce(RgsSession *session, RgsChange changes);

// Takes `document` over, counts it as saved, and opens its first clip; or, if it has placables, the Level
// workspace. `path` may be NULL.
void rgs_session_replace(RgsSession *session, RgsDocument *document, const char *path);

// The same in the Level workspace, for a level that has no file. `built_in` may be NULL, and must last.
void rgs_session_replace_level(RgsSession *session, RgsDocument *document, const char *built_in);

// Records that the document as it stands is at `path`.
void rgs_session_mark_saved(RgsSession *session, const char *path);
// Records that no state of the document is in its file, though the steps up to `saved_revision` were saved.
void rgs_session_mark_unsaved(RgsSession *session, uint64_t saved_revision);
bool rgs_session_is_modified(const RgsSession *session);

// Goes to its start. Playback carries on, unless the clip has no length.
void rgs_session_open_clip(RgsSession *session, RgsId clip);

// Opens the first clip among a command's results (RgsId), and selects the nodes among them.
void rgs_session_show_results(RgsSession *session, const GArray *results);

// Opens the next (1) or previous (-1) clip. The rest pose comes before the first.
void rgs_session_open_neighbour(RgsSession *session, int direction);

// Both stop playback. Going to a frame stops at the clip's ends; stepping wraps round them.
void rgs_session_go_to_frame(RgsSession *session, int frame);
void rgs_session_step_frames(RgsSession *session, int count);
int rgs_session_frame(const RgsSession *session);

// Whether a clip with some length is open.
bool rgs_session_can_play(const RgsSession *session);

// Stopping settles on the nearest frame.
void rgs_session_set_playing(RgsSession *session, bool is_playing);

// Moves the time on, looping, if it is playing.
void rgs_session_advance(RgsSession *session, double seconds);

void rgs_session_set_toggle(RgsSession *session, RgsToggle toggle, bool is_on);

// Replaces the notice. NULL or empty text removes it.
void rgs_session_tell(RgsSession *session, RgsNoticeLevel level, const char *text);

// Adds a line to the notice for each sentence (char *).
void rgs_session_add_warnings(RgsSession *session, const GPtrArray *warnings);
