// Runs the real window in the test's own process, on a private Xvfb, and works it with xdotool's pointer and
// key events. Every call returns once the window has handled the events and repainted, so nothing sleeps.
//
// A `target` is a widget's name or the text of a label, in the newest window; an open menu is looked at
// first.
#pragma once

#include "editor/editor.h"
#include "support/support.h"

// In place of g_test_init and g_test_run.
void ui_init(int *count, char ***words);
int ui_run(void);

// Shows a window with `path`, or the start page for NULL. It goes when the test ends, or opens another.
// Its settings are in the scratch folders `config` and `state`, so each test starts with none.
// Its library is the scratch folder `library`.
RgsEditor *ui_open(const char *path);

// Saves the demo character in the scratch folder.
const char *ui_demo_file(const char *name);

// Presses Ctrl+S, and opens what was saved. It goes when the test ends.
RgsDocument *ui_save_and_open(void);

// Where the node with that name is in the world, in the pose that shows.
vec3s ui_place_of(const char *node);

// Lets the window handle all that the X server has for it, and repaint.
void ui_settle(void);

// Runs the main loop until the condition holds. The test fails if that takes minutes.
#define ui_wait_until(condition)                                                                             \
    for (const gint64 ui_start = g_get_monotonic_time(); !(condition);)                                      \
    ui_keep_waiting(ui_start, #condition)
void ui_keep_waiting(gint64 start, const char *what);

// Nothing is left to do, not even a timer.
bool ui_is_asleep(void);

// The newest window that is shown: a dialog, if one is open.
GtkWindow *ui_front_window(void);

// ui_peek gives NULL if the target is not on the screen; ui_find waits for it.
GtkWidget *ui_peek(const char *target);
GtkWidget *ui_find(const char *target);

// The text of the label with that name.
const char *ui_text(const char *target);

// On the screen, in pixels.
graphene_rect_t ui_bounds(const char *target);

// The screen's pixel at shares of the target's width and height.
graphene_point_t ui_point(const char *target, float across, float down);

// Keys are xdotool's names ("ctrl+z", "Return"); buttons are X's numbers. `modifier` may be NULL.
// Enter presses a dialog's button only after a moment: wait for what it does.
void ui_press(const char *keys);
void ui_type(const char *text);
void ui_move(graphene_point_t point);
void ui_click(const char *target);
void ui_click_at(graphene_point_t point, int button, const char *modifier);
void ui_double_click(graphene_point_t point);
void ui_drag(graphene_point_t from, graphene_point_t to, int button, const char *modifier);

// A drag in parts, for looking at the window half way.
void ui_hold(int button);
void ui_release(int button);

// Positive notches roll towards the user.
void ui_wheel(const char *target, int notches);

// Opens a menu or a drop-down list, and clicks an item.
void ui_choose(const char *menu, const char *item);

// Replaces an entry's text.
void ui_fill(const char *target, const char *text);

// A point on a row of the outliner, counted from the top of what is in sight.
graphene_point_t ui_outliner_row(int row);

// Selects a node through the outliner's filter, which keeps the name; with `adds`, as the new lead.
void ui_select(const char *name, bool adds);

// Runs a line of a recipe from the command palette.
void ui_run_line(const char *line);

// Types a path into the file dialog, once it is there, and accepts it. A program that calls this gets no
// check for leaks, so keep such tests in files_test.c.
void ui_choose_file(const char *path);

// Drags files onto the window from another, and waits until it is asleep or shows a dialog.
void ui_drop(const char *path, ...) G_GNUC_NULL_TERMINATED;

// What the screen shows of the target once the window is asleep, or at once if it is playing or busy. It goes
// when the test ends. If RIGSTEP_SCREENSHOTS names a folder, the whole screen is saved there as `name`.png.
cairo_surface_t *ui_picture(const char *target, const char *name);

// The share of pixels that differ visibly, from 0 to 1.
double ui_difference(cairo_surface_t *first, cairo_surface_t *second);

// The share of pixels that are much lighter than the backdrop: the demo character's shell, or text.
double ui_light_share(cairo_surface_t *picture);
